description: >
  Two heuristics that are admissible but not consistent: the natural one with random downward
  errors, and one landmark picked at random for each node. What do reopening, BPMX and Martelli's B
  make of them? The graphs are undirected, as BPMX needs.

graphs:
  - {generator: grid, layout: rooms, width: 96}
  - {generator: geometric, nodes: 6_000, degree: 8}

queries: {random: 100}
repetitions: 1

algorithms:
  - {name: consistent, algorithm: astar, heuristic: [auto, landmarks]}
  - name: no-reopening
    algorithm: astar
    reopen: false
    heuristic: &inconsistent
      - {type: noisy, error: 0.5, share: 0.5}
      - {type: landmarks, lookup: random}
  - {name: reopening, algorithm: astar, heuristic: *inconsistent}
  - {name: b, algorithm: b, heuristic: *inconsistent}
  - {name: bpmx, algorithm: astar, bpmx: true, heuristic: *inconsistent}

tables:
  - name: noise
    title: The natural heuristic, whole and with downward errors (means)
    where: {algorithm.heuristic: [octile, euclidean, noisy]}
    rows: [graph, algorithm]
    columns: metric
    metric: [expanded, reexpanded, suboptimal, cost_ratio]
  - name: landmarks
    title: Eight landmarks, all asked and one asked at random (means)
    where: {algorithm.heuristic: landmarks}
    rows: [graph, algorithm]
    columns: metric
    metric: [expanded, reexpanded, suboptimal, cost_ratio]

figures: [quality]

expect:
  - claim: A consistent heuristic needs no reopening to be optimal
    where: consistent
    status: optimal
  - claim: Without reopening, an inconsistent heuristic loses the optimum
    where: no-reopening
    metric: cost_ratio
    statistic: max
    above: 1
  - claim: Reopening, B and BPMX keep the optimum
    where: {algorithm: [reopening, b, bpmx]}
    status: optimal
  - claim: Reopening pays with repeated expansions
    where: reopening
    metric: reexpanded
    statistic: mean
    above: 0
  - claim: B and BPMX expand less than plain reopening under noise
    where: {algorithm: [b, bpmx], algorithm.heuristic: noisy}
    metric: expanded
    statistic: mean
    below: {where: {algorithm: reopening, algorithm.heuristic: noisy}}
  - claim: B and BPMX expand less than plain reopening with random landmarks
    where: {algorithm: [b, bpmx], algorithm.heuristic: landmarks}
    metric: expanded
    statistic: mean
    below: {where: {algorithm: reopening, algorithm.heuristic: landmarks}}
