#include <algorithm>

#include <pathlab/experiments/bundle/gaps.hpp>
#include <pathlab/experiments/suite/entries.hpp>

namespace pathlab::detail {
namespace {

// Looks through the validated options of one entry.
struct GapSearch {
  void add_options(const Value& options, bool has_depends) {
    has_depends = has_depends || options.find("depends") != nullptr;
    for (const Value& item : options.items) {
      if (item.kind == Value::scalar) continue;
      if (item.path.empty()) {
        add_options(item, has_depends);
        continue;
      }
      const bool names_file = add_words(item);
      if (item.kind != Value::list) continue;
      gap.is_unlisted = gap.is_unlisted || !(has_depends || names_file || has_added_files);
      const std::string program = packed.respelt(item.items.front().text);
      if (program.find('/') == program.npos) programs.insert(program);
    }
  }

  // Whether any of them names a file, other than a program on the PATH.
  bool add_words(const Value& value) {
    bool names_file = false;
    for (const Value& item : value.items) {
      const bool is_on_path = value.key == "command" && &item == &value.items.front() &&
                              packed.respelt(item.text).find('/') == std::string::npos;
      names_file = (add_words(item) && !is_on_path) || names_file;
    }
    if (value.kind != Value::scalar) return names_file;
    gap.is_python_function = gap.is_python_function || value.text.ends_with("pathlab/_worker.py");
    const std::string word = packed.respelt(value.text);
    if (disguise != nullptr && disguise->without_paths(word) != word) gap.hidden_paths.insert(word);
    if (value.path.empty()) return false;
    if (const auto place = packed.place_if_unpacked(value.path); !place.empty())
      gap.unpacked_files.insert(place);
    return true;
  }

  bool has_found_gap() const {
    return gap.is_python_function || gap.is_unlisted || !gap.unpacked_files.empty() ||
           !gap.hidden_paths.empty();
  }

  const PackedSuite& packed;
  Disguise* disguise;
  bool has_added_files;
  std::set<std::string>& programs;
  Gap gap;
};

bool covers_every_graph(const Suite& suite) {
  return std::ranges::all_of(suite.graphs, [&](const GraphEntry& graph) {
    return std::ranges::any_of(suite.algorithms,
                               [&](const AlgorithmEntry& entry) { return runs_on(entry, graph); });
  });
}

}  // namespace

Gaps find_gaps(const Suite& suite, const Surroundings& surroundings, const PackedSuite& packed,
               Disguise* disguise) {
  Gaps found;
  if (suite.root.find("algorithms") == nullptr) return found;
  const bool has_added_files = std::ranges::any_of(
      packed.inputs(), [](const auto& input) { return !input.second.keys_rows; });
  for (const GraphEntry& graph : suite.graphs) {
    if (graph.space == nullptr || std::ranges::count(found.gaps, graph.name, &Gap::name) != 0)
      continue;
    GapSearch search{packed, disguise, has_added_files, found.programs, {graph.name}};
    search.add_options(graph.options.values(), false);
    if (search.has_found_gap()) found.gaps.push_back(search.gap);
  }
  const bool lacks_a_space = !found.gaps.empty();
  Suite rest = suite;
  rest.algorithms.clear();
  Value typed_rest{.kind = Value::list};
  auto next = suite.algorithms.begin();
  for (const Value& typed : entries_of(*suite.root.find("algorithms"))) {
    // A typed entry stands for as many of the suite's entries as its sweep has.
    const std::span sweep(next, parse_algorithms(typed, surroundings).size());
    next += std::ssize(sweep);
    GapSearch search{packed, disguise, has_added_files, found.programs, {sweep.front().name}};
    for (const AlgorithmEntry& entry : sweep) search.add_options(entry.options.values(), false);
    if (search.has_found_gap()) {
      found.gaps.push_back(search.gap);
      continue;
    }
    typed_rest.items.push_back(typed);
    rest.algorithms.insert(rest.algorithms.end(), sweep.begin(), sweep.end());
  }
  if (found.gaps.empty() || lacks_a_space || !covers_every_graph(rest)) return found;
  for (const char* section : {"tables", "expect", "bins", "labels"}) rest.root.erase(section);
  rest.root.set("figures", Value::of("false"));
  rest.root.set("algorithms", typed_rest);
  found.rest = std::move(rest);
  return found;
}

}  // namespace pathlab::detail
