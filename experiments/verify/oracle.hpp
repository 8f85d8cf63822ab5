#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <pathlab/generators/source.hpp>

namespace pathlab::detail {

// Boost.Graph on the source's own arcs and node numbers. It shares neither search nor graph code
// with what it checks. A copy shares the graph and has its own workspace, for another thread.
class Oracle {
 public:
  // On the backward side every arc is reversed.
  explicit Oracle(const Source& source, Side side = forward);
  Oracle(const Oracle& other);
  ~Oracle();

  // Absent if the target cannot be reached.
  std::optional<Cost> solve(Query query);
  // The same for each target, with one search.
  std::vector<std::optional<Cost>> solve(NodeId source, const std::vector<NodeId>& targets);
  // infinite_cost where there is no path. Valid until the next search.
  const std::vector<Cost>& distances_from(NodeId start);
  // The cost of a path; absent if one of its steps is not an arc.
  std::optional<Cost> replay(std::span<const NodeId> path) const;
  std::vector<Arc> arcs() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pathlab::detail
