description: >
  A* on voxels against tuned Boost.Graph, and on a map of 89 million voxels. Run it with
  `pathlab run` or `pathlab bench`, after `scripts/fetch-data.sh voxels`.
repetitions: 3

graphs:
  - {name: Simple, file: voxels/Simple.3dmap.3dscen, queries: {sample: 1000}}
  - {name: Complex, file: voxels/Complex.3dmap.3dscen, queries: {sample: 1000}}
  - {name: random, generator: voxels, width: 96, obstacles: 0.2, queries: {random: 50}}
  - {name: A1, file: voxels/A1.3dmap.3dscen, queries: {first: 100}}

algorithms:
  - {algorithm: boost-astar, graphs: &smaller [Simple, Complex, random]}
  - astar
  - {name: astar-heap, algorithm: astar, queue: heap, graphs: *smaller}
  - {algorithm: bidirectional-astar, graphs: *smaller}
