graphs: [{generator: grid, width: 64, obstacles: 0.2, moves: [4, 8], queries: {random: 20}}]
algorithms: [dijkstra, astar, bidirectional-astar, mm, nbs, fringe]
tables:
  - {name: effort, rows: algorithm, columns: [metric, graph.moves], metric: [expanded, counter.passes]}
expect:
  - {claim: Every answer is optimal, status: optimal}
  - {claim: Fringe search makes passes, where: fringe, metric: counter.passes, at_least: 1}
