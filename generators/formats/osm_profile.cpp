#include <algorithm>
#include <map>

#include <pathlab/generators/formats/osm_profile.hpp>
#include <pathlab/generators/text/decimal.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

using Tags = std::function<std::string_view(const char*)>;
using Speeds = std::map<std::string_view, double>;

constexpr double walking_speed = 5;

// By `highway`, for roads without a speed limit that we can read.
const Speeds usual_speeds{{"motorway", 110},     {"motorway_link", 60},  {"trunk", 90},
                          {"trunk_link", 50},    {"primary", 70},        {"primary_link", 40},
                          {"secondary", 60},     {"secondary_link", 40}, {"tertiary", 50},
                          {"tertiary_link", 30}, {"unclassified", 40},   {"residential", 30},
                          {"living_street", 10}, {"service", 15},        {"road", 30}};

// These differ by country; the values are the commonest in Europe.
const Speeds named_limits{{"none", 130},          {"motorway", 120}, {"trunk", 100},
                          {"rural", 90},          {"urban", 50},     {"living_street", 10},
                          {"walk", walking_speed}};

bool is_one_of(std::string_view value, std::initializer_list<std::string_view> choices) {
  return std::ranges::count(choices, value) > 0;
}

// The first of `keys` that is set decides, so they go from particular to general.
bool is_closed(const Tags& tag, std::initializer_list<const char*> keys) {
  for (const char* key : keys) {
    const std::string_view value = tag(key);
    if (value.empty()) continue;
    return is_one_of(value.substr(0, value.find(';')),
                     {"no", "private", "agricultural", "forestry", "emergency", "military", "psv",
                      "bus", "delivery", "permit"});
  }
  return false;
}

Passage car_passage(const Tags& tag) {
  const auto usual = usual_speeds.find(tag("highway"));
  const std::string_view oneway = tag("oneway");
  if (usual == usual_speeds.end() || tag("area") == "yes" || oneway == "reversible" ||
      is_closed(tag, {"motorcar", "motor_vehicle", "vehicle", "access"})) {
    return {};
  }
  const double speed = parse_speed_limit(tag("maxspeed")).value_or(usual->second);
  Passage passage{parse_speed_limit(tag("maxspeed:forward")).value_or(speed),
                  parse_speed_limit(tag("maxspeed:backward")).value_or(speed)};
  const bool implied =
      tag("highway") == "motorway" || is_one_of(tag("junction"), {"roundabout", "circular"});
  if (is_one_of(oneway, {"-1", "reverse"})) {
    passage.forward = 0;
  } else if (is_one_of(oneway, {"yes", "true", "1"}) ||
             (implied && !is_one_of(oneway, {"no", "false", "0"}))) {
    passage.backward = 0;
  }
  return passage;
}

Passage foot_passage(const Tags& tag) {
  const std::string_view highway = tag("highway");
  const bool path = is_one_of(highway, {"footway", "path", "pedestrian", "steps", "track",
                                        "cycleway", "bridleway", "corridor", "platform"});
  const bool fast = highway.starts_with("motorway") || tag("motorroad") == "yes";
  const bool invited = is_one_of(tag("foot"), {"yes", "designated", "permissive"});
  const bool road = usual_speeds.contains(highway) && (!fast || invited);
  if ((!path && !road) || is_closed(tag, {"foot", "access"})) return {};
  return {walking_speed, walking_speed};
}

}  // namespace

Passage passage_for(Profile profile, const Tags& tag) {
  return profile == Profile::car ? car_passage(tag) : foot_passage(tag);
}

std::optional<double> parse_speed_limit(std::string_view text) {
  text = text.substr(0, text.find(';'));
  text = trimmed(text.substr(text.rfind(':') + 1));  // without a country's code
  if (const auto named = named_limits.find(text); named != named_limits.end()) return named->second;
  if (text.starts_with("zone")) text.remove_prefix(4);
  const std::size_t end = std::min(text.size(), text.find_first_not_of("0123456789."));
  const auto number = parse_decimal(text.substr(0, end));
  if (!number || number->value() < 1 || number->value() > 400) return std::nullopt;
  const std::string_view unit = trimmed(text.substr(end));
  if (unit == "mph") return number->value() * 1.609344;
  if (is_one_of(unit, {"", "km/h", "kmh", "kph"})) return number->value();
  return std::nullopt;
}

}  // namespace pathlab::detail
