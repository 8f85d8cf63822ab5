cmake_minimum_required(VERSION 3.22)
project(pathlab VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "A research harness for shortest-path search")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

option(PATHLAB_HARNESS "Build the harness and the program, not just the search library" ON)
option(PATHLAB_TESTS "Build the tests" OFF)
option(PATHLAB_WERROR "Treat warnings as errors" OFF)

include(GNUInstallDirs)
include(cmake/targets.cmake)

add_subdirectory(algorithms)
if(PATHLAB_HARNESS)
  add_subdirectory(generators)
  add_subdirectory(experiments)
endif()
if(PATHLAB_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
