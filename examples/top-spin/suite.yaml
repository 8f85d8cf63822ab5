graphs: [{space: top-spin, tokens: 8, queries: {walk: 10, steps: 12}}]
algorithms: [astar, ida-star, mm]
