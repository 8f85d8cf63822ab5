#include <algorithm>

#include <fmt/format.h>
#include <pugixml.hpp>

#include <pathlab/generators/formats/attributed/gml_syntax.hpp>
#include <pathlab/generators/limits.hpp>
#include <pathlab/generators/text/text_file.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

// GML escapes as XML does.
std::string unescaped(std::string_view text) {
  if (text.find('&') == std::string_view::npos) return std::string(text);
  // As an attribute's value, text may hold anything but the quote, which GML forbids too.
  pugi::xml_document document;
  document.load_string(fmt::format("<a b=\"{}\"/>", text).c_str(), pugi::parse_escapes);
  return document.first_child().first_attribute().value();
}

class GmlParser {
 public:
  explicit GmlParser(const std::filesystem::path& file) : file_(file) {}

  // Up to the ] that closes the list of `parent`, or without one to the end of the file.
  std::vector<GmlItem> items_of(const GmlItem* parent, std::size_t depth) {
    if (depth > nesting_limit) file_.fail(past_limit(nesting_limit, "lists within lists"));
    std::vector<GmlItem> items;
    while (find_token()) {
      if (parent != nullptr && take(']')) return items;
      items.push_back(item(depth));
    }
    if (parent == nullptr) return items;
    fail_at(parent->line, "this list has no closing ]; is the file cut off?");
  }

 private:
  GmlItem item(std::size_t depth) {
    const char first = lowered(rest_.substr(0, 1))[0];
    if ((first < 'a' || first > 'z') && first != '_') {
      file_.fail("expected a GML key such as 'node', not " + excerpt(rest_));
    }
    GmlItem item{.key = word(), .line = file_.line_number()};
    if (std::string key = lowered(item.key);
        is_one_of(key, {"graph", "directed", "node", "edge", "id", "source", "target"})) {
      item.key = std::move(key);
    }
    if (!find_token() || rest_.starts_with(']')) {
      fail_at(item.line,
              excerpt(item.key) + " has no value; is the file cut off, or a quote missing?");
    }
    item.is_list = take('[');
    if (item.is_list) {
      item.items = items_of(&item, depth + 1);
    } else {
      item.text = take('"') ? rest_of_string() : word();
    }
    return item;
  }

  // Skips spaces and comments; false at the end of the file.
  bool find_token() {
    while (rest_.empty() || rest_.front() == '#' || rest_.front() == ' ' || rest_.front() == '\t') {
      if (take(' ') || take('\t')) continue;
      if (!file_.next()) return false;
      rest_ = file_.line();
    }
    return true;
  }

  bool take(char letter) {
    const bool found = rest_.starts_with(letter);
    if (found) rest_.remove_prefix(1);
    return found;
  }

  std::string take_until(std::string_view ends) {
    const std::string_view text = rest_.substr(0, rest_.find_first_of(ends));
    rest_.remove_prefix(text.size());
    return std::string(text);
  }

  std::string word() { return take_until(" \t[]\""); }

  std::string rest_of_string() {
    const std::size_t first_line = file_.line_number();
    std::string text = take_until("\"");
    while (!take('"')) {
      if (text.size() > line_byte_limit || !file_.next()) {
        fail_at(first_line, "a quote that opens on this line is not closed; is the file cut off?");
      }
      rest_ = file_.line();
      text += '\n' + take_until("\"");
    }
    return unescaped(text);
  }

  [[noreturn]] void fail_at(std::size_t line, const std::string& message) const {
    throw InputError({file_.where().file, line}, message);
  }

  TextFile file_;
  std::string_view rest_;  // of the current line
};

}  // namespace

std::vector<GmlItem> parse_gml(const std::filesystem::path& file) {
  check_whole_file_limit(file);
  return GmlParser(file).items_of(nullptr, 0);
}

}  // namespace pathlab::detail
