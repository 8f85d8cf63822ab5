#pragma once

#include <set>

#include <pathlab/experiments/cluster/slurm.hpp>
#include <pathlab/experiments/cluster/slurm_scripts.hpp>

// This folder is `pathlab submit`: it freezes the program and the suite, writes a script for the
// shards and one for their merge, and hands both to Slurm.
namespace pathlab::detail {

using SbatchWords = std::vector<std::string>;

// A results folder's jobs. Their names tell them from all others: the prefix, and then "merge" or
// the shard that an array's task 0 stands for.
struct FolderJobs {
  std::string prefix;
  std::string clusters;  // where they are, or else where new ones should go
  SiteLimits limits;
  std::set<int> shards;
  std::set<std::string> arrays;
  std::set<std::string> merges;
};

// A folder's jobs wait for each other, so they stay on one cluster: that of the last submission,
// unless others are `wanted` and no job is left there. A dry run goes on without Slurm.
FolderJobs ask_slurm(const std::filesystem::path& out, const std::string& wanted, bool dry);

// Submits arrays for the shards, and the job that merges them. A dry run prints all that instead.
void submit_shards(const JobScripts& scripts, const std::vector<int>& shards, FolderJobs queued,
                   SbatchWords passed, bool dry);

}  // namespace pathlab::detail
