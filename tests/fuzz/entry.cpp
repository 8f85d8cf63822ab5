#include <cstdint>

#include <pathlab/tests/fuzz/harness.hpp>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    pathlab::fuzzing::read({reinterpret_cast<const char*>(data), size});
  } catch (const pathlab::InputError& error) {
    pathlab::fuzzing::require(*error.what() != '\0');
  }
  return 0;
}
