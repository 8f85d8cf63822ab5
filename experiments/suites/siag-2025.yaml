description: >
  Siag and Shperberg's comparison of one- and two-sided searches on 3,149 problems from 156 Dragon
  Age maps. Get the data with `scripts/fetch-data.sh siag`.

repetitions: 0  # the table counts expansions, so nothing is timed

graphs:
  - {name: dao, file: movingai/dao-3149.scen, diagonal: 1.5}

algorithms:
  - {algorithm: astar, lower_bound: true}
  - {name: reverse-astar, algorithm: astar, reverse: true}
  - {name: bae-alternate, algorithm: bidirectional-astar, direction: alternate}
  - {name: bae-smaller-open, algorithm: bidirectional-astar, direction: smaller-open}
  - nbs

expect:
  - claim: Every answer is optimal
    status: optimal

  - claim: Mean expansions on the Dragon Age maps (Siag and Shperberg 2025)
    citation: >
      Siag and Shperberg, "Bridging theory and practice in bidirectional heuristic search with
      front-to-end consistent heuristics", Artificial Intelligence 348 (2025) 104420,
      doi:10.1016/j.artint.2025.104420
    tolerance: 0.5%
    published:
      corner: algorithm
      columns:
        - {title: expanded, metric: expanded}
        - {title: necessary, metric: necessary}
      # The authors' two-sided searches prune a little more than the plain definitions do.
      rows:
        - {title: A*, where: astar, values: [5406, 5322]}
        - {title: A* from the target, where: reverse-astar, values: [5342, 5267]}
        - {title: BAE* alternating, where: bae-alternate, values: [6718, 6668], tolerance: 2%}
        - {title: BAE* smaller open list, where: bae-smaller-open, values: [5996, 5862], tolerance: 2%}
        - {title: NBS, where: nbs, values: [6873, 6556], tolerance: 2%}
        - {title: lower bound, where: astar, metric: lower_bound, values: [~, 4290]}
