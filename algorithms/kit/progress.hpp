#pragma once

#include <cstddef>
#include <functional>
#include <string_view>
#include <utility>

// Lets a caller follow long preprocessing on its own thread, and stop it.
namespace pathlab::kit {

// While it lives, it is told what this thread reports. It may throw, which ends the work.
class ProgressWatcher {
 public:
  using Watch = std::function<void(std::string_view task, double share_done)>;

  explicit ProgressWatcher(Watch watch)
      : watch_(std::move(watch)), outer_(std::exchange(current, this)) {}
  ProgressWatcher(const ProgressWatcher&) = delete;
  ~ProgressWatcher() { current = outer_; }

  friend void report_progress(std::string_view task, std::size_t done, std::size_t all);

 private:
  static inline thread_local const ProgressWatcher* current = nullptr;

  Watch watch_;
  const ProgressWatcher* outer_;
};

// Preprocessing calls this a few times a second or more, with a task such as "placing landmarks".
// It may throw.
inline void report_progress(std::string_view task, std::size_t done, std::size_t all) {
  if (ProgressWatcher::current == nullptr || all == 0) return;
  ProgressWatcher::current->watch_(task, static_cast<double>(done) / static_cast<double>(all));
}

}  // namespace pathlab::kit
