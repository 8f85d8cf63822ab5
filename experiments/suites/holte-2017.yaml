description: >
  Table 2 of the MM paper: A* against MMe on one Dragon Age map, as the octile heuristic is
  weakened to nothing. Get the data with `scripts/fetch-data.sh holte`.

repetitions: 0  # the table counts expansions, so nothing is timed

graphs:
  - name: brc203d
    file: movingai/maps/dao/brc203d.map
    diagonal: 1.5  # the paper does not say so, but sqrt 2 misses its figures by 3%
    queries: {file: movingai/scenarios/dao/brc203d.map.scen}

algorithms:
  - {algorithm: astar, weight: [0, 0.1, 0.4, 0.6, 0.8, 1]}
  - {algorithm: mm, weight: [0, 0.1, 0.4, 0.6, 0.8, 1]}

expect:
  - claim: Every answer is optimal
    status: optimal

  - claim: Mean expansions on brc203d (Holte et al. 2017, Table 2)
    citation: >
      Holte, Felner, Sharon, Sturtevant and Chen, "MM: A bidirectional search algorithm that is
      guaranteed to meet in the middle", Artificial Intelligence 252 (2017),
      doi:10.1016/j.artint.2017.05.004
    tolerance: 0.5%
    published:
      corner: weight
      columns:
        - {title: A*, where: {algorithm: astar}, metric: expanded}
        - {title: "A*, f < C*", where: {algorithm: astar}, metric: necessary}
        - {title: MMe, where: {algorithm: mm}, metric: expanded}
      rows:
        - {title: 0, where: {algorithm.weight: 0}, values: [14213.0, 14197.8, 11025.2]}
        - {title: 0.1, where: {algorithm.weight: 0.1}, values: [13726.3, 13725.3, 11025.3]}
        - {title: 0.4, where: {algorithm.weight: 0.4}, values: [12118.5, 12117.5, 10999.1]}
        - {title: 0.6, where: {algorithm.weight: 0.6}, values: [10526.7, 10525.7, 10353.3]}
        - {title: 0.8, where: {algorithm.weight: 0.8}, values: [8543.6, 8542.6, 9086.3]}
        - {title: 1, where: {algorithm.weight: 1}, values: [5781.1, 5678.6, 6752.0]}
