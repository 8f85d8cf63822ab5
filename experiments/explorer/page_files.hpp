#pragma once

#include <map>
#include <string_view>

namespace pathlab::detail {

// The text of each file in page/, by its name. cmake/embed_page.cmake writes the definition.
const std::map<std::string_view, std::string_view>& page_files();

}  // namespace pathlab::detail
