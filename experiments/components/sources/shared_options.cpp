#include <algorithm>

#include <pathlab/experiments/components/sources/shared_options.hpp>
#include <pathlab/experiments/suite/validate.hpp>

namespace pathlab::detail {

std::vector<Option> with_grid_rules(std::vector<Option> options) {
  options.push_back({.name = "moves",
                     .type = Option::choice,
                     .summary = "neighbours of a cell; no move cuts a corner",
                     .fallback = "8",
                     .choices = {"4", "8"}});
  options.push_back({.name = "diagonal",
                     .type = Option::number,
                     .summary = "cost of a diagonal move",
                     .fallback = "sqrt2",
                     .least = 1,
                     .most = 2,
                     .choices = {"sqrt2"}});
  return options;
}

GridRules grid_rules_in(const Options& options) {
  GridRules rules{.moves = static_cast<int>(options.integer("moves"))};
  if (options.text("diagonal") != "sqrt2") rules.diagonal = options.fraction("diagonal");
  return rules;
}

Option directed_option() {
  return {.name = "directed",
          .type = Option::flag,
          .summary = "whether an edge leads one way only",
          .fallback = "false"};
}

Option geometry_option(const std::string& fallback) {
  return {.name = "geometry",
          .type = Option::choice,
          .summary = "what the coordinates are; by default " + fallback,
          .choices = {"plane", "geographic"}};
}

std::optional<Geometry> geometry_in(const Options& options) {
  if (!options.has("geometry")) return std::nullopt;
  return options.text("geometry") == "plane" ? Geometry::plane : Geometry::geographic;
}

Option metric_option() {
  return {.name = "metric",
          .type = Option::choice,
          .summary = "what an arc costs: metres or seconds",
          .fallback = "distance",
          .choices = {"distance", "time"}};
}

RoadMetric metric_in(const Options& options) {
  return options.text("metric") == "time" ? RoadMetric::time : RoadMetric::distance;
}

std::vector<Option> with_table_options(std::vector<Option> options,
                                       const std::vector<std::string>& roles) {
  std::string summary = "the heading, or number from 1, of any of";
  for (const std::string& role : roles) summary += (role == roles.front() ? " " : ", ") + role;
  options.push_back({.name = "columns", .type = Option::structure, .summary = summary});
  options.push_back({.name = "header",
                     .type = Option::flag,
                     .summary = "whether the table has headings; by default detected"});
  options.push_back({.name = "separator",
                     .type = Option::choice,
                     .summary = "what stands between cells; by default detected",
                     .choices = {"comma", "semicolon", "tab", "pipe", "space"}});
  return options;
}

TableOptions table_options_in(const Options& options, const std::vector<std::string>& roles) {
  const std::map<std::string, char> marks{{"comma", ','}, {"semicolon", ';'}, {"tab", '\t'},
                                          {"pipe", '|'},  {"space", ' '},     {"point", '.'}};
  TableOptions table;
  if (options.has("separator")) table.separator = marks.at(options.text("separator"));
  if (options.has("decimal")) table.decimal = marks.at(options.text("decimal"));
  if (options.has("header")) table.header = options.flag("header");
  if (!options.has("columns")) return table;
  const Value& columns = options.value("columns");
  if (columns.kind != Value::map) columns.fail("'columns' is a map such as {source: a, target: 2}");
  for (const Value& column : columns.items) {
    if (column.key == "description") continue;
    if (std::ranges::count(roles, column.key) == 0)
      column.fail(unknown_name("key", column.key, roles));
    if (column.text.empty()) column.fail("a column is one heading, or one number from 1");
    table.columns[column.key] = column.text;
  }
  return table;
}

std::string node_in(const Value& value) {
  const auto is_word = [](const Value& item) {
    return item.kind == Value::scalar && !item.text.empty();
  };
  if (is_word(value)) return value.text;
  if (value.kind == Value::list && value.items.size() == 2 && is_word(value.items[0]) &&
      is_word(value.items[1])) {
    return value.items[0].text + "," + value.items[1].text;
  }
  value.fail("a node is a name, or a cell [x, y]; put a name such as null in quotes");
}

}  // namespace pathlab::detail
