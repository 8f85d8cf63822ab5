#include <algorithm>
#include <map>

#include <pathlab/experiments/report/text/escape.hpp>

namespace pathlab::detail {
namespace {

std::string replaced(std::string_view text, const std::map<char, std::string_view>& replacements) {
  std::string result;
  for (const char letter : text) {
    const auto found = replacements.find(letter);
    found == replacements.end() ? result += letter : result += found->second;
  }
  return result;
}

}  // namespace

std::string on_one_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(line, [](char byte) { return (byte & 0xff) < ' ' || byte == 0x7f; }, ' ');
  return line;
}

std::string html_escaped(std::string_view text) {
  static const std::map<char, std::string_view> entities{
      {'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}};
  return replaced(text, entities);
}

std::string latex_escaped(std::string_view text) {
  // Braces keep [ and * from being read as arguments of the \\ before them, and -- from joining.
  static const std::map<char, std::string_view> commands{{'_', "\\_"},
                                                         {'&', "\\&"},
                                                         {'%', "\\%"},
                                                         {'#', "\\#"},
                                                         {'$', "\\$"},
                                                         {'{', "\\{"},
                                                         {'}', "\\}"},
                                                         {'<', "\\textless{}"},
                                                         {'>', "\\textgreater{}"},
                                                         {'|', "\\textbar{}"},
                                                         {'\\', "\\textbackslash{}"},
                                                         {'~', "\\textasciitilde{}"},
                                                         {'^', "\\textasciicircum{}"},
                                                         {'"', "\\texttt{\\char34}"},
                                                         {'`', "\\textasciigrave{}"}};
  std::string result = replaced(on_one_line(text), commands);
  for (std::size_t at = 0; (at = result.find("--", at)) != std::string::npos;) {
    result.insert(++at, "{}");
  }
  return result.starts_with('[') || result.starts_with('*') ? "{}" + result : result;
}

std::string markdown_escaped(std::string_view text) {
  std::string result;
  for (const char letter : on_one_line(text)) {
    if (std::string_view("\\`*_<>|&~$[").find(letter) != std::string_view::npos) result += '\\';
    result += letter;
  }
  return result;
}

std::string as_file_name(std::string_view text) {
  std::string name;
  for (const char letter : text.substr(0, 100)) {
    if (std::isalnum(letter & 0xff) != 0) {
      name += static_cast<char>(std::tolower(letter));
    } else if (!name.empty() && name.back() != '-') {
      name += '-';
    }
  }
  if (name.ends_with('-')) name.pop_back();
  return name.empty() ? "unnamed" : name;
}

}  // namespace pathlab::detail
