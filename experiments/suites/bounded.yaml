description: >
  Using an inadmissible guide and keeping a guarantee: bounded-suboptimal and anytime searches beside
  weighted A*. The good guide is the true distance, up to 5% too high. The hostile one is up to 100
  times too high, at random.

repetitions: 0  # the claims count expansions, so nothing is timed

graphs:
  - {name: rooms, generator: grid, width: 128, layout: rooms, queries: {random: 50}}
  - {name: road, generator: road, nodes: 10_000, metric: time, queries: {random: 50}}
  - name: heavy
    space: tiles
    width: 4
    costs: heavy
    queries: {file: puzzles/korf100.txt, listed: false, sample: 20}  # its lengths count moves

algorithms:
  - {algorithm: astar, graphs: &maps [rooms, road]}
  - {name: weighted, algorithm: astar, weight: &bounds [1.2, 1.5, 2], graphs: *maps}
  - {algorithm: [ees, dps], weight: *bounds, graphs: *maps}
  - name: good-guide
    algorithm: ees
    guide: {type: noisy, base: perfect, direction: up, error: 0.05, share: 1}
    weight: *bounds
    graphs: *maps
  - name: hostile
    algorithm: [focal, ees]
    guide: {type: noisy, direction: up, error: 100, share: 1}
    weight: 1.2
    graphs: *maps
  - {algorithm: [ara-star, anytime-astar], weight: 3, graphs: *maps}

  - {name: by-cost, algorithm: focal, weight: 3, max_expansions: &limit 500_000, graphs: [heavy]}
  - {name: by-moves, algorithm: focal, guide: moves, weight: 3, max_expansions: *limit, graphs: [heavy]}

tables:
  - name: effort
    title: Mean expansions relative to weighted A* at the same bound
    where: {algorithm: [weighted, ees, dps, good-guide]}
    rows: [graph, algorithm.weight]
    columns: algorithm
    baseline: weighted
    decimals: 2
  - name: tiles
    title: Focal search on heavy tiles, guided by the cost or the moves to go
    where: {graph: heavy}
    rows: algorithm
    metric: [{metric: solved, statistic: sum}, expanded, cost]

figures:
  - {type: quality, where: {algorithm: [astar, weighted, ees, dps, good-guide]}}
  - {type: anytime, where: {algorithm: [ara-star, anytime-astar, astar]}, metric: expanded}

expect:
  - claim: Every bound holds, even with the hostile guide
    where: {graph: *maps}
    metric: cost_ratio
    at_most: bound
  - claim: Both anytime searches end at the optimum
    where: {algorithm: [ara-star, anytime-astar]}
    status: optimal
  - claim: At a bound of 1.2, the good guide saves over a quarter of weighted A*'s expansions
    where: {algorithm: good-guide, algorithm.weight: 1.2}
    metric: expanded
    statistic: mean
    below: {where: {algorithm: weighted, algorithm.weight: 1.2}, times: 0.75}
  - claim: On heavy tiles, the moves to go lead focal search to every goal within the limit
    where: by-moves
    metric: solved
    equals: 1
  - claim: The cost to go does not
    where: by-cost
    metric: solved
    statistic: mean
    below: 1
  - claim: Even on the puzzles that both solve, the moves to go need under half the expansions
    where: {algorithm: by-moves, status: unproven}
    metric: expanded
    statistic: mean
    below: {where: by-cost, times: 0.5}
  - claim: Among rooms at a bound of 2, weighted A* needs under half of what EES and DPS need
    where: {graph: rooms, algorithm: [ees, dps], algorithm.weight: 2}
    metric: expanded
    statistic: mean
    above: {where: {algorithm: weighted, algorithm.weight: 2}, times: 2}
