find_package(Boost 1.74 REQUIRED)
find_package(benchmark REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)

add_library(pathlab_harness STATIC)
add_library(pathlab::harness ALIAS pathlab_harness)
pathlab_sources(pathlab_harness suite components verify store report runner explorer cli)
target_link_libraries(pathlab_harness
  PUBLIC pathlab_algorithms
  PRIVATE pathlab_generators benchmark::benchmark Boost::headers CLI11::CLI11 fmt::fmt
          nlohmann_json::nlohmann_json OpenSSL::Crypto SQLiteCpp yaml-cpp ZLIB::ZLIB)
