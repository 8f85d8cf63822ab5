#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include <pathlab/algorithms/kit/contracts.hpp>
#include <pathlab/algorithms/kit/show.hpp>

namespace pathlab {

// Follows a recorded search step by step, for traces and pictures. See Unobserved for the events.
class Listener {
 public:
  virtual ~Listener() = default;
  virtual void opened(Side, NodeId /*node*/, NodeId /*parent*/, Cost /*g*/, NodeState /*before*/) {}
  virtual void expanded(Side, NodeId /*node*/, Cost /*g*/, Bound) {}
  virtual void dropped(Side, NodeId /*node*/) {}
  virtual void met(NodeId /*node*/, Cost /*cost*/) {}
  virtual void solved(const Answer&, Fraction /*bound*/) {}
  virtual void shown(const kit::Shown& /*number*/) {}
};

namespace kit {

// What an anytime search had at one moment.
struct Solution {
  Cost cost = 0;
  Fraction bound;
  std::int64_t expanded = 0;
  std::vector<NodeId> path;
};

}  // namespace kit

struct Counts {
  std::int64_t expanded = 0;
  std::int64_t necessary = 0;  // expansions made while the search's bound was below the optimum
  std::int64_t reexpanded = 0;
  std::int64_t generated = 0;
  std::int64_t touched = 0;  // a node that both sides label counts twice
  std::int64_t peak_open = 0;
  std::int64_t peak_entries = 0;

  bool operator==(const Counts&) const = default;
};

// The observer that counts.
class Recorder {
 public:
  // For a graph that grows, pass 0.
  explicit Recorder(std::size_t node_count) {
    for (Tally& tally : sides_) tally.expanded_in.resize(node_count);
  }

  // Call before each search. Without an optimum, pass 0.
  void restart(Cost optimum, Listener* listener = nullptr) {
    optimum_ = optimum;
    listener_ = listener;
    concurrent_ = false;
    ++search_;
    counters_.clear();
    by_bound_.clear();
    solutions_.clear();
    saw_nodes_ = true;
    for (Tally& tally : sides_) tally = {.expanded_in = std::move(tally.expanded_in)};
  }

  Listener* listener() const { return listener_; }
  void listen(Listener* listener) { listener_ = listener; }

  // For a search whose sides run on two threads. Its peaks are the sums of each side's.
  void separate_sides() { concurrent_ = true; }

  Counts counts() const {
    const Counts& one = sides_[forward].counts;
    const Counts& other = sides_[backward].counts;
    const auto peak = [&](std::int64_t Counts::* field) {
      return concurrent_ ? one.*field + other.*field : std::max(one.*field, other.*field);
    };
    return {one.expanded + other.expanded,     one.necessary + other.necessary,
            one.reexpanded + other.reexpanded, one.generated + other.generated,
            one.touched + other.touched,       peak(&Counts::peak_open),
            peak(&Counts::peak_entries)};
  }

  void opened(Side side, NodeId node, NodeId parent, Cost g, NodeState before) {
    Tally& tally = sides_[side];
    tally.counts.touched += before == NodeState::fresh;
    tally.open += before != NodeState::open;
    tally.counts.peak_open = std::max(tally.counts.peak_open, together(side, &Tally::open));
    if (listener_ != nullptr) tell(&Listener::opened, side, node, parent, g, before);
  }

  void expanded(Side side, NodeId node, Cost g, Bound bound) {
    Tally& tally = sides_[side];
    --tally.open;
    ++tally.counts.expanded;
    tally.counts.necessary += bound.value < bound.scale * optimum_;
    if (node < tally.expanded_in.size()) {
      tally.counts.reexpanded += tally.expanded_in[node] == search_;
      tally.expanded_in[node] = search_;
    } else {
      expanded_in_growing_graph(tally, node, bound);
    }
    if (listener_ != nullptr) tell(&Listener::expanded, side, node, g, bound);
  }

