#include <algorithm>

#include <pathlab/experiments/suite/input_options.hpp>
#include <pathlab/experiments/suite/validate.hpp>

namespace pathlab::detail {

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

Option decimal_option() {
  return {.name = "decimal",
          .type = Option::choice,
          .summary = "the decimal mark; by default detected",
          .choices = {"point", "comma"}};
}

TableOptions table_options_in(const Options& options, const std::vector<std::string>& roles) {
  const std::map<std::string, char> marks{{"comma", ','}, {"semicolon", ';'}, {"tab", '\t'},
                                          {"pipe", '|'},  {"space", ' '},     {"point", '.'}};
  TableOptions table;
  if (options.has("separator")) table.separator = marks.at(options.text("separator"));
  if (options.has("decimal")) table.decimal = marks.at(options.text("decimal"));
  table.counts = options.has("header") && options.text("header") == "counts";
  if (options.has("header") && !table.counts) table.header = options.flag("header");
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
