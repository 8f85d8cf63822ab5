#pragma once

#include <algorithm>
#include <limits>
#include <type_traits>
#include <vector>

#include <pathlab/algorithms/kit/priority.hpp>
#include <pathlab/algorithms/search/depth_first/transposition_table.hpp>

namespace pathlab::detail {

struct PassLimits {
  Cost threshold;  // on the key
  Cost enough =
      infinite_cost;  // a path this cheap ends the pass; a dearer one lowers the threshold
  std::int64_t expansions = std::numeric_limits<std::int64_t>::max();
};

struct Pass {
  std::int64_t expanded = 0;
  bool cut_short = false;  // by its limit on expansions
  Cost highest_within = 0;
  Cost least_beyond = infinite_cost;
};

// Depth-first searches of one tree, each up to a threshold: what IDA* and BTS repeat. A node's
// children are made together, and wait on a stack.
template <class Tree>
class BoundedPasses {
 public:
  using Position = typename Tree::Position;

  BoundedPasses(Tree& tree, const SearchOptions& options)
      : tree_(tree), key_(options.weight), budget_(options.limits) {}

  Cost root_key() const { return key_(0, tree_.root_estimate()); }
  // The best path of all passes so far.
  TreeAnswer<Position>& answer() { return answer_; }

  // The table is a TranspositionTable, or nullptr for none.
  template <class Table = std::nullptr_t>
  [[gnu::flatten, gnu::noinline]] Pass run(PassLimits limits, Table table = nullptr) {
    constexpr bool has_table = !std::is_null_pointer_v<Table>;
    const Node root{tree_.root(), 0, 0};
    if constexpr (has_table) table->admit(tree_.words_of(root.position), 0);
    tree_.opened(root.position, root.position, 0);
    tree_.holds(sizeof(Node));
    const LinearPriority key_of = key_;  // in registers, unlike a member
    std::int64_t expanded = 0;
    Cost highest_within = root_key();
    Cost least_beyond = infinite_cost;
    for (stack_.assign(1, root); !stack_.empty() && expanded < limits.expansions;) {
      if (!budget_.spend()) [[unlikely]] {
        answer_.outcome = Outcome::limit;
        break;
      }
      const std::uint32_t depth = stack_.back().depth;
      if (depth == path_.size()) lengthen_path(root);
      const Node& node = path_[depth] = stack_.back();
      stack_.pop_back();
      ++expanded;
      tree_.enter(node.position, node.g, depth);
      if (tree_.is_goal(node.position)) [[unlikely]] {
        if (node.g < answer_.cost) keep_path(depth);
        answer_.left_siblings = node.g <= limits.enough;
        if (answer_.left_siblings) break;
        limits.threshold = std::min(limits.threshold, key_of(node.g, 0) - 1);
        continue;
      }
      const auto offer = [&](Cost cost, Cost estimate, const auto& make_child) {
        const Cost g = node.g + cost;
        const Cost key = key_of(g, estimate);
        if (key <= limits.threshold) {
          stack_.push_back({make_child(), depth + 1, g});
          const Position& child = stack_.back().position;
          bool is_wanted = !tree_.is_on_path(child);
          if constexpr (has_table) is_wanted = is_wanted && table->admit(tree_.words_of(child), g);
          if (!is_wanted) return stack_.pop_back();
          tree_.opened(child, node.position, g);
          highest_within = std::max(highest_within, key);
        } else if (!has_table && !tree_.may_close_cycles()) {
          least_beyond = std::min(least_beyond, key);
        } else if (key < least_beyond && leads_on(make_child(), g, table)) {
          least_beyond = key;
        }
      };
      tree_.expand(node.position, path_[depth == 0 ? 0 : depth - 1].position, offer);
      std::size_t held = (stack_.size() + depth + 1) * sizeof(Node);
      if constexpr (has_table) held += table->used_bytes();
      tree_.holds(held);
      tree_.tidy([&](const auto& keep) {
        for (const Node& waiting : stack_) keep(waiting.position);
        for (std::size_t step = 0; step <= depth; ++step) keep(path_[step].position);
        for (const Position& position : answer_.path) keep(position);
        if constexpr (has_table) table->for_each_state(keep);
      });
    }
    const bool cut_short = expanded == limits.expansions && !stack_.empty();
    if (cut_short) {
      for (const Node& node : stack_) tree_.dropped(node.position);
    }
    answer_.bytes = allocated_bytes(stack_, path_);
    return {expanded, cut_short, highest_within, least_beyond};
  }

 private:
  struct Node {
    Position position;
    std::uint32_t depth;
    Cost g;
  };

  // A child that no threshold would let in must not call for another pass. Otherwise the passes
  // would never end where no goal can be reached.
  template <class Table>
  bool leads_on(const Position& child, [[maybe_unused]] Cost g, [[maybe_unused]] Table table) {
    if constexpr (!std::is_null_pointer_v<Table>) {
      if (table->is_redundant(tree_.words_of(child), g)) return false;
    }
    return !tree_.is_on_path(child);
  }

  [[gnu::noinline]] void lengthen_path(const Node& filler) { path_.push_back(filler); }

  [[gnu::noinline]] void keep_path(std::size_t depth) {
    answer_ = {Outcome::found, path_[depth].g};
    answer_.path.reserve(depth + 1);
    for (std::size_t step = 0; step <= depth; ++step) answer_.path.push_back(path_[step].position);
  }

  Tree& tree_;
  LinearPriority key_;
  Budget budget_;
  std::vector<Node> stack_;
  std::vector<Node> path_;
  TreeAnswer<Position> answer_;
};

}  // namespace pathlab::detail
