description: >
  Weighted A* on Korf's 100 15-puzzles when a move costs its tile's number, beside Siag, Felner and
  Shperberg's table.

repetitions: 0  # the table counts expansions, so nothing is timed

graphs:
  - name: heavy
    space: tiles
    width: 4
    costs: heavy
    queries: {file: puzzles/korf100.txt, listed: false}  # its lengths count moves

algorithms:
  - {algorithm: astar, heuristic: manhattan, weight: [2, 5, 10, 20, 50]}

expect:
  - claim: Every path is real, and within its weight of the others; no optimum is known
    status: unproven

  - claim: Weighted A* on heavy tiles (Siag, Felner and Shperberg 2025)
    citation: >
      Siag, Felner and Shperberg, "Heuristics for bounded-suboptimal search", SoCS 2025, appendix
      Tables 3 and 7. Among nodes with equal f and g we take the newest, and the paper whichever its heap
      gives; that moves the counts a little.
    tolerance: 6%
    published:
      corner: weight
      columns:
        - {title: expanded, metric: expanded}
      rows:
        - {title: 2, where: {algorithm.weight: 2}, values: [114986]}
        - {title: 5, where: {algorithm.weight: 5}, values: [52905]}
        - {title: 10, where: {algorithm.weight: 10}, values: [44517]}
        - {title: 20, where: {algorithm.weight: 20}, values: [31305]}
        - {title: 50, where: {algorithm.weight: 50}, values: [30331]}
