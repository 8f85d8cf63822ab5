#pragma once

#include <set>

#include <pathlab/experiments/bundle/disguise.hpp>
#include <pathlab/experiments/bundle/packed_suite.hpp>

namespace pathlab::detail {

// An entry of `algorithms`, or a state space, whose code a bundle does not hold, or is not known to
// hold.
struct Gap {
  std::string name;
  bool is_python_function = false;
  bool is_unlisted = false;              // nothing says which files its program consists of
  std::set<std::string> unpacked_files;  // their places in the packed suite
  std::set<std::string> hidden_paths;
};

struct Gaps {
  std::vector<Gap> gaps;
  std::set<std::string> programs;  // those that commands look for on the PATH
  // The suite without those entries and without a report, if that leaves every graph an algorithm.
  std::optional<Suite> rest;
};

// `disguise` may be null.
Gaps find_gaps(const Suite& suite, const Surroundings& surroundings, const PackedSuite& packed,
               Disguise* disguise);

}  // namespace pathlab::detail
