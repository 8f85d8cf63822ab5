#include <ctime>
#include <fstream>
#include <thread>

#include <fmt/format.h>
#include <malloc.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <pathlab/experiments/runner/machine.hpp>
#include <pathlab/experiments/suite/digest.hpp>

namespace pathlab::detail {
namespace {

// The rest of the first line that starts with `key`, without the padding between them.
std::string field_of(const std::filesystem::path& file, std::string_view key) {
  std::ifstream input(file);
  for (std::string line; std::getline(input, line);) {
    const std::size_t start = line.find_first_not_of(" \t:", key.size());
    if (line.starts_with(key) && start != std::string::npos) return line.substr(start);
  }
  return "";
}

[[maybe_unused]] rlim_t number_in(const std::string& text) {
  return std::strtoull(text.c_str(), nullptr, 10);
}

}  // namespace

std::filesystem::path program_path() { return std::filesystem::read_symlink("/proc/self/exe"); }

const std::string& build_digest() {
  static const std::string checksum = file_digest("/proc/self/exe");
  return checksum;
}

Sitting new_sitting() {
  const std::time_t now = std::time(nullptr);
  char started[32];
  std::strftime(started, sizeof started, "%FT%TZ", std::gmtime(&now));
  utsname system{};
  uname(&system);
  return {started,
          build_digest(),
          {{"version", PATHLAB_VERSION},
           {"compiler", PATHLAB_COMPILER},
           {"processor", fmt::format("{}, {} cores", field_of("/proc/cpuinfo", "model name"),
                                     std::thread::hardware_concurrency())},
           {"system", fmt::format("{} {} {}", system.sysname, system.release, system.machine)},
           {"host", system.nodename}}};
}

void cap_memory_at_what_is_free() {
#ifndef PATHLAB_SANITIZED  // sanitizers reserve terabytes
  rlim_t free = 1024 * (number_in(field_of("/proc/meminfo", "MemAvailable")) +
                        number_in(field_of("/proc/meminfo", "SwapFree")));
  // Containers and Slurm jobs are limited by a control group, or by one above it.
  std::filesystem::path group = field_of("/proc/self/cgroup", "0:");
  for (bool top = group.empty(); !top; group = group.parent_path()) {
    const rlim_t most =
        number_in(field_of("/sys/fs/cgroup" / group.relative_path() / "memory.max", ""));
    if (most != 0) free = std::min(free, most);
    top = group == group.parent_path();
  }
  rlimit limit{};
  if (free == 0 || getrlimit(RLIMIT_DATA, &limit) != 0) return;
  limit.rlim_cur = std::min(limit.rlim_cur, free);
  setrlimit(RLIMIT_DATA, &limit);
#endif
}

std::size_t memory_allowed() {
  rlimit data{};
  rlimit addresses{};
  getrlimit(RLIMIT_DATA, &data);
  getrlimit(RLIMIT_AS, &addresses);
  return std::min(data.rlim_cur, addresses.rlim_cur);
}

std::size_t memory_for_query(int jobs) {
  const auto machine = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return std::min(memory_allowed(), machine) / 2 / static_cast<std::size_t>(jobs);
}

std::size_t memory_in_use() {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

}  // namespace pathlab::detail
