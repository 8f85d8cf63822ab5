#pragma once

#include <chrono>
#include <cstdint>

namespace pathlab::detail {

// The nanoseconds that `action` takes.
std::int64_t time_ns(const auto& action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  return std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count();
}

}  // namespace pathlab::detail
