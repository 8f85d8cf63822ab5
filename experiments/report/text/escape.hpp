#pragma once

#include <string>
#include <string_view>

// Users' names stay text in every format.
namespace pathlab::detail {

// Control characters become spaces.
std::string on_one_line(std::string_view text);
std::string html_escaped(std::string_view text);
std::string latex_escaped(std::string_view text);
std::string markdown_escaped(std::string_view text);
// Lower-case letters, digits and hyphens.
std::string as_file_name(std::string_view text);

}  // namespace pathlab::detail
