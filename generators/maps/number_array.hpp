#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace pathlab::detail {

// One of NumPy's arrays of truth values, whole numbers or floats, kept in its own type.
struct NumberArray {
  std::vector<std::size_t> shape;
  char kind = 'u';  // NumPy's letter: b, i, u or f
  std::size_t item_bytes = 1;
  std::string bytes;  // little-endian, with the last axis changing fastest

  std::size_t size() const { return bytes.size() / item_bytes; }
  double operator[](std::size_t index) const;
  // As Python prints it: "(100, 32, 32)".
  std::string shape_text() const;
  // The content of a .npy file.
  std::string saved() const;
};

// A .npy file, or one array of a .npz file. `name` may be empty if there is only one. An array
// that would unpack past whole_file_limit is refused before it is unpacked.
NumberArray read_array(const std::filesystem::path& file, const std::string& name);

}  // namespace pathlab::detail
