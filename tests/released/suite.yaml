graphs:
  - {generator: own-ring, nodes: [5, 20]}
  - {file: six.ring}
  - {generator: grid, width: 12, queries: {random: 5}}
  - {generator: road, nodes: 200, queries: {random: 5}}
algorithms:
  - dijkstra
  - own-plain
  - {algorithm: own-backward, heuristic: own-half}
  - {algorithm: astar, heuristic: own-half}
expect:
  - {claim: Every answer is optimal, status: optimal}
  - {claim: Own searches are counted, where: own-plain, metric: expanded, equals: {where: dijkstra}}
