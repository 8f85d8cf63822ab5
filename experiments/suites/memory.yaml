description: >
  Time against peak memory on twelve of Korf's 15-puzzles, with 8 MB for each query. A* runs out of
  that on the hardest. The searches that keep only their path solve them all, and a table saves some
  of the work that they repeat.

graphs:
  - name: korf
    space: tiles
    width: 4
    queries: {file: puzzles/korf100.txt, only: 9 12 19 28 30 31 42 45 47 48 55 57}

# With the Manhattan distance, IDA* alone would have a loop that is made for it.
algorithms:
  - algorithm: [astar, bidirectional-astar, ida-star, bts, rbfs]
    heuristic: linear-conflict
    max_memory: 8MB
  - {name: small-table, algorithm: ida-star, heuristic: linear-conflict, table: 200KB}
  - {name: large-table, algorithm: ida-star, heuristic: linear-conflict, table: 7MB}

tables:
  - name: solved
    title: Boards solved in 8 MB
    rows: algorithm
    metric: solved
    statistic: sum
  - name: price
    title: Work and peak memory, on the boards that all solve
    rows: algorithm
    metric: [expanded, memory_bytes, time_ns]
    unit: {time_ns: ms}

figures:
  - {type: tradeoff, name: time-against-memory, against: memory_bytes}
  - {type: cactus, name: solved, metric: [time_ns, memory_bytes]}

expect:
  - claim: A* runs out of memory on some boards
    where: astar
    metric: solved
    statistic: mean
    below: 1
  - claim: The searches that keep only their path or a table solve every board
    where: {algorithm: [ida-star, bts, rbfs, small-table, large-table]}
    status: optimal
  - claim: Without a table they need under 20 kB
    where: {algorithm: [ida-star, bts, rbfs]}
    metric: memory_bytes
    statistic: max
    below: 20_000
  - claim: With a table, IDA* expands fewer nodes
    where: {algorithm: [small-table, large-table]}
    metric: expanded
    statistic: mean
    below: {where: ida-star}
