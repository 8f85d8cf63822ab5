find_package(Boost 1.74 REQUIRED COMPONENTS iostreams)
find_package(fmt REQUIRED)
find_package(nanoflann REQUIRED)

add_library(pathlab_generators STATIC)
pathlab_sources(pathlab_generators .)
target_link_libraries(pathlab_generators
  PUBLIC pathlab_algorithms
  PRIVATE Boost::iostreams fmt::fmt nanoflann::nanoflann)
