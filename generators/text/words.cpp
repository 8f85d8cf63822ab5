#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <memory>

#include <boost/locale/utf.hpp>
#include <utf8proc.h>

#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

bool is_gap(char letter) { return letter == ' ' || letter == '\t'; }

}  // namespace

bool is_utf8(std::string_view text) {
  namespace utf = boost::locale::utf;
  for (auto at = text.begin(); at != text.end();) {
    if (!utf::is_valid_codepoint(utf::utf_traits<char>::decode(at, text.end()))) return false;
  }
  return true;
}

std::string lowered(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return result;
}

std::string folded(const std::string& text) {
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> result(
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
  return result ? reinterpret_cast<const char*>(result.get()) : text;
}

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, text) != choices.end();
}

std::optional<bool> parse_flag(std::string_view text) {
  const std::string word = lowered(trimmed(text));
  if (is_one_of(word, {"true", "t", "yes", "y", "1", "1.0"})) return true;
  if (is_one_of(word, {"false", "f", "no", "n", "0", "0.0"})) return false;
  return std::nullopt;
}

std::string_view trimmed(std::string_view text) {
  // The last three come with pasted text and joined files, and cannot be seen.
  constexpr std::string_view spaces[] = {" ", "\t", "\n", "\r", "\u00a0", "\u200b", "\ufeff"};
  for (std::size_t size = 0; size != text.size();) {
    size = text.size();
    for (const std::string_view space : spaces) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

void split_words(std::string_view line, std::vector<std::string_view>& words) {
  words.clear();
  for (auto end = line.begin();;) {
    const auto start = std::find_if_not(end, line.end(), is_gap);
    if (start == line.end()) return;
    end = std::find_if(start, line.end(), is_gap);
    words.emplace_back(start, end);
  }
}

std::optional<std::uint64_t> parse_count(std::string_view text) {
  std::uint64_t count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return count;
}

std::string excerpt(std::string_view text) {
  std::size_t shown = 60;
  if (text.size() <= shown) return "'" + std::string(text) + "'";
  while (shown > 0 && (text[shown] & 0xC0) == 0x80) --shown;  // not inside a UTF-8 character
  return "'" + std::string(text.substr(0, shown)) + "...'";
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  const std::string plural = many.empty() ? std::string(one) + 's' : std::string(many);
  return grouped(std::to_string(count)) + ' ' + (count == 1 ? std::string(one) : plural);
}

std::string grouped(std::string number) {
  for (std::size_t end = std::min(number.find('.'), number.size()); end > 3; end -= 3) {
    number.insert(end - 3, 1, ',');
  }
  return number;
}

}  // namespace pathlab::detail
