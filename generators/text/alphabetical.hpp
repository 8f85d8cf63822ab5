#pragma once

#include <string>

namespace pathlab::detail {

// Keys sort as people sort names: letter case and accents do not count, and digits count as
// numbers, so that n2 comes before N10. Names that are equal in that way sort by their bytes.
std::string alphabetical_key(const std::string& name);

}  // namespace pathlab::detail
