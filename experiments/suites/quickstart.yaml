description: Dijkstra, A* and bidirectional A* on one graph from each generator.

graphs:
  - {generator: grid, width: 256, height: 256, obstacles: 0.25}
  - {generator: geometric, nodes: 50_000, degree: 10}
  - {generator: road, nodes: 50_000, metric: time}

queries: {random: 100}

algorithms: [dijkstra, astar, bidirectional-astar]
