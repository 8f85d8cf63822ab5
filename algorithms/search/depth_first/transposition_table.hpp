#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include <pathlab/algorithms/search/depth_first/path_states.hpp>
#include <pathlab/algorithms/search/depth_first/tree.hpp>

namespace pathlab::detail {

// Remembers the least g with which IDA* has reached each state, as far as there is room. A way to a
// state is redundant if a cheaper one is known, or if this iteration has taken one as cheap. So a
// best path's states are each expanded in every iteration that gets to them, and losing an entry
// costs only work. Whole states are kept, since two that shared a hash could hide the best path.
class TranspositionTable {
 public:
  // It starts small and grows fourfold. The old slots are held beside the new while they move, so
  // the largest table takes four fifths of what is allowed.
  TranspositionTable(std::size_t state_words, const TreeMethod& method)
      : method_(method),
        slot_words_(header_words + state_words),
        most_slots_(std::max<std::size_t>(method.table_bytes / 5 * 4 / slot_bytes(), 1)) {
    while (most_slots_ >> halvings_ >= 256) halvings_ += 2;
    resize();
  }

  void begin_iteration() { ++iteration_; }

  [[gnu::noinline]] bool is_redundant(StateWords state, Cost g) {
    return is_redundant_by(slot_for(state), state, g);
  }

  // Notes a way to the state, and returns false if it is redundant.
  [[gnu::noinline]] bool admit(StateWords state, Cost g) {
    if (halvings_ > 0 && 2 * size_ > slots_) grow();
    Word* const slot = slot_for(state);
    if (is_redundant_by(slot, state, g)) return false;
    size_ += slot[iteration_word] == 0 ? 1 : 0;
    slot[iteration_word] = iteration_;
    slot[g_word] = static_cast<Word>(g);
    std::ranges::copy(state, slot + header_words);
    return true;
  }

  void for_each_state(const auto& visit) const {
    for (std::size_t first = 0; first < words_.size(); first += slot_words_) {
      const StateWords slot(&words_[first], slot_words_);
      if (slot[iteration_word] != 0) visit(slot.subspan(header_words));
    }
  }

  std::size_t used_bytes() const { return size_ * slot_bytes(); }
  std::size_t peak_bytes() const { return peak_bytes_; }

 private:
  using Word = std::uint64_t;
  // A slot is these, and then its state. Iteration 0 marks an empty one.
  static constexpr std::size_t iteration_word = 0, g_word = 1, header_words = 2;
  static constexpr std::size_t most_probes = 8;

  std::size_t slot_bytes() const { return slot_words_ * sizeof(Word); }
  static bool holds(const Word* slot, StateWords state) {
    return std::equal(state.begin(), state.end(), slot + header_words, std::equal_to{});
  }
  bool is_redundant_by(const Word* slot, StateWords state, Cost g) const {
    if (slot[iteration_word] == 0 || !holds(slot, state)) return false;
    const auto known = static_cast<Cost>(slot[g_word]);
    return known < g || (known == g && slot[iteration_word] == iteration_);
  }

  // The state's own slot, or an empty one, or else that of the deepest state near it, which has the
  // least below it to save.
  Word* slot_for(StateWords state) {
    auto index = static_cast<std::size_t>(UnsignedWide{hash_of(state)} * slots_ >> 64);
    Word* deepest = &words_[index * slot_words_];
    for (std::size_t probe = 0; probe < most_probes; ++probe) {
      Word* const slot = &words_[index * slot_words_];
      if (slot[iteration_word] == 0 || holds(slot, state)) return slot;
      if (slot[g_word] > deepest[g_word]) deepest = slot;
      if (++index == slots_) index = 0;
    }
    return deepest;
  }

  // Empties the table, and returns what it held.
  std::vector<Word> resize() {
    slots_ = most_slots_ >> halvings_;
    size_ = 0;
    const std::size_t bytes = allocated_bytes(words_) + slots_ * slot_bytes();
    method_.allow(bytes);
    peak_bytes_ = bytes;
    return std::exchange(words_, std::vector<Word>(slots_ * slot_words_));
  }

  void grow() {
    halvings_ -= 2;
    const std::vector<Word> old = resize();
    for (std::size_t first = 0; first < old.size(); first += slot_words_) {
      const StateWords entry(&old[first], slot_words_);
      if (entry[iteration_word] == 0) continue;
      Word* const slot = slot_for(entry.subspan(header_words));
      size_ += slot[iteration_word] == 0 ? 1 : 0;
      std::ranges::copy(entry, slot);
    }
  }

  const TreeMethod& method_;
  std::size_t slot_words_;
  std::size_t most_slots_;
  int halvings_ = 0;  // of most_slots_, to give slots_
  std::size_t slots_ = 0;
  std::size_t size_ = 0;
  std::size_t peak_bytes_ = 0;
  Word iteration_ = 0;
  std::vector<Word> words_;
};

}  // namespace pathlab::detail
