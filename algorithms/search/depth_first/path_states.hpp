#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <pathlab/algorithms/graph/types.hpp>

namespace pathlab::detail {

using StateWords = std::span<const std::uint64_t>;

// Its high bits are the well mixed ones.
inline std::uint64_t hash_of(StateWords state) {
  std::uint64_t hash = 0;
  for (const std::uint64_t word : state) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15;
    hash = (hash ^ hash >> 32) * 0xbf58476d1ce4e5b9;
  }
  return hash;
}

// The states of a depth-first search's path, chained by their hashes so that a long path need not
// be read through for each child.
class PathStates {
 public:
  // Cuts the path to `depth` states, and appends this one.
  void set_end(std::size_t depth, StateWords state) {
    for (; links_.size() > depth; links_.pop_back())
      last_in_chain_[links_.back().chain] = links_.back().earlier;
    words_.resize(depth * state.size());
    for (const std::uint64_t word : state) words_.push_back(word);
    const std::uint32_t chain = chain_of(state);
    links_.push_back({chain, last_in_chain_[chain]});
    last_in_chain_[chain] = static_cast<std::uint32_t>(links_.size());
  }

  bool holds(StateWords state) const {
    for (auto place = last_in_chain_[chain_of(state)]; place != 0;
         place = links_[place - 1].earlier) {
      if (std::ranges::equal(state, StateWords(&words_[(place - 1) * state.size()], state.size())))
        return true;
    }
    return false;
  }

  std::size_t bytes() const { return allocated_bytes(words_, links_); }

 private:
  static constexpr int chain_bits = 9;

  // Places count from 1, and 0 ends a chain.
  struct Link {
    std::uint32_t chain;
    std::uint32_t earlier;
  };

  static std::uint32_t chain_of(StateWords state) {
    return static_cast<std::uint32_t>(hash_of(state) >> (64 - chain_bits));
  }

  std::vector<std::uint64_t> words_;
  std::vector<Link> links_;
  std::array<std::uint32_t, 1 << chain_bits> last_in_chain_{};
};

}  // namespace pathlab::detail
