#pragma once

// A puzzle as a tree, for the searches of search/depth_first/. No state is numbered or stored, so
// their speed is that of making a move and an estimate. A stepper supplies those for one kind of
// puzzle and heuristic:
//
//     Position                   a state, its `estimate`, and whatever makes the next one cheap
//     start(state), state_of(position), is_goal(position)
//     expand(position, parent, offer)
//
// `expand` is a tree's, and leaves out the move back to the parent.

#include <array>
#include <utility>
#include <vector>

#include <pathlab/algorithms/search/depth_first/methods.hpp>
#include <pathlab/algorithms/spaces/packing.hpp>

namespace pathlab::detail {

// The work that was done while a search had one lower bound.
struct Iteration {
  Bound bound;
  std::int64_t expanded = 0;
  std::int64_t generated = 0;
};

struct Deepened : TreeAnswer<spaces::State> {
  std::vector<Iteration> iterations;
};

// With `watches_path`, no path visits a state twice.
template <class Stepper, bool watches_path>
class PuzzleTree {
 public:
  struct Position {
    typename Stepper::Position own;
    std::uint32_t later_siblings;
  };

  PuzzleTree(const Stepper& stepper, const spaces::Space& space, const spaces::State& source)
      : stepper_(stepper), packing_(space.shape()), root_{stepper.start(source), 0} {}

  Deepened solve(const TreeMethod& method, const SearchOptions& options) {
    const TreeAnswer<Position> answer = search_tree(*this, method, options);
    Deepened result{{.outcome = answer.outcome, .bytes = answer.bytes + path_.bytes()}};
    if (answer.outcome == Outcome::found) {
      result.cost = answer.cost;
      for (const Position& position : answer.path) {
        result.path.push_back(stepper_.state_of(position.own));
        // The usual recursion makes one child at a time, and so would not have made these.
        if (answer.left_siblings) current_.generated -= position.later_siblings;
      }
    }
    begin({});
    result.iterations = std::move(iterations_);
    return result;
  }

  const Position& root() const { return root_; }
  Cost root_estimate() const { return root_.own.estimate; }
  bool is_goal(const Position& position) const { return stepper_.is_goal(position.own); }
  // Valid until the next call.
  StateWords words_of(const Position& position) {
    packing_.pack(stepper_.state_of(position.own), words_.data());
    return {words_.data(), packing_.words()};
  }

  void expand(const Position& position, const Position& parent, const auto& offer) {
    std::uint32_t children = 0;
    const auto count = [&](Cost cost, Cost estimate, const auto& make_child) {
      offer(cost, estimate, [&] { return Position{make_child(), children}; });
      ++children;
    };
    stepper_.expand(position.own, parent.own, count);
    current_.generated += children;
  }

  void enter(const Position& position, Cost /*g*/, std::size_t depth) {
    ++current_.expanded;
    if (watches_path) path_.set_end(depth, words_of(position));
  }
  static bool may_close_cycles() { return watches_path; }
  bool is_on_path(const Position& position) {
    return watches_path && path_.holds(words_of(position));
  }

  void begin(Bound bound) {
    if (current_.expanded > 0) iterations_.push_back(current_);
    current_ = {bound};
  }
  static void opened(const Position& /*child*/, const Position& /*parent*/, Cost /*g*/) {}
  static void dropped(const Position& /*position*/) {}
  static void valued(const Position& /*position*/, Cost /*value*/) {}
  static void holds(std::size_t /*bytes*/) {}
  static void tidy(const auto& /*list_held*/) {}

 private:
  const Stepper& stepper_;
  Packing packing_;
  Position root_;
  std::array<Packing::Word, spaces::State::capacity / 8> words_{};
  PathStates path_;
  Iteration current_;
  std::vector<Iteration> iterations_;
};

}  // namespace pathlab::detail
