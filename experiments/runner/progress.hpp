#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace pathlab::detail {

// On stderr: a bar with the time left on a terminal, and otherwise a plain line now and then.
class Progress {
 public:
  explicit Progress(std::uint64_t total_rows);
  Progress(const Progress&) = delete;
  ~Progress();

  void begin(const std::string& graph);
  void advance(std::uint64_t rows);
  void note(const std::string& text);

 private:
  using Clock = std::chrono::steady_clock;

  void show();
  void erase() const;

  bool terminal_;
  std::uint64_t total_;
  std::uint64_t done_ = 0;
  std::string graph_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point shown_;
};

}  // namespace pathlab::detail
