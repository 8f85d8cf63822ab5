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
  if (!legend.contains("[")) remove_brackets();
  separator_ = separator ? separator : find_separator(legend);
  if (separator_ != '\t')
    std::erase_if(lines_, [](const Line& line) { return trimmed(line.text).empty(); });
  has_space_cells_ = !separator_ && is_drawn_with_spaces(legend);
  if (!has_space_cells_) return;
  // In such a drawing, a whole row of spaces is a row of cells.
  const std::size_t width = lines_.back().text.size();
  std::erase_if(blanks, [&](const Line& line) { return line.text.size() != width; });
  lines_.insert(lines_.end(), blanks.begin(), blanks.end());
  std::ranges::sort(lines_, {}, &Line::number);
}

bool GridRows::is_drawn_with_spaces(const Legend& legend) const {
  const auto is_of_a_title = [&](const char& letter) {
    return letter >= 'a' && letter <= 'z' && !legend.contains(std::string_view(&letter, 1));
  };
  std::set<std::size_t> indents;
  bool has_other_ground = false;
  for (const auto& [text, number] : lines_) {
    if (std::ranges::any_of(text, is_of_a_title)) continue;
    if (has_inner_space(text)) return true;
    indents.insert(text.find_first_not_of(' '));
    has_other_ground = has_other_ground || text.find_first_of(".0123456789") != std::string::npos;
  }
  return indents.size() > 1 && !has_other_ground;
}

// Python and NumPy print a grid as [[0, 1], with each row on a line.
void GridRows::remove_brackets() {
  if (lines_.empty() || !trimmed(lines_.front().text).starts_with('[')) return;
  for (Line& line : lines_) {
    const std::size_t first = line.text.find_first_not_of("[ \t");
    line.text.erase(line.text.find_last_not_of("], \t") + 1).erase(0, first);
  }
  std::erase_if(lines_, [](const Line& line) { return line.text.empty(); });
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
  std::string_view rest = trimmed(text);
  if (has_space_cells_) {
    const std::size_t end = rest.empty() ? text.size() : text.find_last_not_of(" \t") + 1;
    rest = std::string_view(text).substr(0, end);
  }
  for (; !rest.empty(); rest.remove_prefix(row.cells.back().size()))
    row.cells.emplace_back(first_letter(rest));
  return row;
}

}  // namespace pathlab::detail
