#include <fmt/format.h>

#include <pathlab/experiments/suite/entries.hpp>

namespace pathlab::detail {

std::vector<Option> joined(std::vector<Option> first, const std::vector<Option>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::vector<Value> entries_of(const Value& list) {
  if (list.kind == Value::list && list.items.empty())
    list.fail(fmt::format("'{}' is empty; add an entry", list.key));
  return one_or_many(list);
}

std::vector<Value> choices_of(const Value& value) {
  std::vector<Value> choices = entries_of(value);
  for (const Value& choice : choices) {
    if (choice.kind != Value::scalar) choice.fail(fmt::format("'{}' must be a name", value.key));
  }
  return choices;
}

SuiteEntry named(const Options& options, const std::string& fallback) {
  Value values = options.values();
  values.erase("name");
  return {options.has("name") ? options.text("name") : fallback, "", Options(std::move(values))};
}

void check_entry_count(std::size_t count, const Value& entry) {
  if (count <= sweep_limit) return;
  entry.fail(fmt::format("the suite has more than {} configurations by this entry; split it",
                         sweep_limit));
}

}  // namespace pathlab::detail
