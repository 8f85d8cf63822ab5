# Programs as users wrote them for release 0.1. scripts/test-package.sh builds them against the
# installed package and runs them. If one stops working, mend pathlab, and leave the program alone.
cmake_minimum_required(VERSION 3.22)
project(released CXX)

find_package(pathlab 0.1 REQUIRED COMPONENTS algorithms harness)
add_executable(library library.cpp)
target_link_libraries(library PRIVATE pathlab::algorithms)
add_executable(harness harness.cpp)
target_link_libraries(harness PRIVATE pathlab::harness)
