#include <algorithm>
#include <set>
#include <span>

#include <pathlab/generators/maps/grid_rows.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

bool has_inner_space(std::string_view line) {
  return trimmed(line).find_first_of(" \t") != std::string_view::npos;
}

// As in ". # . .", where the spaces are no cells.
bool has_spaced_letters(std::string_view line) {
  std::vector<std::string_view> words;
  split_words(line, words);
  return words.size() > 1 && trimmed(line).find("  ") == std::string_view::npos &&
         std::ranges::all_of(words, [](auto word) { return first_letter(word) == word; });
}

// As in "0 1  10 inf". A drawing with spaces has its walls in runs, as in "##  1 #".
bool has_spaced_numbers(std::string_view line) {
  return has_inner_space(line) && line.find_first_of("0123456789") != std::string_view::npos &&
         line.find("##") == std::string_view::npos;
}

bool is_title_of_drawing(std::string_view line, const Legend& legend) {
  return std::ranges::any_of(line, [&](const char& letter) {
    return letter >= 'a' && letter <= 'z' && !legend.contains(std::string_view(&letter, 1));
  });
}

std::vector<std::string> cells_between(std::string_view line, char separator) {
  std::vector<std::string> cells(1);
  bool quoted = false;
  for (const char letter : line) {
    if (letter == '"') {
      quoted = !quoted;
    } else if (!quoted && (letter == separator || (separator == ' ' && letter == '\t'))) {
      cells.emplace_back();
    } else {
      cells.back() += letter;
    }
  }
  for (std::string& cell : cells) cell = std::string(trimmed(cell));
  if (separator == ' ') std::erase(cells, "");
  return cells;
}

}  // namespace

std::string_view first_letter(std::string_view text) {
  std::size_t length = 1;
  while (length < text.size() && (text[length] & 0xc0) == 0x80) ++length;
  return text.substr(0, length);
}

GridRows::GridRows(const std::filesystem::path& file, std::optional<char> separator,
                   const Legend& legend) {
  check_whole_file_limit(file);
  std::vector<Line> blanks;
  for (TextFile text(file); text.next();) {
    if (text.line().empty()) continue;
    const bool is_blank = text.line().find_first_not_of(' ') == std::string_view::npos;
    (is_blank ? blanks : lines_).push_back({std::string(text.line()), text.line_number()});
  }
  if (!legend.contains("[")) unwrap_printed_rows(lines_, file);
  separator_ = separator ? separator : find_separator(legend);
  if (separator_ != '\t')
    std::erase_if(lines_, [](const Line& line) { return trimmed(line.text).empty(); });
  has_space_cells_ = !separator_ && is_drawn_with_spaces(legend);
  if (!has_space_cells_) return;
  const auto letters_in = [](const Line& line) -> std::size_t {
    return std::ranges::count_if(line.text, [](char byte) { return (byte & 0xc0) != 0x80; });
  };
  const std::size_t width = letters_in(lines_.back());
  least_width_ = width;
  for (const Line& line : lines_) {
    if (!is_title_of_drawing(line.text, legend))
      least_width_ = std::min(least_width_, letters_in(line));
  }
  // In such a drawing, a whole row of spaces is a row of cells.
  std::erase_if(blanks, [&](const Line& line) { return line.text.size() != width; });
  lines_.insert(lines_.end(), blanks.begin(), blanks.end());
  std::ranges::sort(lines_, {}, &Line::number);
}

bool GridRows::is_drawn_with_spaces(const Legend& legend) const {
  std::set<std::size_t> indents;
  bool has_other_ground = false;
  for (const auto& [text, number] : lines_) {
    if (is_title_of_drawing(text, legend)) continue;
    if (has_inner_space(text)) return true;
    indents.insert(text.find_first_not_of(' '));
    has_other_ground = has_other_ground || text.find_first_of(".0123456789") != std::string::npos;
  }
  return indents.size() > 1 && !has_other_ground;
}

// Most lines must have it, since titles may hold anything.
std::optional<char> GridRows::find_separator(const Legend& legend) const {
  const auto is_usual = [&](const auto& holds) {
    return 2 * std::ranges::count_if(lines_, holds, &Line::text) > std::ssize(lines_);
  };
  for (const char& mark : std::string_view("\t;|,")) {
    const auto holds_mark = [&](const std::string& line) {
      return line.find(mark) != std::string::npos;
    };
    if (!legend.contains(std::string_view(&mark, 1)) && is_usual(holds_mark)) return mark;
  }
  const auto later_half = std::span(lines_).subspan(lines_.size() / 2);
  if (is_usual(has_spaced_numbers) ||
      std::ranges::all_of(later_half, has_spaced_letters, &Line::text)) {
    return ' ';
  }
  return std::nullopt;
}

CsvRow GridRows::operator[](std::size_t index) const {
  const auto& [text, number] = lines_[index];
  if (separator_) return {cells_between(text, *separator_), number};
  CsvRow row{.line = number};
  std::string_view rest = has_space_cells_ ? std::string_view(text) : trimmed(text);
  for (; !rest.empty(); rest.remove_prefix(row.cells.back().size()))
    row.cells.emplace_back(first_letter(rest));
  while (row.cells.size() > least_width_ && trimmed(row.cells.back()).empty() &&
         !trimmed(text).empty()) {
    row.cells.pop_back();
  }
  return row;
}

}  // namespace pathlab::detail
