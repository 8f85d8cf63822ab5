#include <cmath>
#include <iostream>

#include <fmt/format.h>
#include <unistd.h>

#include <pathlab/experiments/runner/progress.hpp>

namespace pathlab::detail {
namespace {

std::string duration_text(double seconds) {
  const auto whole = std::llround(seconds);
  if (whole < 100) return fmt::format("{} s", whole);
  if (whole < 6000) return fmt::format("{} min", (whole + 30) / 60);
  return fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

Progress::Progress(std::uint64_t total_rows)
    : terminal_(isatty(STDERR_FILENO) != 0), total_(total_rows) {}

Progress::~Progress() { erase(); }

void Progress::begin(const std::string& graph) {
  graph_ = graph;
  if (terminal_ || Clock::now() - shown_ > std::chrono::milliseconds(200)) show();
}

void Progress::advance(std::uint64_t rows) {
  using namespace std::chrono_literals;
  done_ += rows;
  if (Clock::now() - shown_ > (terminal_ ? 100ms : 10s)) show();
}

void Progress::note(const std::string& text) {
  erase();
  std::cerr << text << '\n';
}

void Progress::show() {
  shown_ = Clock::now();
  const double share = total_ == 0 ? 1 : static_cast<double>(done_) / static_cast<double>(total_);
  const double elapsed = std::chrono::duration<double>(shown_ - started_).count();
  const std::string left =
      done_ == 0 ? ""
                 : fmt::format(", about {} left", duration_text(elapsed * (1 - share) / share));
  if (!terminal_) {
    std::cerr << fmt::format("{}: {} of the suite's {} rows done{}\n", graph_, done_, total_, left);
    return;
  }
  constexpr std::size_t width = 20;
  const std::string bar(static_cast<std::size_t>(share * width), '#');
  std::cerr << fmt::format("\r\033[K[{:.<{}}] {:3.0f}% {:.28}{}", bar, width, 100 * share, graph_,
                           left);
}

void Progress::erase() const {
  if (terminal_) std::cerr << "\r\033[K";
}

}  // namespace pathlab::detail
