description: >
  A* with its heuristic multiplied by 0 to 5, on one graph from each generator. Up to weight 1 the
  heuristic stays admissible; above it, path quality is traded for effort.

graphs:
  - {generator: grid, width: 192, obstacles: 0.25}
  - {generator: geometric, nodes: 25_000, degree: 10}
  - {generator: road, nodes: 25_000, metric: distance}

queries: {random: 100}
repetitions: 1

# One queue for all, so that times differ by the weight alone.
algorithms:
  - {algorithm: dijkstra, queue: heap}
  - {algorithm: astar, queue: heap, weight: [0, 0.5, 0.9, 1, 1.1, 1.25, 1.5, 2, 3, 5]}

tables:
  - name: effort
    title: Mean expansions relative to Dijkstra's algorithm, by weight
    where: astar
    rows: algorithm.weight
    columns: graph
    baseline: dijkstra
    decimals: 3
  - name: quality
    title: Cost over the optimum, by weight
    where: astar
    rows: algorithm.weight
    columns: [graph, metric]
    metric: cost_ratio
    statistic: [mean, max]
    decimals: 3

figures: [quality]

expect:
  - claim: Up to weight 1, every path is optimal
    where: {algorithm: astar, algorithm.weight: {at_most: 1}}
    status: optimal
  - claim: Up to weight 1, a weight never adds necessary expansions
    where: {algorithm: astar, algorithm.weight: {at_most: 1}}
    metric: necessary
    at_most: {where: dijkstra}
  - claim: Above weight 1, no path costs more than the weight times the optimum
    where: {algorithm: astar, algorithm.weight: {above: 1}}
    metric: cost_ratio
    at_most: bound
  - claim: Above weight 1, some paths are longer than the optimum on every graph
    where: {algorithm: astar, algorithm.weight: {above: 1}}
    metric: cost_ratio
    statistic: max
    above: 1
  - claim: Every weight above 1 saves expansions on average
    where: {algorithm: astar, algorithm.weight: {above: 1}}
    metric: expanded
    statistic: mean
    below: {where: {algorithm: astar, algorithm.weight: 1}}
  - claim: The bound is pessimistic, as even weight 5 adds less than half to the mean cost
    where: {algorithm: astar, algorithm.weight: 5}
    metric: cost_ratio
    statistic: mean
    below: 1.5
