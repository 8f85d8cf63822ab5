#include <algorithm>
#include <cstdlib>
#include <fstream>

#include <fmt/format.h>
#include <pwd.h>
#include <unistd.h>

#include <pathlab/experiments/bundle/disguise.hpp>
#include <pathlab/generators/input_error.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

// Where the name stands as a whole word, in any letter case.
std::size_t find_name(const std::string& text, const std::string& name, std::size_t from = 0) {
  const std::string lower = lowered(text);
  const auto is_letter = [&](std::size_t place) {
    return place < text.size() && std::isalnum(static_cast<unsigned char>(text[place])) != 0;
  };
  std::size_t place = lower.find(name, from);
  while (place != std::string::npos && (is_letter(place - 1) || is_letter(place + name.size())))
    place = lower.find(name, place + 1);
  return place;
}

std::string without_folders(std::string text) {
  constexpr std::string_view between_words = " \t\n\"'=([,";
  for (std::size_t start = 0; start < text.size(); ++start) {
    if (text[start] != '/' || (start > 0 && between_words.find(text[start - 1]) == text.npos))
      continue;
    const std::size_t last_slash = text.rfind('/', text.find_first_of(between_words, start));
    if (last_slash > start) text.erase(start, last_slash + 1 - start);
  }
  return text;
}

}  // namespace

Disguise::Disguise(const std::vector<StoredSitting>& sittings,
                   const std::vector<std::filesystem::path>& paths) {
  for (const StoredSitting& sitting : sittings) {
    const std::string& host = sitting.details.at("host");
    hosts_.try_emplace(host, fmt::format("host-{}", hosts_.size() + 1));
    hide(host);
    hide(host.substr(0, host.find('.')));
  }
  if (const passwd* user = getpwuid(getuid())) hide(user->pw_name);
  if (const char* user = std::getenv("USER")) hide(user);
  for (const std::filesystem::path& path : paths) {
    const std::filesystem::path whole = absolute(path).lexically_normal();
    const std::vector<std::filesystem::path> parts(whole.begin(), whole.end());
    if (parts.size() < 3) continue;
    const bool is_home = parts[1] == "home" || parts[1] == "Users";
    if (is_home) hide(parts[2]);
    folders_.insert(is_home ? parts[0] / parts[1] / parts[2] / "" : whole / "");
  }
}

// These tell nothing of anybody, and are words of programs and suites too.
void Disguise::hide(const std::string& name) {
  if (name.size() > 2 && !is_one_of(lowered(name), {"root", "user", "admin", "runner", "ubuntu",
                                                    "debian", "localhost", "node", "build"})) {
    names_.insert(lowered(name));
  }
}

std::string Disguise::applied(const std::string& text) const {
  std::string hidden = text;
  // These first, since they may hold spaces.
  for (auto folder = folders_.rbegin(); folder != folders_.rend(); ++folder) {
    for (std::size_t place = 0; (place = hidden.find(*folder, place)) != std::string::npos;)
      hidden.erase(place, folder->size());
  }
  hidden = without_folders(hidden);
  constexpr std::string_view alias = "anonymous";
  for (const std::string& name : names_) {
    for (std::size_t place = find_name(hidden, name); place != std::string::npos;
         place = find_name(hidden, name, place + alias.size())) {
      hidden.replace(place, name.size(), alias);
    }
  }
  return hidden;
}

void Disguise::refuse_traces_in(const std::filesystem::path& file) const {
  std::ifstream input(file, std::ios::binary);
  bool is_text = true;  // other bytes spell a short name by chance
  std::size_t number = 1;
  for (std::string line; std::getline(input, line); ++number) {
    const auto refuse = [&](const std::string& trace) {
      throw InputError({file, number},
                       fmt::format("'{}' would give you away; take it out, run the suite again, "
                                   "and then bundle it",
                                   trace));
    };
    is_text = is_text && line.find('\0') == std::string::npos;
    for (const std::string& folder : folders_) {
      if (line.find(folder) != std::string::npos) refuse(folder);
    }
    for (const std::string& name : names_) {
      if ((is_text || name.size() >= 6) && find_name(line, name) != std::string::npos) refuse(name);
    }
  }
}

}  // namespace pathlab::detail
