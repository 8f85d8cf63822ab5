# Headers are spelled <pathlab/...> in the checkout as they are once installed.
set(PATHLAB_INCLUDE_DIR "${PROJECT_BINARY_DIR}/include")
file(MAKE_DIRECTORY "${PATHLAB_INCLUDE_DIR}/pathlab")
foreach(folder algorithms generators experiments tests)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${PATHLAB_INCLUDE_DIR}/pathlab/${folder}"
       SYMBOLIC)
endforeach()

# Gives `target` the project's warnings, and every source file below each of the folders.
function(pathlab_sources target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers
                         $<$<BOOL:${PATHLAB_WERROR}>:-Werror>)
  # GCC 12 sees overlapping copies in every "literal" + std::string (its bug 105329).
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
  # The lint and sanitizer presets compile a folder as one unit, to parse its headers once.
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC then takes each source for a header, where anonymous namespaces would be a slip.
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
  endif()
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp")
    target_sources(${target} PRIVATE ${sources})
    foreach(source IN LISTS sources)
      cmake_path(GET source PARENT_PATH parent)
      cmake_path(GET parent FILENAME group)
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
    endforeach()
  endforeach()
endfunction()
