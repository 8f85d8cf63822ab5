description: >
  Weighted A* on 100 states of 12 disks on four pegs, with the added pattern databases of the 10
  largest and the 2 smallest disks, beside Siag, Felner and Shperberg's table.

repetitions: 0  # the table counts expansions, so nothing is timed

graphs:
  - {space: hanoi, disks: 12, pegs: 4, queries: {file: puzzles/hanoi12-100.txt}}

algorithms:
  - algorithm: astar
    heuristic: {type: patterns, groups: 1 2 | 3 4 5 6 7 8 9 10 11 12}
    weight: [1, 1.2, 1.5, 2, 5, 10]

expect:
  - claim: Every answer is within its weight of the optimum
    status: [optimal, suboptimal]

  - claim: Weighted A* on the Towers of Hanoi (Siag, Felner and Shperberg 2025)
    citation: >
      Siag, Felner and Shperberg, "Heuristics for bounded-suboptimal search", SoCS 2025, appendix
      Tables 3 and 7. Among nodes with equal f and g we take the newest, and the paper whichever its heap
      gives; that moves the counts a little.
    tolerance: 6%
    published:
      corner: weight
      columns:
        - {title: expanded, metric: expanded}
        - {title: cost over C*, metric: cost_ratio}
      rows:
        - {title: 1, where: {algorithm.weight: 1}, values: [278863, 1], tolerance: 0.5}
        - {title: 1.2, where: {algorithm.weight: 1.2}, values: [54344, 1.00]}
        - {title: 1.5, where: {algorithm.weight: 1.5}, values: [4239, 1.03]}
        - {title: 2, where: {algorithm.weight: 2}, values: [1266, 1.25]}
        - {title: 5, where: {algorithm.weight: 5}, values: [434, 1.50]}
        - {title: 10, where: {algorithm.weight: 10}, values: [442, 1.51]}
