#include <algorithm>
#include <map>
#include <string>
#include <vector>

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

// The values in a list such as "delivery; destination".
std::vector<std::string_view> tag_values(std::string_view text) {
  std::vector<std::string_view> values;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find(';', start), text.size());
    const std::string_view value = trimmed(text.substr(start, end - start));
    if (!value.empty()) values.push_back(value);
    start = end + 1;
  }
  return values;
}

bool shuts_out_the_public(std::string_view access) {
  return is_one_of(access, {"no", "private", "agricultural", "forestry", "emergency", "military",
                            "psv", "bus", "delivery", "permit", "use_sidepath"});
}

// The first of `modes` that is tagged decides, so they go from particular to general. For one
// mode, a tag for this direction comes before one for both. A list admits all whom it names.
bool is_closed(const Tags& tag, std::initializer_list<const char*> modes, const char* direction) {
  for (const std::string mode : modes) {
    for (const std::string& key : {mode + ":" + direction, mode}) {
      const std::vector<std::string_view> values = tag_values(tag(key.c_str()));
      if (!values.empty()) return std::ranges::all_of(values, shuts_out_the_public);
    }
  }
  return false;
}

// `passage` less the directions that access tags or the value of `oneway` close.
Passage restricted(Passage passage, const Tags& tag, std::initializer_list<const char*> modes,
                   std::string_view oneway) {
  if (is_one_of(oneway, {"-1", "reverse"}) || is_closed(tag, modes, "forward")) passage.forward = 0;
  if (is_one_of(oneway, {"yes", "true", "1"}) || is_closed(tag, modes, "backward"))
    passage.backward = 0;
  return passage;
}

std::string_view oneway_for_cars(const Tags& tag) {
  for (const char* key : {"oneway:motorcar", "oneway:motor_vehicle", "oneway:vehicle", "oneway"}) {
    if (is_one_of(tag(key), {"yes", "true", "1", "no", "false", "0", "-1", "reverse", "reversible",
                             "alternating"}))
      return tag(key);
  }
  const bool implied =
      tag("highway") == "motorway" || is_one_of(tag("junction"), {"roundabout", "circular"});
  return implied ? "yes" : "no";
}

Passage car_passage(const Tags& tag) {
  const auto usual = usual_speeds.find(tag("highway"));
  if (usual == usual_speeds.end() || tag("area") == "yes") return {};
  const std::string_view oneway = oneway_for_cars(tag);
  if (oneway == "reversible") return {};
  const double speed = parse_speed_limit(tag("maxspeed")).value_or(usual->second);
  return restricted({parse_speed_limit(tag("maxspeed:forward")).value_or(speed),
                     parse_speed_limit(tag("maxspeed:backward")).value_or(speed)},
                    tag, {"motorcar", "motor_vehicle", "vehicle", "access"}, oneway);
}

Passage foot_passage(const Tags& tag) {
  const std::string_view highway = tag("highway");
  const bool path = is_one_of(highway, {"footway", "path", "pedestrian", "steps", "track",
                                        "cycleway", "bridleway", "corridor", "platform"});
  const bool fast = highway.starts_with("motorway") || tag("motorroad") == "yes";
  const bool invited = is_one_of(tag("foot"), {"yes", "designated", "permissive"});
  const bool road = usual_speeds.contains(highway) && (!fast || invited);
  if (!path && !road) return {};
  // A plain `oneway` is for vehicles.
  return restricted({walking_speed, walking_speed}, tag, {"foot", "access"}, tag("oneway:foot"));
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
