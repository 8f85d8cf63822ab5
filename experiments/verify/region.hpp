#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include <pathlab/experiments/verify/oracle.hpp>
#include <pathlab/experiments/verify/plain_moves.hpp>

namespace pathlab::detail {

// Boost.Graph searches a space in full if it has no more states than this.
inline constexpr double most_states_for_boost = 2'000'000;

// Part of a state space, written out by the plain rules as a graph for the oracle.
class Region {
 public:
  // Takes the moves of the states nearest to the start, until there are `most` states or no more.
  Region(const PlainRules& rules, const Row& start, std::size_t most);

  // Takes the moves of a state too, and returns where they lead.
  std::vector<NodeId> add_moves(NodeId node);
  // Ends the adding.
  void finish();

  std::size_t size() const { return rows_.size(); }
  const Row& row(NodeId node) const { return *rows_[node]; }
  NodeId find(const Row& row) const;  // no_node if it lies outside
  bool has_all_moves(NodeId node) const { return expanded_[node]; }
  bool is_whole() const;
  const Oracle& oracle() const { return *oracle_; }

 private:
  NodeId add(const Row& row);

  const PlainRules& rules_;
  std::unordered_map<Row, NodeId> nodes_;
  std::vector<const Row*> rows_;
  std::vector<bool> expanded_;
  std::vector<Arc> arcs_;
  std::optional<Oracle> oracle_;
};

// The connected parts of a small space, each written out when it is first needed. For all threads.
class WholeRegions {
 public:
  explicit WholeRegions(const PlainRules& rules) : rules_(rules) {}

  // Null if the state reaches too many, or if the parts together would be too large.
  const Region* around(const Row& state) const;

 private:
  const PlainRules& rules_;
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<Region>> regions_;
};

}  // namespace pathlab::detail
