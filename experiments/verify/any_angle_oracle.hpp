#pragma once

#include <memory>
#include <optional>

#include <pathlab/experiments/verify/plain_segments.hpp>

namespace pathlab::detail {

// Shortest any-angle paths by Boost.Graph, on a visibility graph of its own. Const members may be
// called from several threads.
class AnyAngleOracle {
 public:
  // Takes time in proportion to the map, and builds the graph only when it is first needed.
  explicit AnyAngleOracle(const PlainSegments& rules);
  ~AnyAngleOracle();

  std::size_t corner_count() const;
  // False if the graph would take too long to build. That depends on the map alone.
  bool is_affordable() const;
  // In cells; absent if there is no path. Both ends are top left corners of open cells.
  std::optional<long double> shortest_length(MapCorner source, MapCorner target) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pathlab::detail
