#pragma once

#include <filesystem>
#include <string>

namespace pathlab::detail {

// The .npy file of this name within a .npz file, or the only one if the name is empty. Refuses one
// past whole_file_limit.
std::string unpack_array(const std::filesystem::path& file, const std::string& name);

}  // namespace pathlab::detail
