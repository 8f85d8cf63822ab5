#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include <pathlab/algorithms/queues/entry.hpp>

namespace pathlab::detail {

// Buckets for the keys in a window that moves up with the least key. A bucket is a linked list,
// and is sorted when it comes first, so entries leave in exactly the heap's order. Buckets are
// narrow enough that most are in order already.
class BucketRing {
 public:
  // The window covers at least `key_span`. With a span of 0 the ring accepts nothing.
  explicit BucketRing(Key key_span)
      : shift_(std::bit_width(static_cast<std::uint64_t>(key_span) / window_buckets)),
        window_(key_span > 0 ? window_buckets : 0),
        buckets_(key_span > 0 ? bucket_count : 0) {
    links_.push_back({.entry = {infinite_cost, 0, 0}});
  }

  bool empty() const { return filled_words_ == 0; }
  std::size_t bytes() const { return allocated_bytes(buckets_, links_, sorting_); }

  void clear() {
    for (; filled_words_ != 0; filled_words_ &= filled_words_ - 1) {
      const int word = std::countr_zero(filled_words_);
      for (std::uint64_t& bits = filled_[word]; bits != 0; bits &= bits - 1) {
        buckets_[64 * word + std::countr_zero(bits)] = {};
      }
    }
    links_.resize(1);
    free_ = end_of_list;
  }

  // Starts the window at `least`, which no entry's key may be below.
  void advance_to(Key least) {
    current_ = empty() ? least >> shift_ : std::max(current_, least >> shift_);
  }

  // Refuses an entry outside the window, and one that would disorder the bucket being emptied.
  bool try_push(const Entry& entry) {
    const auto ahead = static_cast<std::uint64_t>((entry.key >> shift_) - current_);
    if (ahead >= window_) [[unlikely]] {
      return false;
    }
    const std::size_t index = static_cast<std::size_t>(entry.key >> shift_) % bucket_count;
    Bucket& bucket = buckets_[index];
    const bool disorders = !precedes(entry, links_[bucket.head].entry);
    if (ahead < std::uint64_t{disorders}) [[unlikely]] {
      return false;
    }
    if (free_ == end_of_list) [[unlikely]] {
      add_free_link();
    }
    const std::uint32_t link = free_;
    free_ = links_[link].next;
    links_[link].entry = entry;
    links_[link].next = bucket.head;
    bucket = {link, bucket.disordered | disorders};
    filled_[index / 64] |= std::uint64_t{1} << index % 64;
    filled_words_ |= std::uint64_t{1} << index / 64;
    return true;
  }

  const Entry& top() {
    const auto start = static_cast<int>(current_ >> 6 & 63);
    const std::size_t word = (start + std::countr_zero(std::rotr(filled_words_, start))) & 63;
    first_ = 64 * word + std::countr_zero(filled_[word]);
    Bucket& bucket = buckets_[first_];
    if (bucket.disordered != 0) sort(bucket);
    return links_[bucket.head].entry;
  }

  // Removes what top() last returned.
  void pop() {
    const std::size_t index = first_;
    const std::uint32_t link = buckets_[index].head;
    const std::uint32_t next = links_[link].next;
    buckets_[index].head = next;
    links_[link].next = free_;
    free_ = link;
    const std::uint64_t bits = filled_[index / 64] ^ std::uint64_t{next == end_of_list}
                                                         << index % 64;
    filled_[index / 64] = bits;
    filled_words_ ^= std::uint64_t{bits == 0} << index / 64;
  }

 private:
  static constexpr std::size_t bucket_count = 64 * 64;
  // One word short of the ring, so that the window never wraps into the word where it starts.
  static constexpr std::size_t window_buckets = bucket_count - 64;
  static constexpr std::uint32_t end_of_list = 0;  // a link whose entry comes after all others

  struct Link {
    Entry entry;
    std::uint32_t next = end_of_list;
  };
  struct Bucket {
    std::uint32_t head = end_of_list;
    std::uint32_t disordered = 0;
  };

  [[gnu::noinline]] void add_free_link() {
    free_ = static_cast<std::uint32_t>(links_.size());
    links_.emplace_back();
  }

  [[gnu::noinline]] void sort(Bucket& bucket) {
    sorting_.clear();
    for (std::uint32_t link = bucket.head; link != end_of_list; link = links_[link].next) {
      sorting_.push_back(link);
    }
    std::sort(sorting_.begin(), sorting_.end(), [&](std::uint32_t first, std::uint32_t second) {
      return precedes(links_[first].entry, links_[second].entry);
    });
    bucket = {};
    for (auto link = sorting_.rbegin(); link != sorting_.rend(); ++link) {
      links_[*link].next = bucket.head;
      bucket.head = *link;
    }
  }

  int shift_;
  std::uint64_t window_;
  Key current_ = 0;  // the number of the window's first bucket
  std::size_t first_ = 0;
  std::vector<Bucket> buckets_;
  std::uint64_t filled_[64] = {};   // a bit for each bucket that holds anything
  std::uint64_t filled_words_ = 0;  // a bit for each word of filled_ that is not zero
  std::vector<Link> links_;
  std::uint32_t free_ = end_of_list;
  std::vector<std::uint32_t> sorting_;
};

}  // namespace pathlab::detail
