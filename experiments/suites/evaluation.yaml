description: >
  The evaluation section of a paper, on generated graphs: coverage under a limit, effort by
  difficulty, an ablation with tests, and figures for one column. Run pdflatex on report.tex.

graphs:
  - {name: grid, generator: grid, width: [32, 64, 128], obstacles: 0.25, seed: &seeds [1, 2, 3, 4, 5, 6, 7, 8]}
  - {name: rooms, generator: grid, width: 128, layout: rooms, seed: *seeds}
  - {name: road, generator: road, nodes: 16_000, metric: time, seed: *seeds}

queries: {random: 25}
repetitions: 1

# A limit on expansions, unlike one on time, gives the same coverage on every machine.
algorithms:
  - {algorithm: dijkstra, max_expansions: &limit 12_500}
  - {algorithm: astar, max_expansions: *limit}
  - {name: bae, algorithm: bidirectional-astar, max_expansions: *limit}
  - {name: alt, algorithm: astar, heuristic: {type: landmarks, count: [2, 8]}, max_expansions: *limit}

bins:
  length: {of: optimal_cost, quantiles: 4, per: family}

labels:
  dijkstra: Dijkstra
  astar: {text: A*, latex: A$^*$}
  bae: {text: BAE*, latex: BAE$^*$}
  alt-count-2: {text: ALT-2, latex: ALT$_2$}
  alt-count-8: {text: ALT-8, latex: ALT$_8$}
  length: path length

tables:
  - name: main
    title: Coverage within 12,500 expansions, and effort per query
    where: {algorithm_id: &main [alt-count-8, bae, astar, dijkstra]}
    rows: [graph, algorithm_id]
    metric: [{metric: solved, statistic: sum}, expanded, time_ns]
    unit: us
    total: true
  - name: difficulty
    title: Median expansions on roads, by the length of the path
    where: {graph: road, algorithm_id: *main}
    rows: length
    columns: algorithm_id
    statistic: median
    total: true
  - name: ablation
    title: Expansions with fewer landmarks, and with none
    where: {graph: [rooms, road], algorithm_id: [alt-count-8, alt-count-2, astar]}
    rows: [graph, algorithm_id]
    baseline: alt-count-8
    intervals: true
    test: true
    decimals: 2

figures:
  - {type: scaling, name: scaling, where: {graph: grid, algorithm_id: *main}, metric: expanded,
     <<: &print {size: column, title: false, notes: false}}
  - {type: scatter, name: scatter, where: {algorithm_id: [dijkstra, alt-count-8]}, by: [], <<: *print}
  - {type: cactus, name: cactus, where: {algorithm_id: *main}, metric: expanded, <<: *print}
  - {type: difficulty, name: by-length, where: {graph: road, algorithm_id: *main}, metric: expanded,
     intervals: true, <<: *print}

expect:
  - claim: With eight landmarks, every query is solved within the limit
    where: alt-count-8
    metric: solved
    equals: 1
  - claim: Dijkstra's algorithm does not solve them all
    where: dijkstra
    metric: solved
    statistic: mean
    per: []
    below: 1
