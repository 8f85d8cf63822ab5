graphs: [{space: words}]
algorithms: [dijkstra, astar, rbfs]
