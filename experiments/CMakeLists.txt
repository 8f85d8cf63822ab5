find_package(Boost 1.74 REQUIRED)
find_package(benchmark REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(PNG REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)

# The code whose time is measured. Every file that instantiates a search belongs here, since the
# linker keeps any one copy of an inline function.
add_library(pathlab_timed OBJECT)
pathlab_sources(pathlab_timed components/searches components/heuristics components/spaces
                components/built_in.cpp verify/oracle.cpp problem/lower_bound.cpp)
pathlab_sources(pathlab_timed instance/lazy_voxels.cpp verify/voxel_oracle.cpp)
pathlab_sources(pathlab_timed verify/any_angle_oracle.cpp verify/plain_corners.cpp
                verify/plain_segments.cpp)
target_compile_options(pathlab_timed PRIVATE $<$<CONFIG:Release>:-O3>)
target_link_libraries(pathlab_timed PRIVATE pathlab_algorithms fmt::fmt Boost::headers)
# The largest families of searches are units of their own, so that they compile side by side.
foreach(family IN ITEMS any_angle best_first bounded bidirectional)
  set_source_files_properties(components/searches/${family}.cpp PROPERTIES UNITY_GROUP ${family})
endforeach()

add_library(pathlab_harness STATIC $<TARGET_OBJECTS:pathlab_timed>)
add_library(pathlab::harness ALIAS pathlab_harness)
pathlab_sources(pathlab_harness plugin suite cache instance components/sources verify problem rules external
                store report drawing runner stress bench cluster bundle explorer cli)
target_link_libraries(pathlab_harness
  PUBLIC pathlab_algorithms
  PRIVATE pathlab_generators benchmark::benchmark fmt::fmt OpenSSL::Crypto SQLiteCpp yaml-cpp
          PNG::PNG ZLIB::ZLIB
          # Only headers, which a program that links the installed harness does not need.
          "$<BUILD_INTERFACE:Boost::headers;CLI11::CLI11;nlohmann_json::nlohmann_json>")
target_compile_definitions(pathlab_harness PRIVATE
  PATHLAB_VERSION="${PROJECT_VERSION}"
  PATHLAB_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}, $<CONFIG>")
if(PATHLAB_SANITIZE)
  target_compile_definitions(pathlab_harness PRIVATE PATHLAB_SANITIZED)
endif()

# The explorer's server, and its page.
pkg_check_modules(httplib REQUIRED cpp-httplib)
target_link_libraries(pathlab_harness PRIVATE ${httplib_LINK_LIBRARIES})
set_source_files_properties(explorer/server.cpp PROPERTIES COMPILE_OPTIONS "${httplib_CFLAGS}")
file(GLOB page CONFIGURE_DEPENDS explorer/page/*.html explorer/page/*.css explorer/page/*.js
     explorer/page/*.svg)
set(embed_page "${PROJECT_SOURCE_DIR}/cmake/embed_page.cmake")
add_custom_command(OUTPUT page_files.cpp DEPENDS ${page} "${embed_page}" VERBATIM
  COMMAND "${CMAKE_COMMAND}" "-DFILES=${page}" -DOUTPUT=page_files.cpp -P "${embed_page}")
target_sources(pathlab_harness PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp")

# Stored rows of built-in components are reused for as long as this digest is the same. It leaves
# out the folders that only start runs or read their results. Any other folder counts.
file(GLOB_RECURSE own_sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     ../algorithms/*.[ch]pp ../generators/*.[ch]pp *.[ch]pp)
list(FILTER own_sources EXCLUDE REGEX
     "^experiments/(bench|bundle|cli|cluster|explorer|report|stress)/")
# These set the compiler's flags.
list(APPEND own_sources cmake/targets.cmake algorithms/CMakeLists.txt generators/CMakeLists.txt
     experiments/CMakeLists.txt)
list(TRANSFORM own_sources PREPEND "${PROJECT_SOURCE_DIR}/")
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
set(write_digest "${PROJECT_SOURCE_DIR}/cmake/write_digest.cmake")
file(CONFIGURE OUTPUT digest_inputs.txt CONTENT "${own_sources}")
add_custom_command(OUTPUT library_digest.cpp VERBATIM
  DEPENDS ${own_sources} "${write_digest}" "${CMAKE_CURRENT_BINARY_DIR}/digest_inputs.txt"
  COMMAND "${CMAKE_COMMAND}" -DINPUTS=digest_inputs.txt -DOUTPUT=library_digest.cpp
          "-DSETTINGS=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION} ${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}} ${PATHLAB_SANITIZE}"
          -P "${write_digest}")
target_sources(pathlab_harness PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/library_digest.cpp")

find_path(LEMON_INCLUDE_DIR lemon/dijkstra.h)
if(LEMON_INCLUDE_DIR)
  target_include_directories(pathlab_timed SYSTEM PRIVATE "${LEMON_INCLUDE_DIR}")
  target_compile_definitions(pathlab_timed PRIVATE PATHLAB_HAS_LEMON LEMON_ONLY_TEMPLATES)
endif()

add_executable(pathlab main.cpp)
pathlab_sources(pathlab)
target_link_libraries(pathlab PRIVATE pathlab_harness)
set_target_properties(pathlab PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
# The program finds the shipped suites beside itself.
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/suites" "${PROJECT_BINARY_DIR}/suites" SYMBOLIC)
