graphs: [{generator: ring, nodes: [100, 1000]}, {generator: road, nodes: 2000}]
algorithms: [dijkstra, indexed, {algorithm: astar, heuristic: last-arc}]
