#pragma once

#include <filesystem>
#include <string>

#include <pathlab/experiments/suite/validate.hpp>

// This folder packs results with all that is needed to run them again elsewhere. packed_suite.hpp
// gives each input a place beside the suite, and disguise.hpp hides the author.
namespace pathlab::detail {

struct BundleRequest {
  std::filesystem::path results;
  std::filesystem::path archive;
  Surroundings surroundings;  // those of the run, in which the inputs are found again
  bool anonymous = false;
  std::string
      data_source;  // if given, the data folder's files are left out, and are said to be here
};

// Throws an InputError if an input is not as it was in the run, or would give the author away.
void write_bundle(const BundleRequest& request);

}  // namespace pathlab::detail
