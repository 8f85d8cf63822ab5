#include <algorithm>

#include <fmt/format.h>

#include <pathlab/experiments/bundle/packed_suite.hpp>
#include <pathlab/experiments/bundle/path_words.hpp>
#include <pathlab/experiments/suite/commands.hpp>
#include <pathlab/experiments/suite/digest.hpp>
#include <pathlab/experiments/suite/file_patterns.hpp>

namespace pathlab::detail {
namespace {

std::string words_of(const Value& value) {
  std::string words = '\n' + value.text;
  for (const Value& item : value.items) words += words_of(item);
  return words;
}

std::filesystem::path in_full(const std::filesystem::path& path) {
  return absolute(path).lexically_normal();
}

bool lies_within(const std::filesystem::path& file, const std::filesystem::path& folder) {
  return *in_full(file).lexically_relative(in_full(folder)).begin() != "..";
}

// A file such as .env or .ssh/id_rsa may hold a secret. So it is packed only if its hidden
// name is typed, and not just for lying in a folder that is.
bool is_hidden_and_unnamed(const std::filesystem::path& file, const std::string& listed_words) {
  return std::ranges::any_of(file, [&](const std::string& part) {
    return part.starts_with('.') && part != "." && part != ".." &&
           listed_words.find('/' + part + '/') == std::string::npos;
  });
}

std::size_t find_path(std::string_view text, std::string_view start, std::size_t from = 0) {
  std::size_t place = text.find(start, from);
  while (place != std::string_view::npos && !starts_path(text, place))
    place = text.find(start, place + 1);
  return place;
}

}  // namespace

PackedSuite::PackedSuite(const Suite& suite, const Surroundings& surroundings, const Value& added)
    : typed_words_(words_of(suite.root)), folders_(surroundings.folders) {
  const std::filesystem::path home = in_full(folders_.at(0)) / "";
  if (home.has_relative_path()) {
    moves_[home] = "./";
    whole_folders_.insert(home);
  }
  keep_folders_whole(suite.root, false);
  keep_folders_whole(added, true);
  for (const GraphEntry& graph : suite.graphs) {
    Value options = graph.options.values();
    // A file that only another names, as a scenario does its map, is looked for beside that.
    for (const char* key : {"map", "image"}) {
      const Value* part = options.find(key);
      const Value* file = options.find("file");
      if (part == nullptr || part->path.empty() || file == nullptr ||
          part->where.line != file->where.line || part->where.column != file->where.column) {
        continue;
      }
      const std::filesystem::path beside = place_of(file->text, Claim::read).parent_path();
      add(*part, (beside / part->text).replace_filename(part->path.filename()), Claim::read);
      options.erase(key);
    }
    add_files(options, Claim::read);
  }
  for (const AlgorithmEntry& algorithm : suite.algorithms)
    add_files(algorithm.options.values(), Claim::read);
  add_files(checked_depends(added, surroundings), Claim::added);
  for (auto& [place, input] : inputs_) input.is_packed = packed_files_.contains(input.file);
}

std::filesystem::path PackedSuite::place_if_unpacked(const std::filesystem::path& file) const {
  const std::filesystem::path wanted = in_full(file);
  if (packed_files_.contains(wanted)) return {};
  const auto input = std::ranges::find(inputs_, wanted, [](auto& one) { return one.second.file; });
  return input == inputs_.end() ? "" : input->first;
}

std::string PackedSuite::respelt(std::string text) const {
  for (const auto& [from, to] : moves_) {
    // A folder may also be typed without its last slash. But two dots may be cells of a grid.
    const std::size_t slash = from.ends_with('/') && !from.ends_with("../") && from != "/" ? 1 : 0;
    const std::string_view old_name(from.data(), from.size() - slash);
    const std::string_view new_name(to.data(), to.size() - slash);
    for (std::size_t place = 0; (place = find_path(text, old_name, place)) != text.npos; ++place) {
      const std::size_t end = place + old_name.size();
      if (old_name.ends_with('/') || end == text.size() || text[end] == '/' ||
          around_paths.find(text[end]) != around_paths.npos) {
        text.replace(place, old_name.size(), new_name);
      }
    }
  }
  return text;
}

// A program finds its own files by their places within such a folder.
void PackedSuite::keep_folders_whole(const Value& typed, bool is_listed) {
  is_listed = is_listed || typed.key == "depends";
  for (const Value& item : typed.items) keep_folders_whole(item, is_listed);
  if (is_listed) listed_words_ += '/' + typed.text + "/\n";
  const std::filesystem::path home = folders_.at(0);
  if (!is_listed || typed.kind != Value::scalar || !is_directory(home / typed.text) ||
      lies_within(home / typed.text, home)) {
    return;
  }
  const std::filesystem::path folder = std::filesystem::path(typed.text) / "";
  moved(folder);
  whole_folders_.insert(folder);
}

void PackedSuite::add_files(const Value& value, Claim claim) {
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
    const bool is_listed = value.key == "depends" || claim == Claim::added;
    if (is_listed && is_hidden_and_unnamed(word, listed_words_)) {
      hidden_files_.insert(word);
      continue;
    }
    add_files(item, goes_to_program ? Claim::named : claim);
  }
  if (value.kind != Value::scalar || value.path.empty()) return;
  const bool is_word = claim == Claim::named;
  if (is_word && is_system_path(value.path.string())) return;
  const bool is_flag = is_word && !value.path.string().ends_with(value.text);
  add(value, place_of(value.text.substr(is_flag ? value.text.find('=') + 1 : 0), claim), claim);
}

void PackedSuite::add(const Value& file, const std::filesystem::path& place, Claim claim) {
  const auto [known, is_new] = inputs_.try_emplace(place.lexically_normal());
  Input& input = known->second;
  if (is_new) {
    input = {in_full(file.path), file_digest(file.path),
             lies_within(file.path, folders_.at(1)) && !exists(folders_.at(0) / file.text)};
  }
  if (claim != Claim::named) packed_files_.insert(input.file);
  if (claim != Claim::added) input.keys_rows = true;
  if (!lies_within(place, ".") ||
      (!equivalent(input.file, file.path) && input.checksum != file_digest(file.path))) {
    file.fail(
        fmt::format("'{}' has no place of its own in a bundle; name it by a path below the "
                    "suite's folder, and run the suite again",
                    file.path.string()));
  }
}

std::filesystem::path PackedSuite::place_of(const std::filesystem::path& typed, Claim claim) {
  if (typed.is_relative() && lies_within(typed, ".")) return typed;
  for (const auto& [from, to] : moves_) {
    if (whole_folders_.contains(from) && typed.string().starts_with(from))
      return to + typed.string().substr(from.size());
  }
  // The suite may hold a pattern, and so only the start of this path.
  std::filesystem::path folder = typed.parent_path();
  while (claim != Claim::added && folder.parent_path().has_relative_path() &&
         find_path(typed_words_, (folder / "").string()) == std::string::npos) {
    folder = folder.parent_path();
  }
  return moved(folder / "") / typed.lexically_relative(folder);
}

std::string PackedSuite::moved(const std::filesystem::path& folder) {
  if (!moves_.contains(folder)) moves_[folder] = fmt::format("elsewhere/{}/", ++moved_folders_);
  return moves_.at(folder);
}

}  // namespace pathlab::detail
