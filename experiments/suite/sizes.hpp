#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace pathlab::detail {

// Reads an amount of memory, in any letter case, and rounds it down to whole bytes. As in GNU's
// tools, kB, MB, GB and TB are powers of 1000, while K or KiB and so on are powers of 1024.
std::optional<std::int64_t> parse_size(std::string_view text);

}  // namespace pathlab::detail
