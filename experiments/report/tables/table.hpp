#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

// This folder makes tables. An entry of a suite's `tables` is parsed (table_request), its numbers
// are calculated (table_values), the best are found (contests), and all are put in rows and columns
// (table_layout). The result is a Table, which table_formats writes out. The summary and `compare`
// build their own Tables directly.
namespace pathlab::detail {

// A finished table. All its text is plain; each format escapes it.
struct Table {
  struct Heading {
    std::string text;
    std::string group;  // spans the neighbours that share it
  };
  struct Entry {
    std::string text;
    bool best = false;
  };

  std::string name;  // of its files
  std::string title;
  std::size_t label_columns = 1;  // these come first, and are set flush left
  std::vector<Heading> headings;
  std::vector<std::vector<Entry>> rows;
  std::vector<std::string> notes;
  std::vector<std::vector<std::string>> records;  // the CSV: a header, then unrounded numbers
  // For a title, heading or label, by its text: the LaTeX that the user gave for it.
  std::map<std::string, std::string> latex;
  std::optional<std::size_t> first_total_row;
};

std::string as_text(const Table& table);
std::string as_markdown(const Table& table);
// A float with a caption, and the bare `tabular` inside it.
std::string as_latex(const Table& table);
std::string as_tabular(const Table& table);
std::string as_html(const Table& table);
std::string as_csv(const Table& table);

}  // namespace pathlab::detail
