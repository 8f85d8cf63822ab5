# pathlab run examples/solvers/jugs.yaml --allow-commands
name: jugs
graphs:
  - {name: jugs, space: external, command: [python3, jugs.py], options: {sizes: [[13, 23, 29]]}}
algorithms: [dijkstra]
