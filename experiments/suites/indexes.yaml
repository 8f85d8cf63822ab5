description: >
  What preprocessing buys: query time against the time and memory that it takes, on a generated
  grid and road map, and query time by Dijkstra rank on the road map.

graphs:
  - {name: rooms, generator: grid, width: 384, layout: rooms, queries: {random: 100}}
  - {name: road, generator: road, nodes: 60_000, metric: time, queries: {rank: 20}}

algorithms:
  - dijkstra
  - astar
  - {name: landmarks, algorithm: astar, heuristic: {type: landmarks}}
  - {algorithm: [jps, jps-plus], graphs: [rooms]}
  - contraction-hierarchy

tables:
  - name: tradeoff
    title: Query time, and its price
    rows: [graph, algorithm]
    metric: [time_ns, preprocessing_ns, preprocessing_bytes, workspace_bytes]
    unit: {time_ns: us, preprocessing_ns: ms}
    decimals: 1

figures:
  - {type: tradeoff, name: preprocessing}
  - {type: tradeoff, name: memory, against: preprocessing_bytes}
  - {type: rank, where: {graph: road}}

# Times differ between machines, so the claims are about counts.
expect:
  - claim: Every answer is optimal
    status: optimal
  - claim: Landmarks expand under half as many nodes as A*
    where: landmarks
    metric: expanded
    statistic: mean
    below: {where: astar, times: 0.5}
  - claim: Jump point search expands under a tenth as many nodes as A*
    where: {algorithm: [jps, jps-plus]}
    metric: expanded
    statistic: mean
    below: {where: astar, times: 0.1}
  - claim: A hierarchy expands under a tenth as many nodes as A*
    where: contraction-hierarchy
    metric: expanded
    statistic: mean
    below: {where: astar, times: 0.1}
