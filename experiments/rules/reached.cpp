#include <algorithm>
#include <iostream>
#include <tuple>

#include <fmt/format.h>

#include <pathlab/experiments/rules/reached.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {

Reached::Reached(const CheckedMoves& moves, Side side, std::span<const std::string> starts,
                 std::size_t most, const Texts& endless)
    : moves_(moves) {
  for (const std::string& start : starts) states_.number(start);
  try {
    is_whole_ = grow(side, most, endless);
    check_reversal(side);
  } catch (const OutOfRange&) {
    is_whole_ = false;
  } catch (const OutsideFailure& failure) {
    const bool lacks_memory = failure.limit == "max_memory" || failure.limit == free_memory_limit;
    if (!lacks_memory) throw;
    is_whole_ = false;
  }
}

bool Reached::grow(Side side, std::size_t most, const Texts& endless) {
  const std::size_t most_bytes = std::max<std::size_t>(1000 * most, 64'000'000);
  Cost longest_path = 0;
  BatchSize batch_size;
  for (NodeId node = 0; node < states_.size();) {
    std::vector<std::string> batch(batch_size.next(states_.size() - node));
    for (NodeId index = 0; index < batch.size(); ++index) batch[index] = states_[node + index];
    for (const std::vector<CheckedMove>& list : moves_.moves(side, batch)) {
      if (endless.contains(states_[node])) return false;
      Cost dearest = 0;
      for (const CheckedMove& move : list) {
        arcs_.push_back({node, states_.number(move.next), move.cost});
        dearest = std::max(dearest, move.cost);
      }
      first_arcs_.push_back(arcs_.size());
      longest_path += dearest;
      ++node;
      if (states_.size() > most || bytes() > most_bytes || longest_path > infinite_cost / 4)
        return false;
    }
  }
  return true;
}

// Among the states whose moves are listed, both sides must have the same moves.
void Reached::check_reversal(Side side) const {
  const Reversal reversal = moves_.source().reversal;
  if (reversal == Reversal::none || (reversal == Reversal::listed && !is_whole_)) return;
  std::vector<Arc> own;
  std::ranges::copy_if(arcs_, std::back_inserter(own),
                       [&](const Arc& arc) { return has_moves_of(arc.to); });
  std::vector<Arc> others;
  if (reversal == Reversal::same_moves) {
    others = own;
    for (Arc& arc : others) std::swap(arc.from, arc.to);
  } else {
    in_batches(
        states_.size(), [&](std::size_t node) { return states_[static_cast<NodeId>(node)]; },
        [&](const std::vector<std::string>& batch, std::size_t node) {
          for (const std::vector<CheckedMove>& list : moves_.moves(opposite(side), batch)) {
            for (const CheckedMove& move : list) {
              const NodeId from = states_.find(move.next);
              if (from != no_node) others.push_back({from, static_cast<NodeId>(node), move.cost});
            }
            ++node;
          }
        });
  }
  const auto order = [](const Arc& arc) { return std::tuple(arc.from, arc.to, arc.cost); };
  std::ranges::sort(own, {}, order);
  std::ranges::sort(others, {}, order);
  const auto require_within = [&](const auto& some, const auto& all, Side known) {
    for (const Arc& arc : some) {
      if (std::ranges::binary_search(all, order(arc), {}, order)) continue;
      moves_.refute_reversal(known, states_[side == forward ? arc.from : arc.to],
                             states_[side == forward ? arc.to : arc.from], arc.cost);
    }
  };
  require_within(own, others, side);
  require_within(others, own, opposite(side));
}

std::span<const Arc> Reached::arcs_of(NodeId node) const {
  if (!has_moves_of(node)) return {};
  return std::span(arcs_).subspan(first_arcs_[node], first_arcs_[node + 1] - first_arcs_[node]);
}

std::vector<NodeId> Reached::nodes_from(std::span<const std::string> starts) const {
  std::vector<NodeId> nodes;
  std::vector<bool> is_met(states_.size());
  const auto meet = [&](NodeId node) {
    if (!is_met[node]) nodes.push_back(node);
    is_met[node] = true;
  };
  for (const std::string& start : starts) meet(states_.find(start));
  for (std::size_t expanded = 0; expanded < nodes.size();) {
    for (const Arc& arc : arcs_of(nodes[expanded++])) meet(arc.to);
  }
  return nodes;
}

std::vector<NodeId> Reached::goals_among(const std::vector<NodeId>& nodes,
                                         const std::string& goal) const {
  if (!is_test(goal)) {
    const NodeId node = states_.find(goal);
    return std::ranges::count(nodes, node) != 0 ? std::vector{node} : std::vector<NodeId>{};
  }
  const std::scoped_lock lock(mutex_);
  constexpr std::size_t most_kept_tests = 16;
  if (passes_.size() > most_kept_tests) passes_.clear();
  std::vector<std::optional<bool>>& passes = passes_[goal];
  passes.resize(states_.size());
  std::vector<NodeId> untested;
  std::ranges::copy_if(nodes, std::back_inserter(untested),
                       [&](NodeId node) { return !passes[node].has_value(); });
  in_batches(
      untested.size(), [&](std::size_t index) { return states_[untested[index]]; },
      [&](const std::vector<std::string>& batch, std::size_t index) {
        for (const bool is_goal : moves_.goals(batch, name_of_test(goal)))
          passes[untested[index++]] = is_goal;
      });
  std::vector<NodeId> goals;
  std::ranges::copy_if(nodes, std::back_inserter(goals),
                       [&](NodeId node) { return passes[node] == true; });
  return goals;
}

std::shared_ptr<const Reached> WholeParts::around(std::span<const std::string> starts) const {
  const std::scoped_lock lock(mutex_);
  for (const std::string& start : starts) {
    recall_fault(start);
    if (most_ == 0 || endless_.contains(start)) return nullptr;
  }
  for (const auto& part : recent_) {
    const auto holds = [&](const std::string& start) {
      return part->states().find(start) != no_node;
    };
    if (std::ranges::all_of(starts, holds)) return part;
  }
  std::shared_ptr<const Reached> part;
  try {
    part = std::make_shared<Reached>(moves_, forward, starts, most_, endless_);
  } catch (const OutsideFailure& failure) {
    if (starts.size() == 1) note_fault(starts.front(), failure);
    throw;
  } catch (const std::bad_alloc&) {
    recent_.clear();
  }
  const bool is_whole = part != nullptr && part->is_whole();
  if (starts.size() > 1) return is_whole ? part : nullptr;
  if (!is_whole) {
    if (endless_.empty()) {
      std::cerr << fmt::format(
          "{}: {} reaches too much for Boost.Graph; 'max_states' is {}, and 0 saves the try\n",
          space_, moves_.quoted(starts.front()), grouped(std::to_string(most_)));
    }
    endless_.insert(starts.front());
    return nullptr;
  }
  constexpr std::size_t most_kept_bytes = 200'000'000;
  std::size_t bytes = part->bytes();
  std::erase_if(recent_,
                [&](const auto& old) { return (bytes += old->bytes()) > most_kept_bytes; });
  return recent_.emplace_front(std::move(part));
}

void WholeParts::note_fault(const std::string& start, const OutsideFailure& fault) const {
  const std::scoped_lock lock(faults_mutex_);
  faults_.emplace(start, fault);
}

void WholeParts::recall_fault(const std::string& start) const {
  const std::scoped_lock lock(faults_mutex_);
  if (const auto found = faults_.find(start); found != faults_.end())
    throw OutsideFailure(found->second);
}

}  // namespace pathlab::detail
