#pragma once

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include <pathlab/algorithms/queues/entry.hpp>

namespace pathlab::detail {

// The window should cover `key_span`. A span of 0 asks for no buckets.
struct RingShape {
  Key key_span = 0;
  std::size_t buckets = 4096;  // a power of two, from 128
};

// Buckets for the keys in a window that moves up with the least key. A bucket is a linked list,
// and is sorted when it comes first, so entries leave in exactly the heap's order. Buckets are
// narrow enough that most are in order already.
class BucketRing {
 public:
  explicit BucketRing(RingShape shape)
      : mask_(shape.buckets - 1),
        // One word short of the ring, so that it never wraps into the word where it starts.
        window_(shape.key_span > 0 ? shape.buckets - 64 : 0),
        shift_(std::bit_width(static_cast<std::uint64_t>(shape.key_span) / (shape.buckets - 64))),
        heads_(window_ > 0 ? shape.buckets : 0),
        filled_(heads_.size() / 64),
        used_words_((filled_.size() + 63) / 64),
        links_{{.entry = {infinite_cost, 0, 0}}} {}

  std::size_t size() const { return size_; }
  std::size_t bytes() const {
    return allocated_bytes(heads_, filled_, used_words_, links_, sorting_);
  }

  void clear() {
    for (std::size_t group = 0; group < used_words_.size(); ++group) {
      for (std::uint64_t& words = used_words_[group]; words != 0; words &= words - 1) {
        const std::size_t word = 64 * group + std::countr_zero(words);
        for (std::uint64_t& bits = filled_[word]; bits != 0; bits &= bits - 1) {
          heads_[64 * word + std::countr_zero(bits)] = end_of_list;
        }
      }
    }
    links_.resize(1);
    free_ = end_of_list;
    size_ = 0;
    current_ = 0;
  }

  // Starts the window at `least`, which no entry's key may be below.
  void advance_to(Key least) {
    current_ = size_ == 0 ? least >> shift_ : std::max(current_, least >> shift_);
  }

  // Refuses an entry outside the window, and one that would disorder the bucket being emptied.
  bool try_push(const Entry& entry) {
    const auto ahead = static_cast<std::uint64_t>((entry.key >> shift_) - current_);
    if (ahead >= window_) [[unlikely]] {
      return false;
    }
    const std::size_t index = static_cast<std::size_t>(entry.key >> shift_) & mask_;
    const Head head = heads_[index];
    const bool disorders = !precedes(entry, links_[head / 2].entry);
    if (ahead < std::uint64_t{disorders}) [[unlikely]] {
      return false;
    }
    if (free_ == end_of_list) [[unlikely]] {
      add_free_link();
    }
    const std::uint32_t link = free_;
    free_ = links_[link].next;
    links_[link].entry = entry;
    links_[link].next = head / 2;
    heads_[index] = 2 * link | (head & 1) | disorders;
    filled_[index / 64] |= std::uint64_t{1} << index % 64;
    used_words_[index / 4096] |= std::uint64_t{1} << index / 64 % 64;
    ++size_;
    return true;
  }

  // Sorting a bucket may discard the entries for which dead(entry) is true.
  const Entry& top(const auto& dead) {
    first_ = first_filled();
    if ((heads_[first_] & 1) != 0) put_in_order(heads_[first_], dead);
    return links_[heads_[first_] / 2].entry;
  }

  // Removes what top() last returned.
  void pop() {
    const std::uint32_t next = release(heads_[first_] / 2);
    heads_[first_] = 2 * next;
    filled_[first_ / 64] ^= std::uint64_t{next == end_of_list} << first_ % 64;
  }

 private:
  using Head = std::uint32_t;  // twice the first link, plus 1 if the list may be out of order
  static constexpr std::uint32_t end_of_list = 0;  // a link whose entry comes after all others

  struct Link {
    Entry entry;
    std::uint32_t next = end_of_list;
  };

  // Every expansion waits for this, so the usual case is one load behind a predictable branch.
  std::size_t first_filled() {
    std::size_t word = (static_cast<std::size_t>(current_) & mask_) / 64;
    while (filled_[word] == 0) [[unlikely]] {
      word = word_after_empty(word);
    }
    return 64 * word + std::countr_zero(filled_[word]);
  }

  std::size_t word_after_empty(std::size_t word) {
    std::size_t group = word / 64;
    used_words_[group] &= ~(std::uint64_t{1} << word % 64);
    std::uint64_t words = used_words_[group] & ~std::uint64_t{0} << word % 64;
    while (words == 0) {
      group = (group + 1) & mask_ / 4096;
      words = used_words_[group];
    }
    return 64 * group + std::countr_zero(words);
  }

  [[gnu::noinline]] void add_free_link() {
    free_ = static_cast<std::uint32_t>(links_.size());
    links_.emplace_back();
    sorting_.resize(links_.capacity());
  }

  // Returns the link that followed it.
  std::uint32_t release(std::uint32_t link) {
    --size_;
    return std::exchange(links_[link].next, std::exchange(free_, link));
  }

  void put_in_order(Head& head, const auto& dead) {
    const std::uint32_t first = head / 2;
    const std::uint32_t second = links_[first].next;
    if (links_[second].next != end_of_list) return sort(head, dead);
    // The usual case: two entries, which can only be the wrong way round.
    links_[first].next = end_of_list;
    links_[second].next = first;
    head = 2 * second;
  }

  [[gnu::noinline]] void sort(Head& head, const auto& dead) {
    // Live links gather at the front and dead ones at the back, which needs no branch.
    auto live_end = sorting_.begin();
    auto dead_begin = sorting_.end();
    for (std::uint32_t link = head / 2; link != end_of_list; link = links_[link].next) {
      const bool is_dead = dead(links_[link].entry);
      *live_end = *(dead_begin - 1) = link;
      live_end += !is_dead;
      dead_begin -= is_dead;
    }
    if (live_end == sorting_.begin()) *live_end++ = *dead_begin++;
    std::for_each(dead_begin, sorting_.end(), [&](std::uint32_t link) { release(link); });
    std::sort(sorting_.begin(), live_end, [&](std::uint32_t first, std::uint32_t second) {
      return precedes(links_[first].entry, links_[second].entry);
    });
    std::uint32_t next = end_of_list;
    while (live_end != sorting_.begin()) {
      const std::uint32_t link = *--live_end;
      links_[link].next = std::exchange(next, link);
    }
    head = 2 * next;
  }

  std::size_t mask_;
  std::uint64_t window_;
  int shift_;
  Key current_ = 0;  // the number of the window's first bucket
  std::size_t first_ = 0;
  std::size_t size_ = 0;
  std::vector<Head> heads_;
  std::vector<std::uint64_t> filled_;      // a bit for each bucket that holds anything
  std::vector<std::uint64_t> used_words_;  // a bit for each word of filled_ that may not be zero
  std::vector<Link> links_;
  std::uint32_t free_ = end_of_list;
  std::vector<std::uint32_t> sorting_;
};

}  // namespace pathlab::detail
