#pragma once

#include <string>

// What a reviewer finds at the top of a bundle.
namespace pathlab::detail {

std::string bundle_readme(const std::string& suite_file, bool runs_commands,
                          const std::string& data_source);
std::string rerun_script(const std::string& suite_file);

}  // namespace pathlab::detail
