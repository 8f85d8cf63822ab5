#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <pathlab/experiments/explorer/trace.hpp>

namespace pathlab::detail {

// What IDA*, BTS or RBFS holds as its trace goes on: a path, and the children that wait beside it.
// All else is forgotten. A node may wait more than once, as the child of several.
class HeldNodes {
 public:
  struct Entry {
    NodeId node;
    NodeId parent;
    Cost g;
    std::int64_t since;           // counts the nodes opened
    std::optional<double> value;  // RBFS's F, in the user's units
  };

  // Both have the latest last.
  const std::vector<Entry>& waiting() const { return waiting_; }
  const std::vector<Entry>& path() const { return path_; }

  void apply(const Event& event) {
    if (event.kind == Event::started) {
      waiting_.clear();
      path_.clear();
    }
    if (event.kind == Event::started || (event.kind == Event::opened && !ends_path(event.node)))
      waiting_.push_back({event.node, event.parent, event.g, ++opened_, std::nullopt});
    if (event.kind == Event::expanded) enter(event);
  }

  // RBFS gives a value to a child that it has just made, or to the end of its path as it leaves it.
  void set_value(NodeId node, double value) {
    if (!ends_path(node)) {
      waiting_.back().value = value;
      return;
    }
    std::erase_if(waiting_, [&](const Entry& entry) { return entry.parent == node; });
    path_.back().value = value;
    waiting_.insert(std::ranges::upper_bound(waiting_, path_.back().since, {}, &Entry::since),
                    path_.back());
    path_.pop_back();
  }

 private:
  bool ends_path(NodeId node) const { return !path_.empty() && path_.back().node == node; }

  void enter(const Event& event) {
    // Parallel arcs give entries that differ only in their values.
    const auto found =
        std::ranges::min_element(waiting_.rbegin(), waiting_.rend(), {}, [&](const Entry& entry) {
          return std::pair(entry.node != event.node || entry.g != event.g, entry.value);
        });
    if (found == waiting_.rend()) return;
    while (!path_.empty() && !ends_path(found->parent)) path_.pop_back();
    path_.push_back(*found);
    waiting_.erase(std::next(found).base());
  }

  std::vector<Entry> waiting_;
  std::vector<Entry> path_;
  std::int64_t opened_ = 0;
};

}  // namespace pathlab::detail
