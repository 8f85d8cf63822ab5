description: >
  Table 2 of the Anya paper: how much shorter any-angle paths are than those of A* between corners,
  on a sample of 3,149 Dragon Age problems. harabor-2016-full has all 159,465. Get the data with
  `scripts/fetch-data.sh siag`.

repetitions: 0  # the table compares lengths, so nothing is timed

graphs:
  - name: dao
    file: movingai/dao-3149.scen
    moves: any
    squeeze: true  # the paper's paths may pass between blocked cells that touch at a corner

algorithms: [astar, anya, theta-star, lazy-theta-star]

expect:
  - claim: Anya's paths are the shortest
    where: anya
    status: [optimal, unreachable]

  - claim: Percent shorter than A* between corners (Harabor et al. 2016, Table 2)
    citation: >
      Harabor, Grastien, Öz and Aksakalli, "Optimal any-angle pathfinding in practice", Journal of
      Artificial Intelligence Research 56 (2016), Table 2
    metric: cost
    over: {where: astar, as: percent-less}
    tolerance: 0.1
    published:
      corner: maps
      columns:
        - {title: Anya, where: {algorithm: anya}}
        - {title: Theta*, where: {algorithm: theta-star}}
        - {title: Lazy Theta*, where: {algorithm: lazy-theta-star}}
      rows:
        - {title: Dragon Age, values: [4.34, 4.27, 4.22]}
