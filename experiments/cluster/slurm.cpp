#include <algorithm>
#include <cstdio>
#include <limits>
#include <sstream>
#include <thread>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/wait.h>

#include <pathlab/experiments/cluster/slurm.hpp>

namespace pathlab::detail {
namespace {

std::string slurm_output(const std::string& command) {
  // Each tool heeds other variables, and all must mean the same cluster.
  std::FILE* pipe = popen(("unset SBATCH_CLUSTERS SLURM_CLUSTERS; " + command).c_str(), "r");
  if (pipe == nullptr) throw std::runtime_error("cannot start a shell");
  std::string output;
  for (char chunk[4096]; std::fgets(chunk, sizeof chunk, pipe) != nullptr;) output += chunk;
  const int status = pclose(pipe);
  if (status == 0) return output;
  if (WIFEXITED(status) && WEXITSTATUS(status) == 127) {
    throw std::runtime_error(
        "Slurm's commands are not on the PATH; submit from a cluster's login node, or use "
        "`pathlab run` here");
  }
  throw std::runtime_error(fmt::format("this failed: {}", command));
}

int setting_in(const std::string& configuration, std::string_view name, int fallback) {
  const std::size_t place = configuration.find(name);
  if (place == std::string::npos) return fallback;
  return std::stoi(configuration.substr(configuration.find('=', place) + 1));
}

std::string tool_on(const std::string& tool, const std::string& clusters) {
  return clusters.empty() ? tool : tool + ' ' + shell_word("--clusters=" + clusters);
}

SiteLimits limits_of_one(const std::string& cluster) {
  const std::string configuration = slurm_output(tool_on("scontrol", cluster) + " show config");
  const int size = setting_in(configuration, "MaxArraySize", SiteLimits().array_size);
  if (size == 0) {
    throw std::runtime_error(
        "this cluster allows no job arrays; submit `pathlab run --shard I/N` for each shard");
  }
  return {std::min(size, setting_in(configuration, "max_array_tasks", size)),
          setting_in(configuration, "MaxJobCount", SiteLimits().job_count)};
}

}  // namespace

std::string shell_word(std::string_view text) {
  const auto is_plain = [](char letter) {
    return std::isalnum(letter & 0xff) != 0 ||
           std::string_view("%+,-./:=_").find(letter) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string word = "'";
  for (const char letter : text) letter == '\'' ? word += "'\\''" : word += letter;
  return word + "'";
}

std::string as_ranges(const std::vector<int>& numbers) {
  std::vector<std::string> ranges;
  for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
    ranges.push_back(first == last ? std::to_string(numbers[first])
                                   : fmt::format("{}-{}", numbers[first], numbers[last]));
  }
  return fmt::to_string(fmt::join(ranges, ","));
}

// scontrol asks one cluster at a time, so the local one has to stand for "all".
SiteLimits site_limits(const std::string& clusters) {
  if (clusters.empty() || clusters == "all") return limits_of_one("");
  SiteLimits least{std::numeric_limits<int>::max(), std::numeric_limits<int>::max()};
  std::istringstream names(clusters);
  for (std::string name; std::getline(names, name, ',');) {
    const SiteLimits one = limits_of_one(name);
    least = {std::min(least.array_size, one.array_size), std::min(least.job_count, one.job_count)};
  }
  return least;
}

std::vector<QueuedJob> queued_jobs(const std::string& prefix, const std::string& clusters) {
  // A job that was just cancelled stays listed for a moment, and is worth waiting for.
  for (int seconds = 0;; ++seconds) {
    // The user's own defaults for squeue could hide jobs.
    std::istringstream lines(slurm_output(
        "unset SQUEUE_ACCOUNT SQUEUE_NAMES SQUEUE_PARTITION SQUEUE_QOS SQUEUE_STATES; " +
        tool_on("squeue", clusters) + " --me --all --array --noheader --format='%F %K %T %j'"));
    std::vector<QueuedJob> jobs;
    bool ending = false;
    for (std::string line; std::getline(lines, line);) {
      std::string id, task, state, name;
      std::istringstream(line) >> id >> task >> state >> name;
      if (!name.starts_with(prefix)) continue;
      jobs.push_back({id, name, task == "N/A" ? 0 : std::stoi(task)});
      ending = ending || state == "COMPLETING";
    }
    if (!ending || seconds == 30) return jobs;
    std::this_thread::sleep_for(std::chrono::seconds(1));
  }
}

std::string sbatch_line(const std::vector<std::string>& words, const std::string& clusters) {
  std::string line = tool_on("sbatch --parsable", clusters);
  for (const std::string& word : words) line += ' ' + shell_word(word);
  return line;
}

SubmittedJob submit_job(const std::vector<std::string>& words, const std::string& clusters) {
  // The answer is "id" or "id;cluster", and some sites print a notice above it.
  std::istringstream lines(slurm_output(sbatch_line(words, clusters)));
  std::string answer;
  for (std::string line; std::getline(lines, line);) answer = line;
  const std::string id = answer.substr(0, answer.find_first_not_of("0123456789"));
  if (id.empty()) throw std::runtime_error("sbatch gave no job id");
  const std::size_t mark = answer.find(';');
  return {id, clusters.empty() || mark == std::string::npos ? clusters : answer.substr(mark + 1)};
}

std::string scancel_line(const std::string& ids, const std::string& clusters) {
  return tool_on("scancel", clusters) + ' ' + ids;
}

void cancel_job(const std::string& id, const std::string& clusters) {
  slurm_output(scancel_line("--quiet " + shell_word(id), clusters));
}

}  // namespace pathlab::detail