  // A whole pass of a search that keeps no nodes, and so cannot say which it has seen before.
  void iterated(Bound bound, std::int64_t expanded, std::int64_t generated) {
    Counts& counts = sides_[forward].counts;
    counts.expanded += expanded;
    counts.generated += generated;
    counts.necessary += bound.value < bound.scale * optimum_ ? expanded : 0;
    by_bound_[bound.value / bound.scale] += expanded;
    saw_nodes_ = false;
  }
  // False after iterated(): only expanded, necessary and generated have been counted.
  bool saw_nodes() const { return saw_nodes_; }

  // On a graph that grows: the necessary expansions, if the optimum turns out to be this.
  std::int64_t necessary_for(Cost optimum) const {
    std::int64_t necessary = 0;
    for (const auto& [bound, expanded] : by_bound_) necessary += bound < optimum ? expanded : 0;
    return necessary;
  }

  void dropped(Side side, NodeId node) {
    --sides_[side].open;
    if (listener_ != nullptr) tell(&Listener::dropped, side, node);
  }

  void generated(Side side, std::size_t successors) {
    sides_[side].counts.generated += static_cast<std::int64_t>(successors);
  }

  void queued(Side side, std::size_t entries) {
    Tally& tally = sides_[side];
    tally.entries = static_cast<std::int64_t>(entries);
    tally.counts.peak_entries =
        std::max(tally.counts.peak_entries, together(side, &Tally::entries));
  }

  void met(NodeId node, Cost cost) {
    if (listener_ != nullptr) tell(&Listener::met, node, cost);
  }

  void shown(const kit::Shown& number) {
    if (listener_ != nullptr) tell(&Listener::shown, number);
  }

  // The path is only copied here, so that checking it takes nothing from a time limit.
  void solved(const Answer& answer, Fraction bound) {
    solutions_.push_back(
        {answer.cost, bound, counts().expanded, {answer.path.begin(), answer.path.end()}});
    if (listener_ != nullptr) tell(&Listener::solved, answer, bound);
  }
  std::vector<kit::Solution>& solutions() { return solutions_; }

  // Only one thread of a search may call this.
  void count(std::string_view counter, double amount = 1) {
    auto found = counters_.find(counter);
    if (found == counters_.end()) found = counters_.emplace(counter, 0).first;
    found->second += amount;
  }
  // The search's own counters, by name.
  const std::map<std::string, double, std::less<>>& counters() const { return counters_; }

 private:
  struct alignas(128) Tally {
    Counts counts;
    std::int64_t open = 0;
    std::int64_t entries = 0;
    std::vector<std::uint32_t> expanded_in;  // the last search that expanded each node
    std::vector<bool> was_expanded;          // in its place, on a graph that grows
  };

  [[gnu::noinline]] void expanded_in_growing_graph(Tally& tally, NodeId node, Bound bound) {
    if (node >= tally.was_expanded.size()) tally.was_expanded.resize(2 * std::size_t{node} + 64);
    tally.counts.reexpanded += tally.was_expanded[node] ? 1 : 0;
    tally.was_expanded[node] = true;
    if (bound.scale > 0) ++by_bound_[bound.value / bound.scale];
  }

  std::int64_t together(Side side, std::int64_t Tally::* field) const {
    return sides_[side].*field + (concurrent_ ? 0 : sides_[opposite(side)].*field);
  }

  [[gnu::noinline]] void tell(auto event, auto... details) {
    const std::scoped_lock lock(listener_mutex_);
    (listener_->*event)(details...);
  }

  std::array<Tally, 2> sides_;
  std::map<std::string, double, std::less<>> counters_;
  std::map<Cost, std::int64_t> by_bound_;  // expansions, by the bound rounded down
  std::vector<kit::Solution> solutions_;
  bool saw_nodes_ = true;
  Cost optimum_ = 0;
  std::uint32_t search_ = 0;
  bool concurrent_ = false;
  Listener* listener_ = nullptr;
  std::mutex listener_mutex_;
};

}  // namespace pathlab
