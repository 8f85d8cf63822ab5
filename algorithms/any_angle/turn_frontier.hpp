#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include <pathlab/algorithms/any_angle/scanner.hpp>
#include <pathlab/algorithms/indexes/short_queue.hpp>
#include <pathlab/algorithms/kit/contracts.hpp>
#include <pathlab/algorithms/kit/node_map.hpp>
#include <pathlab/algorithms/kit/show.hpp>

namespace pathlab::detail {

// The labels and open list of A* over turning corners, by their numbers. An end of the query that
// is no turning corner has one of two numbers after theirs. Lengths are doubles, in cells, since
// rounding each segment to the map's unit would add up. The observer gets the map's nodes and unit.
class TurnFrontier {
 public:
  using Entry = ShortQueue::Item;

  explicit TurnFrontier(const Scanner& scanner)
      : map_(scanner.map()), corners_(scanner.corners()) {}

  void start(Query query, auto& observer) {
    labels_.clear();
    queue_.clear();
    ends_ = {corner_at(map_, query.source), corner_at(map_, query.target)};
    const auto number = [&](NodeId node, NodeId spare) {
      return corners_.contains(node) ? corners_.number_of(node) : corners_.count() + spare;
    };
    source_ = number(query.source, 0);
    target_ = query.target == query.source ? source_ : number(query.target, 1);
    open(source_, source_, 0, length_between(ends_[0], ends_[1]), observer);
  }

  NodeId source() const { return source_; }
  NodeId target() const { return target_; }
  Corner place(NodeId number) const {
    return number < corners_.count() ? corners_[number] : ends_[number - corners_.count()];
  }
  double g(NodeId number) const { return labels_.get(number).g; }
  // For any corner but the source.
  Turn turn(NodeId number) const {
    return {corners_.blocked(number), place(labels_.get(number).parent), corners_[number]};
  }

  // Equal lengths that were summed in different orders differ in their last bits, which is no gain.
  bool improves(NodeId number, double length) const { return length < g(number) * (1 - 0x1p-48); }

  void open(NodeId number, NodeId parent, double length, double h, auto& observer) {
    if constexpr (observed<decltype(observer)>) {
      observer.opened(forward, node(number), node(parent), cost(length), labels_.get(number).state);
      kit::show_cost(observer, "h", cost(h), node(number));
    }
    labels_.set(number, {length, parent, NodeState::open});
    push(length + h, number, 0, observer);
  }

  // For a corner that sees the target.
  void open_target(NodeId parent, auto& observer) {
    const double length = g(parent) + length_between(place(parent), ends_[1]);
    observer.generated(forward, 1);
    if (improves(target_, length)) open(target_, parent, length, 0, observer);
  }

  // A corner's own entry has the tag 0. Doubles that are not negative are ordered as their bits
  // are.
  void push(double f, NodeId number, std::uint32_t tag, auto& observer) {
    queue_.push({std::bit_cast<Cost>(f), number, tag});
    observer.queued(forward, queue_.size());
  }
  bool empty() const { return queue_.empty(); }
  Entry pop() { return queue_.pop(); }
  bool is_stale(Entry entry) const { return labels_.get(entry.node).state != NodeState::open; }

  // Gives each open corner the guide's new estimate. The target must not be open.
  [[gnu::noinline]] void estimate_again(const auto& guide, auto& observer) {
    waiting_.clear();
    while (!empty()) waiting_.push_back(pop());
    queue_.clear();
    for (; !waiting_.empty(); waiting_.pop_back()) {
      const Entry entry = waiting_.back();
      if (entry.tag != 0) {
        queue_.push(entry);
      } else if (!is_stale(entry)) {
        const double h = guide.estimate(entry.node, corners_[entry.node]);
        if constexpr (observed<decltype(observer)>)
          kit::show_cost(observer, "h", cost(h), node(entry.node));
        push(g(entry.node) + h, entry.node, 0, observer);
      }
    }
  }

  void close(Entry entry, auto& observer) {
    Label label = labels_.get(entry.node);
    label.state = NodeState::closed;
    labels_.set(entry.node, label);
    if constexpr (observed<decltype(observer)>) {
      observer.expanded(forward, node(entry.node), cost(label.g),
                        {cost(std::bit_cast<double>(entry.key)), 1});
    }
  }

  // The path to the target, without the corners at which it goes straight on.
  Answer answer() {
    path_.assign(1, node(target_));
    for (NodeId at = target_, kept = target_; at != source_;) {
      at = labels_.get(at).parent;
      if (at != source_ && in_line(place(labels_.get(at).parent), place(at), place(kept))) continue;
      path_.push_back(node(at));
      kept = at;
    }
    std::ranges::reverse(path_);
    return {Outcome::found, map_.cost_of(path_), path_};
  }

  std::size_t bytes() const {
    return labels_.bytes() + queue_.bytes() + allocated_bytes(waiting_, path_);
  }
  static constexpr RecordSizes record_sizes() { return {sizeof(Label), sizeof(Entry)}; }

 private:
  struct Label {
    double g = std::numeric_limits<double>::infinity();
    NodeId parent = no_node;
    NodeState state = NodeState::fresh;
  };

  static Cost cost(double length) { return std::llround(length * CornerMap::unit); }
  static bool in_line(Corner first, Corner second, Corner third) {
    return std::int64_t{second.x - first.x} * (third.y - second.y) ==
           std::int64_t{second.y - first.y} * (third.x - second.x);
  }
  NodeId node(NodeId number) const { return map_.node_at(place(number).x, place(number).y); }

  const CornerMap& map_;
  const TurningCorners& corners_;
  std::array<Corner, 2> ends_;
  NodeId source_ = no_node;
  NodeId target_ = no_node;
  kit::NodeMap<Label> labels_;
  ShortQueue queue_;
  std::vector<Entry> waiting_;
  std::vector<NodeId> path_;
};

}  // namespace pathlab::detail
