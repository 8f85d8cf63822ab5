#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

#include <pathlab/experiments/store/reader.hpp>

namespace pathlab::detail {

// Hides who made some results, and where: the names of users and hosts, and absolute paths.
class Disguise {
 public:
  // `paths` are the author's. A home folder among them shows a user's name too.
  Disguise(const std::vector<StoredSitting>& sittings,
           const std::vector<std::filesystem::path>& paths);

  // Each name becomes "anonymous", and each absolute path its last part.
  std::string applied(const std::string& text) const;
  // "host-1", "host-2": times from different machines must still be told apart.
  const std::string& alias_of_host(const std::string& host) const { return hosts_.at(host); }
  // An input cannot be changed without changing the experiment. So this throws an InputError.
  void refuse_traces_in(const std::filesystem::path& file) const;

 private:
  void hide(const std::string& name);

  std::set<std::string, std::greater<>> names_;  // a name comes before its own beginnings
  std::set<std::string> folders_;
  std::map<std::string, std::string> hosts_;
};

}  // namespace pathlab::detail
