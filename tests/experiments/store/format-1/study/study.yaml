figures: false
graphs:
  - {name: rooms, generator: grid, width: 16, obstacles: 0.35}
  - {name: roads, generator: road, nodes: 200}
queries: {random: 4}
algorithms:
  - dijkstra
  - {algorithm: astar, weight: [1, 3]}
  - {name: cut, algorithm: nbs, max_expansions: 12}
  - {name: alt, algorithm: astar, heuristic: landmarks, lower_bound: true}
tables:
  - {name: effort, rows: graph, columns: algorithm_id, metric: expanded}
