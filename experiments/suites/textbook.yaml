description: Six things that textbooks say about A*, each measured and checked.

graphs:
  - name: open
    generator: grid
    width: 104
    queries: &crossings
      pairs: [[[0, 15], [103, 30]], [[0, 25], [103, 85]], [[0, 45], [103, 50]], [[0, 55], [103, 20]],
              [[0, 60], [103, 75]], [[0, 80], [103, 45]], [[0, 85], [103, 90]], [[0, 90], [103, 15]]]
  - {name: traps, generator: grid, width: 104, layout: traps, trap: 32, queries: *crossings}
  - {name: maze, generator: grid, width: 41, layout: maze, moves: 4, queries: {random: 100}}
  - {generator: martelli, n: [10, 15, 20]}

repetitions: 0

algorithms:
  - dijkstra
  - astar
  - {name: zero, algorithm: astar, heuristic: zero, graphs: &grids [open, traps, maze]}
  - {name: landmarks, algorithm: astar, heuristic: {type: max, of: [auto, landmarks]}, graphs: *grids}
  - {name: perfect, algorithm: astar, heuristic: perfect, graphs: *grids}
  - {algorithm: [bidirectional-dijkstra, mm], graphs: *grids}
  - {algorithm: b, graphs: martelli}
  - algorithm: ida-star
    graphs: maze
    description: Among the traps it would try each of the exponentially many ways to a cell.

tables:
  - name: heuristics
    title: Mean expansions, from no heuristic to the perfect one
    where: {graph: *grids, algorithm: [dijkstra, zero, astar, landmarks, perfect]}
    rows: algorithm
    columns: [metric, graph]
    metric: [expanded, necessary]
  - name: worst-case
    title: Expansions on Martelli's graph
    where: {graph: martelli, algorithm: [dijkstra, astar, b]}
    rows: graph.n
    columns: algorithm
    decimals: 0
  - name: memory
    title: Memory against effort in the maze
    where: {graph: maze, algorithm: [astar, ida-star]}
    rows: algorithm
    columns: metric
    metric: [memory_bytes, expanded]
  - name: two-sided
    title: Mean expansions from one end and from both
    where: {graph: *grids, algorithm: [dijkstra, bidirectional-dijkstra, astar, mm]}
    rows: algorithm
    columns: graph

figures:
  - {type: picture, where: {graph: [open, traps], algorithm: [dijkstra, astar, landmarks, mm]}}

expect:
  - claim: With a zero heuristic, A* expands what Dijkstra's algorithm does
    where: zero
    metric: expanded
    equals: {where: dijkstra}

  - claim: A better heuristic expands no more necessary nodes (the grid distance against zero)
    where: {graph: *grids, algorithm: astar}
    metric: necessary
    at_most: {where: zero}
  - claim: A better heuristic expands no more necessary nodes (with landmarks against without)
    where: landmarks
    metric: necessary
    at_most: {where: astar}
  - claim: The perfect heuristic leaves no node necessary
    where: perfect
    metric: necessary
    equals: 0

  - claim: Traps defeat the straight line, and cost A* ten times what open ground does
    where: {graph: traps, algorithm: astar}
    metric: expanded
    statistic: mean
    above: {where: {graph: open}, times: 10}

  - claim: The worst case is exponential, with 2^9 + 1 expansions on 11 nodes
    where: {graph.n: 10, algorithm: astar}
    metric: expanded
    equals: 513
  - claim: The worst case is exponential, with 2^19 + 1 expansions on 21 nodes
    where: {graph.n: 20, algorithm: astar}
    metric: expanded
    equals: 524_289
  - claim: B expands each of those nodes once, as Dijkstra's algorithm does
    where: b
    metric: expanded
    equals: {where: dijkstra}

  - claim: IDA* needs less memory than A*
    where: ida-star
    metric: memory_bytes
    statistic: mean
    below: {where: astar}
  - claim: IDA* pays for that with more than ten times the expansions
    where: ida-star
    metric: expanded
    statistic: mean
    above: {where: astar, times: 10}

  - claim: Without a heuristic, searching from both ends wins
    where: bidirectional-dijkstra
    metric: expanded
    statistic: mean
    below: {where: dijkstra}
  - claim: With an accurate heuristic, meeting in the middle loses
    where: {graph: open, algorithm: mm}
    metric: expanded
    statistic: mean
    above: {where: astar}
