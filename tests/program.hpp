#pragma once

#include <map>
#include <string>
#include <vector>

#include <boost/tokenizer.hpp>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <pathlab/tests/files.hpp>

// Runs the built program as a user would.
namespace pathlab::testing {

struct Ended {
  int status;  // as a shell reports it
  std::string out;
  std::string err;
};

class Program {
 public:
  // Starts in `folder`, so that relative paths and results/ lie there.
  Program(const std::filesystem::path& folder, std::vector<std::string> words,
          const std::string& program = PATHLAB_PROGRAM) {
    words.insert(words.begin(), program);
    std::vector<char*> pointers(words.size() + 1);
    for (std::size_t index = 0; index < words.size(); ++index)
      pointers[index] = words[index].data();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    posix_spawn_file_actions_addopen(&actions, 1, (logs_ / "out").c_str(), O_WRONLY | O_CREAT,
                                     0600);
    posix_spawn_file_actions_addopen(&actions, 2, (logs_ / "err").c_str(), O_WRONLY | O_CREAT,
                                     0600);
    const int error =
        posix_spawnp(&process_, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::runtime_error("cannot start " + program);
  }
  Program(const Program&) = delete;
  ~Program() {
    if (process_ == 0) return;
    signal(SIGKILL);
    waitpid(process_, nullptr, 0);
  }

  void signal(int number) const { kill(process_, number); }
  std::string out() const { return contents(logs_ / "out"); }
  std::string err() const { return contents(logs_ / "err"); }

  Ended wait() {
    int status = 0;
    waitpid(process_, &status, 0);
    process_ = 0;
    return {WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status), out(), err()};
  }

 private:
  Scratch logs_;
  pid_t process_ = 0;
};

inline Ended run_pathlab(const Scratch& scratch, std::vector<std::string> words) {
  return Program(scratch.folder(), std::move(words)).wait();
}

using CsvRow = std::map<std::string, std::string>;

// For files whose fields hold no line break or quote.
inline std::vector<CsvRow> read_csv(const std::filesystem::path& file) {
  std::ifstream input(file);
  std::vector<std::string> header;
  std::vector<CsvRow> rows;
  for (std::string line; std::getline(input, line);) {
    if (line.ends_with('\r')) line.pop_back();
    const boost::tokenizer<boost::escaped_list_separator<char>> tokens(
        line, boost::escaped_list_separator<char>("", ",", "\""));
    const std::vector<std::string> fields(tokens.begin(), tokens.end());
    if (header.empty()) {
      header = fields;
      continue;
    }
    CsvRow& row = rows.emplace_back();
    for (std::size_t index = 0; index < fields.size(); ++index)
      row[header.at(index)] = fields[index];
  }
  return rows;
}

}  // namespace pathlab::testing
