#include <set>

#include <fmt/format.h>

#include <pathlab/experiments/report/tables/summary.hpp>
#include <pathlab/experiments/report/text/numbers.hpp>

namespace pathlab::detail {

std::vector<std::string> family_notes(const Comparison& cells, const Presentation& words) {
  struct Note {
    std::string text;
    const GraphRecord* first_graph;
    std::set<const GraphRecord*> graphs;
    std::string algorithm;  // empty for a note of the graph itself
    bool varies = false;
  };
  std::vector<Note> notes;
  std::map<std::string, std::size_t> places;
  const auto collect = [&](const std::string& text, const Series& one,
                           const std::string& algorithm) {
    std::string wording = text;
    std::erase_if(wording,
                  [](char letter) { return letter == '.' || std::isdigit(letter & 0xff) != 0; });
    auto place = places.try_emplace(algorithm + '\n' + wording, notes.size()).first;
    if (place->second == notes.size() || notes[place->second].graphs.contains(one.graph)) {
      place->second = notes.size();
      notes.push_back({text, one.graph, {}, algorithm});
    }
    notes[place->second].graphs.insert(one.graph);
    notes[place->second].varies |= notes[place->second].text != text;
  };
  for (const Series* one : cells.front().series) {
    for (const std::string& text : one->graph->notes) collect(text, *one, "");
  }
  for (const TableCell& cell : cells) {
    for (const Series* one : cell.series) {
      for (const std::string& text : one->configuration->notes)
        collect(text, *one, words.label(cell.title()).text);
    }
  }

  std::vector<std::string> texts;
  std::map<std::string, std::vector<std::string>> algorithms;
  for (const Note& note : notes) {
    std::string text = note.text;
    if (note.varies || note.graphs.size() < cells.front().series.size()) {
      text += fmt::format(" (on {}{})", note.first_graph->graph_id,
                          note.graphs.size() == 1
                              ? ""
                              : fmt::format("; {} more have such a note", note.graphs.size() - 1));
    }
    if (!algorithms.contains(text)) texts.push_back(text);
    algorithms[text].push_back(note.algorithm);
  }
  for (std::string& text : texts) {
    const std::vector<std::string>& names = algorithms[text];
    if (!names.front().empty()) text = fmt::format("{}: {}", short_list(names), text);
  }
  return texts;
}

}  // namespace pathlab::detail
