description: >
  Solvers and a heuristic in other processes, beside pathlab's own. In this folder:
  c++ -std=c++17 -O2 dijkstra.cpp -o dijkstra && pathlab run suite.yaml --allow-commands
name: solvers
graphs:
  - {name: grid, generator: grid, width: 50, height: 50}
  - {name: road, generator: road, nodes: 2000}
queries: {random: 20}
algorithms:
  - dijkstra
  - {name: python, algorithm: external, command: [python3, dijkstra.py]}
  - {name: compiled, algorithm: external, command: [./dijkstra]}
  - name: guided
    algorithm: astar
    graphs: grid
    heuristic: {type: external, command: [python3, octile.py], declare: consistent}
