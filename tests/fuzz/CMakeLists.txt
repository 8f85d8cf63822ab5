# scripts/fuzz.sh links and runs these. Other builds only compile them, so that they keep working.
set(targets dimacs dot geojson gml graphml matrix_market moving_ai node_link osm_tags suite
            tables voxels)
if(NOT CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_library(fuzz_targets OBJECT)
  pathlab_sources(fuzz_targets .)
  set_target_properties(fuzz_targets PROPERTIES UNITY_BUILD OFF)  # each defines the same function
  target_compile_options(fuzz_targets PRIVATE -O0)
  target_link_libraries(fuzz_targets PRIVATE pathlab_algorithms)
  return()
endif()

foreach(target IN LISTS targets)
  add_executable(fuzz_${target} ${target}.cpp entry.cpp)
  target_link_libraries(fuzz_${target} PRIVATE pathlab_generators -fsanitize=fuzzer)
endforeach()
target_link_libraries(fuzz_suite PRIVATE pathlab_harness)
