#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Small steps that the text formats share.
namespace pathlab::detail {

bool is_utf8(std::string_view text);
std::string lowered(std::string_view text);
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
