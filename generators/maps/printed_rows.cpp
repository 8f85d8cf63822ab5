#include <algorithm>
#include <span>
#include <string_view>
#include <utility>

#include <pathlab/generators/input_error.hpp>
#include <pathlab/generators/maps/printed_rows.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

constexpr const char* shortened_print =
    "NumPy left out cells at '...' when it printed this array; save it with numpy.save";

// A row is what lies between the innermost brackets.
class PrintedRows {
 public:
  explicit PrintedRows(const std::filesystem::path& file) : where_{file} {}

  std::vector<NumberedLine> read(std::span<const NumberedLine> lines) {
    std::ptrdiff_t lists = 0;
    for (const NumberedLine& line : lines) lists += std::ranges::count(line.text, '[');
    for (const NumberedLine& line : lines) {
      where_.line = line.number;
      for (const char letter : line.text) take(letter);
      if (!in_row_) continue;
      // With one pair of brackets around everything, only the lines tell the rows apart.
      lists == 1 ? end_row() : take(' ');
    }
    if (depth_ != 0) throw InputError(where_, "the brackets do not match; is the file cut off?");
    return std::move(rows_);
  }

 private:
  void take(char letter) {
    if (letter == '[') {
      if (++depth_ > 2 || has_ended_) {
        throw InputError(where_,
                         "this holds more than one map, or three axes; save it with numpy.save");
      }
      in_row_ = true;
    } else if (letter == ']') {
      if (in_row_) end_row();
      has_ended_ = !std::exchange(in_row_, false);
      --depth_;
    } else if (in_row_) {
      row_ += letter == '\'' ? '"' : letter;
    } else if (!has_ended_ && !is_one_of({&letter, 1}, {" ", "\t", ",", ")"})) {
      throw InputError(where_, letter == '.' ? shortened_print
                                             : "only commas may stand between rows in brackets");
    }
  }

  void end_row() {
    if (row_.find(" ...") != std::string::npos) throw InputError(where_, shortened_print);
    row_.erase(row_.find_last_not_of(", \t") + 1);
    if (!row_.empty()) rows_.push_back({std::string(trimmed(row_)), where_.line});
    row_.clear();
  }

  Location where_;
  std::vector<NumberedLine> rows_;
  std::string row_;
  int depth_ = 0;
  bool in_row_ = false;
  bool has_ended_ = false;  // what follows is such as ", dtype=uint8)"
};

}  // namespace

void unwrap_printed_rows(std::vector<NumberedLine>& lines, const std::filesystem::path& file) {
  const auto first = std::ranges::find_if(
      lines, [](const NumberedLine& line) { return line.text.find('[') != std::string::npos; });
  if (first == lines.end()) return;
  const std::size_t bracket = first->text.find('[');
  const std::string_view before = trimmed(std::string_view(first->text).substr(0, bracket));
  if (!before.empty() && !before.ends_with('(') && !before.ends_with('=')) return;
  // A title may have brackets too.
  if (lines.back().text.find_first_of("[])") == std::string::npos &&
      first->text.find("[[") == std::string::npos) {
    return;
  }
  first->text.erase(0, bracket);
  const std::vector<NumberedLine> rows = PrintedRows(file).read({first, lines.end()});
  lines.erase(first, lines.end());
  lines.insert(lines.end(), rows.begin(), rows.end());
}

}  // namespace pathlab::detail
