#pragma once

#include <functional>
#include <optional>
#include <string_view>

// What OpenStreetMap's tags mean for a car or a walker.
namespace pathlab::detail {

enum class Profile { car, foot };

// Speeds in km/h along and against the order of a way's nodes; 0 where it may not be used.
struct Passage {
  double forward = 0;
  double backward = 0;

  bool operator==(const Passage&) const = default;
};

// `tag` gives the value under a key, or "".
Passage passage_for(Profile profile, const std::function<std::string_view(const char*)>& tag);

// In km/h, from a value such as 50, "30 mph", "none" or "DE:urban".
std::optional<double> parse_speed_limit(std::string_view text);

}  // namespace pathlab::detail
