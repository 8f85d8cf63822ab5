#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Small steps that the text formats share.
namespace pathlab::detail {

bool is_utf8(std::string_view text);
std::string lowered(std::string_view text);
// Without letter case, and in Unicode's form NFKC, so that all spellings of an accented or a
// full-width letter are one.
std::string folded(const std::string& text);
bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices);
// A truth value as files spell it: true, YES, t, 1 and the like.
std::optional<bool> parse_flag(std::string_view text);
std::string_view trimmed(std::string_view text);
// Fills `words` with the parts of `line` between spaces and tabs.
void split_words(std::string_view line, std::vector<std::string_view>& words);
// The number, if `text` is nothing but digits.
std::optional<std::uint64_t> parse_count(std::string_view text);
// The user's text for a message: in quotes, and cut short if it is long.
std::string excerpt(std::string_view text);
// "1 node", "1,320 nodes". The plural adds an s, unless `many` is given.
std::string counted(std::size_t count, std::string_view one, std::string_view many = {});
// Puts commas between the thousands of a number without a sign.
std::string grouped(std::string number);

}  // namespace pathlab::detail
