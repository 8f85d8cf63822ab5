find_package(Boost 1.74 REQUIRED COMPONENTS iostreams)
find_package(EXPAT REQUIRED)
find_package(fmt REQUIRED)
find_package(nanoflann REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
# These have no CMake package.
find_library(CGRAPH_LIBRARY cgraph REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)
# Debian's package for this one wants programs that we do not need.
find_library(ZIP_LIBRARY zip REQUIRED)
find_path(CGRAPH_INCLUDE_DIR cgraph.h PATH_SUFFIXES graphviz REQUIRED)
find_path(OSMIUM_INCLUDE_DIR osmium/version.hpp REQUIRED)

add_library(pathlab_generators STATIC)
pathlab_sources(pathlab_generators .)
target_include_directories(pathlab_generators SYSTEM
  PRIVATE "${CGRAPH_INCLUDE_DIR}" "${OSMIUM_INCLUDE_DIR}")
target_link_libraries(pathlab_generators
  PUBLIC pathlab_algorithms
  PRIVATE Boost::iostreams "${CGRAPH_LIBRARY}" "${CSV_LIBRARY}" EXPAT::EXPAT fmt::fmt
          PNG::PNG pugixml::pugixml "${UTF8PROC_LIBRARY}" "${ZIP_LIBRARY}" ZLIB::ZLIB
          "$<BUILD_INTERFACE:nanoflann::nanoflann;nlohmann_json::nlohmann_json>")
