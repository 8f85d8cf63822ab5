#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <pathlab/experiments/plugin/registry.hpp>
#include <pathlab/experiments/suite/commands.hpp>
#include <pathlab/experiments/suite/file_patterns.hpp>
#include <pathlab/experiments/suite/sizes.hpp>
#include <pathlab/experiments/suite/validate.hpp>
#include <pathlab/generators/text/decimal.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

using Alternatives = std::vector<Value>;

std::size_t edit_distance(const std::string& first, const std::string& second) {
  std::vector<std::size_t> row(second.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : first) {
    std::size_t diagonal = row[0]++;
    for (std::size_t index = 1; index < row.size(); ++index) {
      const std::size_t replaced = diagonal + (letter == second[index - 1] ? 0 : 1);
      diagonal = row[index];
      row[index] = std::min({replaced, row[index] + 1, row[index - 1] + 1});
    }
  }
  return row.back();
}

void check_sweep_size(std::size_t size, const Value& value) {
  if (size <= sweep_limit) return;
  value.fail(
      fmt::format("this sweep gives more than {} configurations; split the suite", sweep_limit));
}

// 100000 for 100,000. Any other text stays as it is.
std::string ungrouped(const std::string& text) {
  std::string digits = text;
  std::erase(digits, ',');
  return parse_count(digits) && !text.starts_with('0') && grouped(digits) == text ? digits : text;
}

std::string checked_number(const Value& value, const Option& option) {
  const bool whole = option.type == Option::integer;
  // Only in a count: a weight of 1,500 may mean one and a half.
  auto number = parse_decimal(whole ? ungrouped(value.text) : value.text);
  if (number) number = number->meant();
  if (!number || (whole && number->exponent < 0) || number->value() < option.least ||
      number->value() > option.most) {
    // The default maximum is worth naming only to someone who has passed it.
    const bool open_ended =
        option.most == Option{}.most && (!number || number->value() <= option.most);
    value.fail(fmt::format("'{}' must be a {} from {} {}{}{}, not '{}'", option.name,
                           whole ? "whole number" : "number", option.least,
                           open_ended ? "up" : fmt::format("to {}", option.most),
                           option.choices.empty() ? "" : ", or ", fmt::join(option.choices, ", "),
                           value.text));
  }
  return number->text();
}

std::string checked_size(const Value& value, const Option& option) {
  const auto bytes = parse_size(value.text);
  const auto amount = static_cast<double>(bytes.value_or(0));
  if (!bytes || amount < option.least || amount > option.most) {
    value.fail(
        fmt::format("'{}' must be a size such as 2GB or 512MiB, from {} to {} bytes{}{}, not '{}'",
                    option.name, option.least, option.most, option.choices.empty() ? "" : ", or ",
                    fmt::join(option.choices, ", "), value.text));
  }
  return std::to_string(*bytes);
}

// The scalar in its one canonical spelling, so that 1e3 and 1000 key the same rows.
std::string checked_text(const Value& value, const Option& option) {
  if (option.type == Option::text) return value.text;
  std::string word = lowered(value.text);
  if (std::ranges::count(option.choices, value.text) != 0) return value.text;
  if (std::ranges::count(option.choices, word) != 0) return word;
  if (option.type == Option::choice) {
    value.fail(unknown_name(option.name, value.text, option.choices));
  }
  if (option.type == Option::size) return checked_size(value, option);
  if (option.type != Option::flag) return checked_number(value, option);
  if (const std::optional<bool> flag = as_flag(word)) return *flag ? "true" : "false";
  value.fail(fmt::format("'{}' must be true or false{}{}, not '{}'", option.name,
                         option.choices.empty() ? "" : ", or ", fmt::join(option.choices, ", "),
                         value.text));
}

Alternatives heuristic_alternatives(const Value& value, const Surroundings& surroundings) {
  Value entry{.where = value.where};
  if (value.kind == Value::map) {
    entry = value;
  } else {
    entry.set("type", value);
  }
  const Value* types = entry.find("type");
  if (types == nullptr) value.fail("a heuristic needs 'type', as in {type: landmarks, count: 8}");
  Alternatives result;
  for (const Value& type : one_or_many(*types)) {
    const auto& descriptor = find_named(surroundings.registry->heuristics, type, "heuristic");
    std::vector<Option> declared{{.name = "type"}};
    declared.insert(declared.end(), descriptor.options.begin(), descriptor.options.end());
    declared.push_back(depends_option());
    Value one = entry;
    one.set("type", Value::of(descriptor.name, type.where));
    for (const Options& options : sweep_options(one, declared, surroundings)) {
      result.emplace_back(options.values()).text = descriptor.name;
    }
    check_sweep_size(result.size(), value);
  }
  if (result.empty()) value.fail("'type' is an empty list; name a heuristic");
  return result;
}

// Every way to extend one of `partial` by one of `choices`.
void multiply(Alternatives& partial, const Alternatives& choices, const std::string& key) {
  check_sweep_size(partial.size() * choices.size(), choices.front());
  Alternatives extended;
  for (const Value& start : partial) {
    for (const Value& choice : choices) {
      extended.emplace_back(start).items.emplace_back(choice).key = key;
    }
  }
  partial = std::move(extended);
}

