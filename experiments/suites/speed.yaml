description: pathlab's searches against tuned Boost.Graph. Run it with `pathlab run` or `pathlab bench`.
repetitions: 5

graphs:
  - file: movingai/maps/dao/den520d.map
    queries: {file: movingai/scenarios/dao/den520d.map.scen, sample: 100}
  - file: movingai/maps/dao/brc202d.map
    queries: {file: movingai/scenarios/dao/brc202d.map.scen, sample: 100}
  - file: movingai/maps/mazes/maze512-8-0.map
    queries: {file: movingai/scenarios/mazes/maze512-8-0.map.scen, sample: 20}
  - name: new-york
    file: dimacs/USA-road-d.NY.gr.gz
    coordinates: dimacs/USA-road-d.NY.co.gz
    queries: {file: dimacs/NY-100.p2p, sample: 30}
  - {name: hills, generator: grid, width: 512, obstacles: 0.1, terrain: 8, queries: {random: 20}}
  - {generator: geometric, nodes: 1_000_000, degree: 10, queries: {random: 16}}

algorithms:
  - boost-dijkstra
  - dijkstra
  - {name: dijkstra-lifo, algorithm: dijkstra, ties: lifo}
  - {name: dijkstra-batched, algorithm: dijkstra, queue: batched}
  - name: dijkstra-canonical
    algorithm: dijkstra
    successors: canonical
    queue: [bucket, batched]
    graphs: &grids [den520d, brc202d, maze512-8-0]
  - boost-astar
  - astar
  - {name: astar-lifo, algorithm: astar, ties: lifo}
  - {name: astar-batched, algorithm: astar, queue: batched}
  - {name: astar-canonical, algorithm: astar, successors: canonical, queue: [bucket, batched], graphs: *grids}
  - {name: astar-heap, algorithm: astar, queue: heap}
  - {name: weighted, algorithm: astar, weight: [1.1, 1.5, 5]}
  - bidirectional-dijkstra
  - bidirectional-astar
  - {name: two-threads, algorithm: bidirectional-astar, threads: 2, graphs: [new-york, geometric]}
  - {algorithm: [bhpa, nba, mm, nbs], graphs: [den520d, brc202d, maze512-8-0, new-york]}
  - {algorithm: [focal, ees, dps, ara-star, anytime-astar], weight: 1.05, graphs: [den520d, new-york]}
