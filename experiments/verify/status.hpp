#pragma once

#include <string_view>

namespace pathlab::detail {

enum class Status { optimal, suboptimal, unreachable, invalid, limit, wrong };
inline constexpr Status all_statuses[] = {Status::optimal, Status::suboptimal, Status::unreachable,
                                          Status::invalid, Status::limit,      Status::wrong};

inline std::string_view status_name(Status status) {
  constexpr std::string_view names[] = {"optimal", "suboptimal", "unreachable",
                                        "invalid", "limit",      "wrong"};
  return names[static_cast<int>(status)];
}

}  // namespace pathlab::detail
