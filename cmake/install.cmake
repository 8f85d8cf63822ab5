# What `cmake --install` and the Debian package hold.
include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/pathlab")
set(header_folder "${CMAKE_INSTALL_INCLUDEDIR}/pathlab")

# The two halves are exported apart, so that the first can be used without the second's libraries.
set_target_properties(pathlab_algorithms PROPERTIES EXPORT_NAME algorithms)
install(TARGETS pathlab_algorithms EXPORT pathlab-algorithms)
install(EXPORT pathlab-algorithms NAMESPACE pathlab:: DESTINATION "${package_folder}")
install(DIRECTORY algorithms DESTINATION "${header_folder}" FILES_MATCHING PATTERN "*.hpp")
write_basic_package_version_file(pathlab-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/pathlab-config.cmake "${PROJECT_BINARY_DIR}/pathlab-config-version.cmake"
        DESTINATION "${package_folder}")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}" RENAME copyright)
if(NOT PATHLAB_HARNESS)
  return()
endif()

set_target_properties(pathlab_generators PROPERTIES EXPORT_NAME detail_generators)
set_target_properties(pathlab_harness PROPERTIES EXPORT_NAME harness)
install(TARGETS pathlab_generators pathlab_harness EXPORT pathlab-harness)
install(EXPORT pathlab-harness NAMESPACE pathlab:: DESTINATION "${package_folder}")
# All headers, so that the public ones may include any other. docs/extending.md says which are public.
install(DIRECTORY experiments generators DESTINATION "${header_folder}" FILES_MATCHING PATTERN "*.hpp"
        REGEX "/experiments/(suites|explorer/page)$" EXCLUDE)

# This component is also what the Python wheel holds. The program looks for the suites at
# ../share/pathlab/suites, and for libraries outside the system's folders where they were found.
set_target_properties(pathlab PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS pathlab COMPONENT program)
install(DIRECTORY experiments/suites DESTINATION share/pathlab COMPONENT program)
install(DIRECTORY docs examples DESTINATION "${CMAKE_INSTALL_DOCDIR}" PATTERN build EXCLUDE
        PATTERN results EXCLUDE PATTERN __pycache__ EXCLUDE)
# Where Debian's Python looks under /usr, whatever its version.
install(DIRECTORY python/pathlab DESTINATION lib/python3/dist-packages PATTERN __pycache__ EXCLUDE
        PATTERN _built EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The pathlab authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Runs shortest-path experiments from a YAML file, checks every answer against
Boost.Graph, and writes tables and figures. Includes the C++ libraries.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "gnuplot-nox | gnuplot")
# What pathlab::harness links, and what the Python package imports.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "libpng-dev, libbenchmark-dev, libboost-iostreams-dev, libcpp-httplib-dev, libcsv-dev, libexpat1-dev, \
libfmt-dev, libpugixml-dev, libsqlitecpp-dev, libssl-dev, libutf8proc-dev, libyaml-cpp-dev, \
libgraphviz-dev, libzip-dev, zlib1g-dev, python3-cloudpickle, python3-networkx, python3-pandas")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS slurm-client)
include(CPack)
