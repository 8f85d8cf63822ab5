# Headers are spelled <pathlab/...> in the checkout as they are once installed.
set(PATHLAB_INCLUDE_DIR "${PROJECT_BINARY_DIR}/include")
file(MAKE_DIRECTORY "${PATHLAB_INCLUDE_DIR}/pathlab")
foreach(folder algorithms generators experiments tests)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${PATHLAB_INCLUDE_DIR}/pathlab/${folder}"
       SYMBOLIC)
endforeach()

# A release build spends its time on the code that is timed, and compiles the rest at -O1. Every file
# that instantiates a search belongs here: the linker keeps any one copy of an inline function.
set(PATHLAB_TIMED_SOURCES
    "^components/(searches|heuristics)/|/hot/|^verify/oracle|^runner/measurer.cpp")

# Each of these folders is compiled as one unit, and all others of a target share one more.
set(PATHLAB_LARGE_FOLDERS "cli|components|explorer|external|formats|report|store|suite")

# Gives `target` the project's warnings, and every source file below each of the folders.
function(pathlab_sources target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers
                         $<$<BOOL:${PATHLAB_WERROR}>:-Werror>)
  # GCC 12 sees overlapping copies in every "literal" + std::string (its bug 105329).
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
  # Most of the time of a small file goes into its headers, which a unit parses once.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${PATHLAB_UNITY} UNITY_BUILD_MODE GROUP)
  if(PATHLAB_UNITY AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC then takes each source for a header, where anonymous namespaces would be a slip.
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
  endif()
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)

  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
         "${folder}/*.cpp")
    target_sources(${target} PRIVATE ${sources})
    foreach(source IN LISTS sources)
      string(REGEX MATCH "^(${PATHLAB_LARGE_FOLDERS})/" group "${source}")
      string(MAKE_C_IDENTIFIER "in_${group}" group)
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
      if(CMAKE_BUILD_TYPE STREQUAL Release AND source MATCHES "${PATHLAB_TIMED_SOURCES}"
         AND NOT source MATCHES "(_options|automatic).cpp")
        # A file with options of its own is also a unit of its own, with its own room for inlining.
        set_source_files_properties("${source}" PROPERTIES COMPILE_OPTIONS -O3)
      endif()
    endforeach()
  endforeach()
endfunction()
