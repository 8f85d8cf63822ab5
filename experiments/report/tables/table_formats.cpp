#include <algorithm>

#include <fmt/ranges.h>

#include <pathlab/experiments/report/data/lists.hpp>
#include <pathlab/experiments/report/tables/table.hpp>
#include <pathlab/experiments/report/text/escape.hpp>
#include <pathlab/experiments/report/text/latex.hpp>

namespace pathlab::detail {
namespace {

using Texts = std::vector<std::string>;

struct Span {
  std::string text;
  std::size_t first;
  std::size_t count;
};

// The upper header row; empty if the table needs none.
std::vector<Span> spans_of(const Table& table) {
  std::vector<Span> spans;
  bool any = false;
  for (std::size_t column = 0; column < table.headings.size(); ++column) {
    const std::string& group = table.headings[column].group;
    if (group.empty() || spans.empty() || spans.back().text != group) {
      spans.push_back({group, column, 0});
    }
    ++spans.back().count;
    any |= !group.empty();
  }
  return any ? spans : std::vector<Span>{};
}

// A row's entries as `show` writes them. Leading labels that repeat the row above are left blank.
Texts shown_row(const Table& table, std::size_t row, const auto& show) {
  Texts texts;
  bool repeats = row != 0;
  for (std::size_t column = 0; column < table.rows[row].size(); ++column) {
    const Table::Entry& entry = table.rows[row][column];
    repeats = repeats && column + 1 < table.label_columns &&
              entry.text == table.rows[row - 1][column].text;
    texts.push_back(repeats ? "" : show(entry));
  }
  return texts;
}

bool starts_block(const Table& table, std::size_t row) {
  if (row == table.first_total_row) return true;
  return table.label_columns > 1 && row != 0 &&
         table.rows[row][0].text != table.rows[row - 1][0].text;
}

std::size_t width_of(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; });
}

// The span's columns, and the gaps between them.
std::size_t room_for(const Span& span, const std::vector<std::size_t>& widths) {
  std::size_t room = 2 * (span.count - 1);
  for (std::size_t index = 0; index < span.count; ++index) room += widths[span.first + index];
  return room;
}

// In characters, with room in each span for its title.
std::vector<std::size_t> column_widths(const Table& table) {
  auto widths = mapped(table.headings, [](const auto& heading) { return width_of(heading.text); });
  for (const auto& row : table.rows) {
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], width_of(row[column].text));
  }
  for (const Span& span : spans_of(table))
    widths[span.first] +=
        width_of(span.text) - std::min(width_of(span.text), room_for(span, widths));
  return widths;
}

// Of a two-column paper, in points.
bool fits_one_column(const Table& table) {
  constexpr double paper_column = 229;
  constexpr double letter = 4.7;
  constexpr double padding = 8;
  double total = 0;
  for (const std::size_t width : column_widths(table)) total += letter * width + padding;
  return total <= paper_column;
}

std::string latex_words(const Table& table, const std::string& text) {
  // The braces keep a leading [ or * from the \\ before it.
  return table.latex.contains(text) ? '{' + table.latex.at(text) + '}' : latex_escaped(text);
}

std::string tabular_of(const Table& table) {
  std::string text =
      fmt::format("\\begin{{tabular}}{{{}{}}}\n\\toprule\n", std::string(table.label_columns, 'l'),
                  std::string(table.headings.size() - table.label_columns, 'r'));
  const auto add_row = [&](const Texts& entries) {
    text += fmt::format("{} \\\\\n", fmt::join(entries, " & "));
  };
  Texts groups;
  std::string rules;
  for (const auto& [title, first, count] : spans_of(table)) {
    groups.push_back(title.empty() ? ""
                                   : fmt::format("\\multicolumn{{{}}}{{c}}{{{}}}", count,
                                                 latex_words(table, title)));
    if (!title.empty()) rules += fmt::format("\\cmidrule(lr){{{}-{}}}\n", first + 1, first + count);
  }
  if (!groups.empty()) add_row(groups);
  text += rules;
  add_row(mapped(table.headings, [&](const auto& one) { return latex_words(table, one.text); }));
  text += "\\midrule\n";
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    if (row == table.first_total_row) {
      text += "\\midrule\n";
    } else if (starts_block(table, row)) {
      text += "\\addlinespace\n";
    }
    add_row(shown_row(table, row, [&](const Table::Entry& entry) {
      if (&entry < table.rows[row].data() + table.label_columns)
        return latex_words(table, entry.text);
      return entry.best ? "\\textbf{" + latex_escaped(entry.text) + "}" : latex_escaped(entry.text);
    }));
  }
  return text + "\\bottomrule\n\\end{tabular}\n";
}

}  // namespace

