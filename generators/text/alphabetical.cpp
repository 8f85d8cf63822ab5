#include <algorithm>
#include <cstdlib>
#include <memory>
#include <string_view>

#include <utf8proc.h>

#include <pathlab/generators/text/alphabetical.hpp>

namespace pathlab::detail {
namespace {

std::string bare_letters(const std::string& name) {
  utf8proc_uint8_t* letters = nullptr;
  utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.c_str()), std::ssize(name), &letters,
               static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT |
                                              UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(letters, std::free);
  return letters != nullptr ? reinterpret_cast<const char*>(letters) : name;
}

}  // namespace

std::string alphabetical_key(const std::string& name) {
  const std::string letters = bare_letters(name);
  std::string key;
  for (std::string_view rest = letters; !rest.empty();) {
    std::string_view number = rest.substr(0, rest.find_first_not_of("0123456789"));
    if (number.empty()) key += rest.front();
    rest.remove_prefix(std::max<std::size_t>(number.size(), 1));
    if (number.empty()) continue;
    while (number.starts_with('0')) number.remove_prefix(1);
    // A longer number is larger, so its length goes first.
    key += '0';
    key += static_cast<char>(std::min<std::size_t>(number.size() + 1, 255));
    key += number;
  }
  return key + '\0' + name;
}

}  // namespace pathlab::detail
