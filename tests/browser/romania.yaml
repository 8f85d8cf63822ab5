# The road map of Russell and Norvig, "Artificial Intelligence: A Modern Approach", chapter 3, with
# its straight-line distances to Bucharest.
graphs:
  - nodes:
      {
        Arad: [0, 11],
        Bucharest: [16, 3],
        Craiova: [8, 0],
        Drobeta: [4, 1],
        Eforie: [24, 1],
        Fagaras: [11, 9],
        Giurgiu: [14, 0],
        Hirsova: [23, 4],
        Iasi: [20, 12],
        Lugoj: [4, 6],
        Mehadia: [4, 3.5],
        Neamt: [16, 14],
        Oradea: [3, 16],
        Pitesti: [12, 5],
        Rimnicu Vilcea: [8, 7],
        Sibiu: [6, 10],
        Timisoara: [0, 7],
        Urziceni: [19, 4],
        Vaslui: [22, 9],
        Zerind: [1, 14],
      }
    edges:
      [
        [Arad, Zerind, 75],
        [Arad, Sibiu, 140],
        [Arad, Timisoara, 118],
        [Bucharest, Urziceni, 85],
        [Bucharest, Pitesti, 101],
        [Bucharest, Giurgiu, 90],
        [Bucharest, Fagaras, 211],
        [Craiova, Drobeta, 120],
        [Craiova, Rimnicu Vilcea, 146],
        [Craiova, Pitesti, 138],
        [Drobeta, Mehadia, 75],
        [Eforie, Hirsova, 86],
        [Fagaras, Sibiu, 99],
        [Hirsova, Urziceni, 98],
        [Iasi, Vaslui, 92],
        [Iasi, Neamt, 87],
        [Lugoj, Timisoara, 111],
        [Lugoj, Mehadia, 70],
        [Oradea, Zerind, 71],
        [Oradea, Sibiu, 151],
        [Pitesti, Rimnicu Vilcea, 97],
        [Rimnicu Vilcea, Sibiu, 80],
        [Urziceni, Vaslui, 142],
      ]
queries: { pairs: [[Arad, Bucharest]] }
algorithms:
  - algorithm: [astar, greedy]
    ties: name
    heuristic:
      type: table
      values:
        {
          Arad: 366,
          Bucharest: 0,
          Craiova: 160,
          Drobeta: 242,
          Eforie: 161,
          Fagaras: 176,
          Giurgiu: 77,
          Hirsova: 151,
          Iasi: 226,
          Lugoj: 244,
          Mehadia: 241,
          Neamt: 234,
          Oradea: 380,
          Pitesti: 100,
          Rimnicu Vilcea: 193,
          Sibiu: 253,
          Timisoara: 329,
          Urziceni: 80,
          Vaslui: 199,
          Zerind: 374,
        }