std::string as_text(const Table& table) {
  std::vector<Texts> lines(1);
  for (const auto& heading : table.headings) lines[0].push_back(on_one_line(heading.text));
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    lines.push_back(shown_row(table, row, [](auto& entry) { return on_one_line(entry.text); }));
  }
  const std::vector<std::size_t> widths = column_widths(table);

  std::string text = on_one_line(table.title) + '\n';
  const auto end_line = [&] { text.erase(text.find_last_not_of(' ') + 1) += '\n'; };
  const std::vector<Span> spans = spans_of(table);
  for (const Span& span : spans) {
    const std::string title = on_one_line(span.text);
    const std::size_t spare = room_for(span, widths) - width_of(title);
    const bool ruled = span.count > 1 && spare >= 4;
    text += "  " + (ruled ? std::string(spare / 2 - 1, '-') + ' ' + title + ' ' +
                                std::string(spare - spare / 2 - 1, '-')
                          : std::string(spare, ' ') + title);
  }
  if (!spans.empty()) end_line();
  for (const Texts& line : lines) {
    for (std::size_t column = 0; column < line.size(); ++column) {
      const std::string padding(widths[column] - width_of(line[column]), ' ');
      text +=
          "  " + (column < table.label_columns ? line[column] + padding : padding + line[column]);
    }
    end_line();
  }
  for (const std::string& note : table.notes) text += "  " + on_one_line(note) + '\n';
  return text;
}

std::string as_markdown(const Table& table) {
  std::string text = fmt::format("### {}\n\n|", markdown_escaped(table.title));
  std::string rule = "|";
  for (std::size_t column = 0; column < table.headings.size(); ++column) {
    const auto& [name, group] = table.headings[column];
    const char* colon = group.empty() || name.empty() ? "" : ": ";
    text += fmt::format(" {} |", markdown_escaped(fmt::format("{}{}{}", group, colon, name)));
    rule += column < table.label_columns ? "---|" : "--:|";
  }
  text += '\n' + rule + '\n';
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    const Texts entries = shown_row(table, row, [](const Table::Entry& entry) {
      return entry.best ? "**" + markdown_escaped(entry.text) + "**" : markdown_escaped(entry.text);
    });
    text += fmt::format("| {} |\n", fmt::join(entries, " | "));
  }
  for (const std::string& note : table.notes) text += '\n' + markdown_escaped(note) + '\n';
  return text;
}

std::string as_tabular(const Table& table) { return with_latex_definitions(tabular_of(table)); }

std::string as_latex(const Table& table) {
  std::string caption = latex_words(table, table.title);
  if (!table.notes.empty() && !caption.ends_with('.')) caption += '.';
  for (const std::string& note : table.notes) caption += ' ' + latex_escaped(note);
  return with_latex_definitions(fmt::format(
      "% Needs "
      "\\usepackage{{booktabs}}.\n\\begin{{{0}}}\n\\centering\\small\\setlength\\tabcolsep{{4pt}}"
      "\n\\caption{{{1}}}\n"
      "\\label{{tab:{2}}}\n\\smallskip\n{3}\\end{{{0}}}\n",
      fits_one_column(table) ? "table" : "table*", caption, table.name, tabular_of(table)));
}

std::string as_html(const Table& table) {
  // Names stay in sight while their numbers scroll.
  const auto align = [&](std::size_t column) -> std::string {
    if (column >= table.label_columns) return "";
    if (table.label_columns == table.headings.size()) return R"( class="label")";
    return fmt::format(R"( class="label name" style="--place:{};--names:{}")", column,
                       table.label_columns);
  };
  std::string text = fmt::format("<h3>{}</h3>\n<div class=\"wide\"><table>\n<thead><tr>",
                                 html_escaped(table.title));
  const std::vector<Span> spans = spans_of(table);
  for (const Span& span : spans) {
    text += fmt::format("<th colspan=\"{}\"{}>{}</th>", span.count,
                        span.text.empty() ? align(span.first) : " class=\"group\"",
                        html_escaped(span.text));
  }
  if (!spans.empty()) text += "</tr>\n<tr>";
  for (std::size_t column = 0; column < table.headings.size(); ++column) {
    text += fmt::format("<th{}>{}</th>", align(column), html_escaped(table.headings[column].text));
  }
  text += "</tr></thead>\n<tbody>\n";
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    const Texts entries = shown_row(table, row, [](const Table::Entry& entry) {
      return entry.best ? "<strong>" + html_escaped(entry.text) + "</strong>"
                        : html_escaped(entry.text);
    });
    text += starts_block(table, row) ? "<tr class=\"block\">" : "<tr>";
    for (std::size_t column = 0; column < entries.size(); ++column) {
      text += fmt::format("<td{}>{}</td>", align(column), entries[column]);
    }
    text += "</tr>\n";
  }
  text += "</tbody></table></div>\n";
  for (const std::string& note : table.notes) {
    text += fmt::format("<p class=\"note\">{}</p>\n", html_escaped(note));
  }
  return text;
}

std::string as_csv(const Table& table) {
  std::string text;
  for (const Texts& record : table.records) {
    for (const std::string& field : record) text += spreadsheet_field(field) + ',';
    text.back() = '\n';
  }
  return text;
}

}  // namespace pathlab::detail
