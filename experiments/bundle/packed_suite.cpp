#include <algorithm>

#include <fmt/format.h>

#include <pathlab/experiments/bundle/packed_suite.hpp>
#include <pathlab/experiments/suite/commands.hpp>
#include <pathlab/experiments/suite/digest.hpp>

namespace pathlab::detail {
namespace {

std::string words_of(const Value& value) {
  std::string words = '\n' + value.text;
  for (const Value& item : value.items) words += words_of(item);
  return words;
}

bool lies_within(const std::filesystem::path& file, const std::filesystem::path& folder) {
  const auto relative =
      absolute(file).lexically_normal().lexically_relative(absolute(folder).lexically_normal());
  return *relative.begin() != "..";
}

// A path starts a word, follows the = of a flag, or stands in quotes.
bool starts_path(std::string_view text, std::size_t place) {
  return place == 0 || std::string_view("\n =\"'").find(text[place - 1]) != std::string_view::npos;
}

std::size_t find_path(std::string_view text, std::string_view start, std::size_t from = 0) {
  std::size_t place = text.find(start, from);
  while (place != std::string_view::npos && !starts_path(text, place))
    place = text.find(start, place + 1);
  return place;
}

}  // namespace

PackedSuite::PackedSuite(const Suite& suite, const Surroundings& surroundings)
    : typed_words_(words_of(suite.root)), folders_(surroundings.folders) {
  for (const GraphEntry& graph : suite.graphs) {
    Value options = graph.options.values();
    // A map that only its scenario names is looked for beside that.
    const Value* map = options.find("map");
    if (map != nullptr && !map->path.empty() &&
        map->where.line == options.find("file")->where.line &&
        map->where.column == options.find("file")->where.column) {
      const std::filesystem::path beside = place_of(options.find("file")->text).parent_path();
      add(*map, (beside / map->text).replace_filename(map->path.filename()));
      options.erase("map");
    }
    add_files(options);
  }
  for (const AlgorithmEntry& algorithm : suite.algorithms) add_files(algorithm.options.values());
}

std::string PackedSuite::respelt(std::string text) const {
  for (const auto& [from, to] : moves_) {
    for (std::size_t place = find_path(text, from); place != std::string::npos;
         place = find_path(text, from, place + to.size())) {
      text.replace(place, from.size(), to);
    }
  }
  return text;
}

void PackedSuite::add_files(const Value& value, bool is_for_program) {
  const bool goes_to_program = value.kind != Value::scalar && !value.path.empty();
  for (const Value& item : value.items) {
    // An interpreter is the reviewer's to bring.
    const std::filesystem::path word = item.text;
    const bool is_program = goes_to_program && value.key == "command" && &item == &value.items[0];
    if (is_program && (word.is_absolute() || !word.has_parent_path()) &&
        !program_on_path(word.filename(), value.path).empty()) {
      if (word.is_absolute()) moves_[word] = word.filename();
      continue;
    }
    add_files(item, is_for_program || goes_to_program);
  }
  if (value.kind != Value::scalar || value.path.empty()) return;
  const bool is_flag = is_for_program && !value.path.string().ends_with(value.text);
  add(value, place_of(value.text.substr(is_flag ? value.text.find('=') + 1 : 0)));
}

void PackedSuite::add(const Value& file, const std::filesystem::path& place) {
  const auto [known, is_new] = inputs_.try_emplace(place.lexically_normal());
  Input& input = known->second;
  if (is_new) {
    input = {absolute(file.path), file_digest(file.path),
             lies_within(file.path, folders_.at(1)) && !exists(folders_.at(0) / file.text)};
  }
  if (!lies_within(place, ".") ||
      (!equivalent(input.file, file.path) && input.checksum != file_digest(file.path))) {
    file.fail(
        fmt::format("'{}' has no place of its own in a bundle; name it by a path below the "
                    "suite's folder, and run the suite again",
                    file.path.string()));
  }
}

std::filesystem::path PackedSuite::place_of(const std::filesystem::path& typed) {
  if (typed.is_relative() && lies_within(typed, ".")) return typed;
  // The suite may hold a pattern, and so only the start of this path.
  std::filesystem::path folder = typed.parent_path();
  while (folder.has_relative_path() &&
         find_path(typed_words_, (folder / "").string()) == std::string::npos) {
    folder = folder.parent_path();
  }
  const std::string moved = fmt::format("elsewhere/{}/", moves_.size() + 1);
  return moves_.try_emplace(folder / "", moved).first->second / typed.lexically_relative(folder);
}

}  // namespace pathlab::detail
