#include <algorithm>
#include <set>

#include <fmt/format.h>

#include <pathlab/experiments/suite/digest.hpp>
#include <pathlab/experiments/suite/document.hpp>
#include <pathlab/experiments/suite/naming.hpp>
#include <pathlab/generators/text/text_file.hpp>

namespace pathlab::detail {
namespace {

using Scalars = std::map<std::string, const Value*>;

// Structures such as `edges` are left out. A heuristic is its type, with its options below it.
void collect_scalars(const Value& value, const std::string& name, Scalars& scalars) {
  if (!value.text.empty()) scalars[name] = &value;
  for (std::size_t index = 0; index < value.items.size(); ++index) {
    const Value& item = value.items[index];
    const bool is_heuristic = item.kind == Value::map && !item.text.empty();
    if (value.kind == Value::list) {
      if (is_heuristic) collect_scalars(item, fmt::format("{}.{}", name, index + 1), scalars);
    } else if (item.kind != Value::map || is_heuristic || item.key == "queries" ||
               !item.path.empty()) {
      if (item.key != "type" || value.text.empty())
        collect_scalars(item, name + '.' + item.key, scalars);
    }
  }
}

// How an id spells one option. Files and components are known by their names alone.
std::string id_part(const std::string& key, const Value& value) {
  if (!value.path.empty()) return '-' + plain_stem(value.text);
  if (value.kind == Value::map || key == ".algorithm" || key == ".generator")
    return '-' + value.text;
  return fmt::format("-{}-{}", key.substr(key.rfind('.') + 1), value.text);
}

void name_by_differences(const std::vector<SuiteEntry*>& namesakes) {
  std::vector<Scalars> scalars(namesakes.size());
  std::map<std::string, std::set<std::string>> seen;
  std::map<std::string, std::size_t> holders;
  for (std::size_t index = 0; index < namesakes.size(); ++index) {
    collect_scalars(namesakes[index]->options.values(), "", scalars[index]);
    for (const auto& [key, value] : scalars[index]) {
      seen[key].insert(value->text);
      ++holders[key];
    }
  }
  for (std::size_t index = 0; index < namesakes.size(); ++index) {
    std::string id = namesakes[index]->name;
    const bool is_of_a_set = scalars[index].contains(".family");
    for (const auto& [key, value] : scalars[index]) {
      // These follow from the file.
      if ((key == ".family" || key == ".image") && seen[".file"].size() > 1) continue;
      // An option that only some have tells them apart too, unless their types already do.
      const bool top_level = key.rfind('.') == 0;
      if (seen[key].size() == 1 && (!top_level || holders[key] >= namesakes.size())) continue;
      // The files of a set are named by their stems, so namesakes differ in their folders.
      const bool by_folder = is_of_a_set && key == ".file";
      id += namesakes[index]->sweep[key.substr(1)] =
          by_folder ? '-' + value->path.parent_path().filename().string() : id_part(key, *value);
    }
    namesakes[index]->id = file_safe(id);
  }
}

}  // namespace

std::map<std::string, std::string> option_columns(const Options& options,
                                                  const std::string& prefix) {
  Scalars scalars;
  collect_scalars(options.values(), prefix, scalars);
  std::map<std::string, std::string> columns;
  for (const auto& [name, value] : scalars) columns[name] = value->text;
  return columns;
}

std::map<std::string, std::string> sweep_columns(const SuiteEntry& entry,
                                                 const std::string& prefix) {
  std::map<std::string, std::string> columns;
  for (const auto& [option, part] : entry.sweep)
    columns[fmt::format("{}.{}", prefix, option)] = part;
  return columns;
}

std::string structure_digest(const Options& options) {
  Value structures = options.values();
  std::erase_if(structures.items, [](const Value& item) { return item.kind == Value::scalar; });
  return digest(to_json(structures));
}

std::string plain_stem(const std::filesystem::path& file) { return plain_name(file).stem(); }

std::string file_safe(const std::string& name) {
  constexpr std::size_t longest = 150;
  std::string safe;
  for (const char letter : name) {
    const int byte = letter & 0xff;
    const bool continues_character = byte >> 6 == 2;
    if (safe.size() >= longest && !continues_character) break;
    const bool inner_mark = !safe.empty() && (letter == '-' || letter == '.' || letter == '+');
    safe += byte > 127 || std::isalnum(byte) != 0 || inner_mark ? letter : '_';
  }
  return safe.empty() ? "_" : safe;
}

void assign_ids(const std::vector<SuiteEntry*>& entries) {
  const auto content = [](const SuiteEntry& entry) {
    return digest(entry.name + '\n' + to_json(entry.options.values()));
  };
  std::map<std::string, std::vector<SuiteEntry*>> by_name;
  for (SuiteEntry* entry : entries) by_name[entry->name].push_back(entry);
  for (const auto& [name, namesakes] : by_name) name_by_differences(namesakes);

  std::map<std::string, int> uses;
  for (const SuiteEntry* entry : entries) ++uses[entry->id];
  std::set<std::string> taken;
  for (SuiteEntry* entry : entries) {
    const bool plain_and_unique = entry->id == entry->name && by_name[entry->name].size() == 1;
    if (uses[entry->id] > 1 && !plain_and_unique) entry->id += '-' + content(*entry).substr(0, 8);
    if (!taken.insert(entry->id).second) {
      entry->options.values().fail(fmt::format(
          "'{}' is listed twice with the same options; remove one, or give it another name",
          entry->name));
    }
  }
}

}  // namespace pathlab::detail
