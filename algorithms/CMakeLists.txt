find_package(Threads REQUIRED)

add_library(pathlab_algorithms INTERFACE)
add_library(pathlab::algorithms ALIAS pathlab_algorithms)
target_compile_features(pathlab_algorithms INTERFACE cxx_std_20)
target_include_directories(pathlab_algorithms INTERFACE
  "$<BUILD_INTERFACE:${PATHLAB_INCLUDE_DIR}>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
# A fused multiply-add rounds differently, which would change graphs and counts between machines.
target_compile_options(pathlab_algorithms INTERFACE -ffp-contract=off -fno-math-errno)
target_link_libraries(pathlab_algorithms INTERFACE Threads::Threads)
