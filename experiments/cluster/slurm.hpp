#pragma once

#include <string>
#include <string_view>
#include <vector>

// Slurm, through its command-line tools. Their own messages go to stderr, and a tool that is
// absent or fails is a std::runtime_error.
namespace pathlab::detail {

// As one word for the shell.
std::string shell_word(std::string_view text);
// Rising numbers as Slurm spells them: "0-3,7".
std::string as_ranges(const std::vector<int>& numbers);

inline constexpr int default_array_limit = 1001;
// How many tasks the site allows in one array. Their indices must be below this too.
int array_limit();

struct QueuedJob {
  std::string id;  // of the whole array, for a task
  std::string name;
  int task = 0;  // the index in its array
};

// The user's waiting and running jobs whose names start with `prefix`, each task on its own.
std::vector<QueuedJob> queued_jobs(const std::string& prefix);

std::string sbatch_line(const std::vector<std::string>& words);
// Returns the job's id.
std::string submit_job(const std::vector<std::string>& words);
void cancel_job(const std::string& id);

}  // namespace pathlab::detail
