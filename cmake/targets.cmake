# Headers are spelled <pathlab/...> in the checkout as they are once installed.
set(PATHLAB_INCLUDE_DIR "${PROJECT_BINARY_DIR}/include")
file(MAKE_DIRECTORY "${PATHLAB_INCLUDE_DIR}/pathlab")
foreach(folder algorithms generators experiments tests)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${PATHLAB_INCLUDE_DIR}/pathlab/${folder}"
       SYMBOLIC)
endforeach()

# Each of these folders is compiled as one unit, and all others of a target share one more.
set(PATHLAB_LARGE_FOLDERS "cli|components|explorer|external|formats|maps|report|store|suite")

# Gives `target` the project's warnings, and the given files, or all below the given folders that no
# other target has taken. A release build compiles them at -O1, and spends its time on
# the target pathlab_timed.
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
    set(sources "${folder}")
    if(NOT folder MATCHES "[.]cpp$")
      file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
           "${folder}/*.cpp")
    endif()
    foreach(source IN LISTS sources)
      get_source_file_property(taken "${source}" UNITY_GROUP)
      if(taken)
        continue()
      endif()
      target_sources(${target} PRIVATE "${source}")
      string(REGEX MATCH "^(${PATHLAB_LARGE_FOLDERS})/" group "${source}")
      string(MAKE_C_IDENTIFIER "in_${group}" group)
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
    endforeach()
  endforeach()
endfunction()