Alternatives settings_alternatives(const Value& value, const Surroundings& surroundings) {
  if (value.kind != Value::map)
    value.fail(fmt::format("'{}' must be a map, as in {{beam: 10}}", value.key));
  Alternatives maps{
      {.kind = Value::map, .where = value.where, .path = command_folder(value, surroundings)}};
  for (const Value& setting : value.items) {
    Alternatives choices = one_or_many(setting);
    if (choices.empty()) setting.fail(fmt::format("'{}' is an empty list", setting.key));
    for (Value& choice : choices) choice = checked_setting(choice, surroundings);
    multiply(maps, choices, setting.key);
  }
  return maps;
}

Alternatives alternatives(const Value& value, const Option& option,
                          const Surroundings& surroundings) {
  if (value.kind == Value::empty) value.fail(fmt::format("'{}' has no value", option.name));
  if (option.type == Option::structure) return {value};
  if (option.type == Option::command) return {checked_command(value, surroundings)};
  if (option.type == Option::files) return {checked_depends(value, surroundings)};
  if (option.type == Option::settings) return settings_alternatives(value, surroundings);
  if (option.type == Option::heuristics) {
    if (value.kind != Value::list || value.items.empty()) {
      value.fail(fmt::format("'{}' must be a list of heuristics", option.name));
    }
    Alternatives lists{{.kind = Value::list, .where = value.where}};
    for (const Value& item : value.items) {
      multiply(lists, heuristic_alternatives(item, surroundings), "");
    }
    return lists;
  }
  if (value.kind == Value::list) {
    if (value.items.empty()) value.fail(fmt::format("'{}' is an empty list", option.name));
    Alternatives all;
    for (const Value& item : value.items) {
      std::ranges::move(alternatives(item, option, surroundings), std::back_inserter(all));
      check_sweep_size(all.size(), value);
    }
    return all;
  }
  if (option.type == Option::heuristic) return heuristic_alternatives(value, surroundings);
  if (value.kind == Value::map) {
    value.fail(fmt::format("'{}' takes one value or a list to sweep, not a map", option.name));
  }
  if (option.type == Option::file) return find_files(value, surroundings);
  return {Value::of(checked_text(value, option), value.where)};
}

}  // namespace

std::vector<Value> one_or_many(const Value& value) {
  return value.kind == Value::list ? value.items : std::vector{value};
}

std::optional<bool> as_flag(const std::string& text) {
  const std::string word = lowered(text);
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  return std::nullopt;
}

std::string unknown_name(std::string_view what, const std::string& typed,
                         const std::vector<std::string>& known) {
  const std::string word = lowered(typed.substr(0, 100));
  const auto distance = [&](const std::string& name) { return edit_distance(word, name); };
  const auto nearest = std::ranges::min_element(known, {}, distance);
  if (nearest != known.end() && distance(*nearest) <= std::max<std::size_t>(2, word.size() / 3)) {
    return fmt::format("unknown {} '{}'; did you mean '{}'?", what, typed, *nearest);
  }
  return fmt::format("unknown {} '{}'; the choices are {}", what, typed, fmt::join(known, ", "));
}

std::vector<Options> sweep_options(const Value& entry, std::span<const Option> declared,
                                   const Surroundings& surroundings) {
  std::vector<std::string> names;
  for (const Option& option : declared) names.push_back(option.name);
  if (entry.kind != Value::map) {
    entry.fail(fmt::format("expected a map here, with keys from {}", fmt::join(names, ", ")));
  }
  for (const Value& item : entry.items) {
    if (item.key != "description" && std::ranges::count(names, item.key) == 0) {
      item.fail(unknown_name("key", item.key, names));
    }
  }
  Alternatives maps{{.kind = Value::map, .where = entry.where}};
  for (const Option& option : declared) {
    const Value fallback = Value::of(option.fallback, entry.where);
    const Value* given = entry.find(option.name);
    if (given == nullptr && option.required) {
      entry.fail(fmt::format("this entry needs '{}': {}", option.name, option.summary));
    }
    if (given == nullptr && option.fallback.empty()) continue;
    const Value& value = given != nullptr ? *given : fallback;
    const Alternatives choices = alternatives(value, option, surroundings);
    if (option.never_swept && choices.size() > 1)
      value.fail(fmt::format("'{}' takes one value, and cannot be swept", option.name));
    multiply(maps, choices, option.name);
  }
  return {std::make_move_iterator(maps.begin()), std::make_move_iterator(maps.end())};
}

Options single_options(const Value& entry, std::span<const Option> declared,
                       const Surroundings& surroundings) {
  std::vector<Options> all = sweep_options(entry, declared, surroundings);
  if (all.size() > 1) {
    const auto swept = std::ranges::find_if(entry.items, [&](const Value& item) {
      return all[0].has(item.key) && all[0].text(item.key) != all[1].text(item.key);
    });
    (swept != entry.items.end() ? *swept : entry).fail("this takes one value, and cannot be swept");
  }
  return std::move(all.front());
}

}  // namespace pathlab::detail
