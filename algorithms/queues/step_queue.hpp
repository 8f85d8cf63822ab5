#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <pathlab/algorithms/queues/entry.hpp>

namespace pathlab::detail {

// A queue for keys that exceed the current one by one of a handful of steps. The current key never
// falls, so the nodes pushed with one step are in order already: each step has a first-in
// first-out lane, and the next key is the least at the head of a lane. The nodes that have the
// current key are the level. It is a stack, and a step of 0 pushes straight onto it.
class StepQueue {
 public:
  // The steps rise from 0, and a step's index is its lane. Within a level the latest push leaves
  // first; with `high_g_first`, the highest g and then the latest push.
  StepQueue(std::span<const Key> steps, bool high_g_first) : high_g_first_(high_g_first) {
    for (const Key step : steps) lanes_.emplace_back(step);
  }
  StepQueue(const StepQueue&) = delete;

  void restart(Key key) {
    key_ = key;
    for (Lane& lane : lanes_) lane.head = lane.tail = lane.room.data();
  }

  // With `high_g_first`, a node for lane 0 must have the highest g of the level.
  void push(std::size_t lane_number, NodeId node) {
    Lane& lane = lanes_[lane_number];
    lane.tail->key = key_ + lane.step;
    lane.tail->node = node;
    if (++lane.tail == lane.end) [[unlikely]] {
      lane.make_room(1);
    }
  }

  // Makes sure that the level holds a node, and is false if there is none left. The words are the
  // nodes' labels, which rise with g and are odd while open.
  bool fill_level(const auto words) {
    while (level().size() == 0) {
      key_ = infinite_cost;
      for (Lane& lane : later_lanes()) {
        lane.tail->key = infinite_cost;
        key_ = std::min(key_, lane.head->key);
      }
      if (key_ == infinite_cost) return false;
      gather_level(words);
      if (high_g_first_) sort_level();
    }
    return true;
  }

  // Frees the room of closed nodes that still wait in lanes. It changes no order.
  void drop_closed(const auto words) {
    for (Lane& lane : later_lanes()) {
      Item* kept = lane.room.data();
      for (const Item* next = lane.head; next != lane.tail; ++next) {
        *kept = *next;
        kept += words[next->node] & 1;
      }
      lane.head = lane.room.data();
      lane.tail = kept;
    }
  }

  Key key() const { return key_; }
  NodeId pop() { return (--level().tail)->node; }

  std::size_t size() const {
    std::size_t total = 0;
    for (const Lane& lane : lanes_) total += lane.size();
    return total;
  }
  std::size_t bytes() const {
    std::size_t total = allocated_bytes(lanes_);
    for (const Lane& lane : lanes_) total += allocated_bytes(lane.room);
    return total;
  }

  struct Item {
    Key key;  // in the level, the label instead
    NodeId node;
    std::uint32_t age;  // in the level: higher for a later push
  };

 private:
  // There is always room for an item at the tail.
  struct alignas(64) Lane {
    explicit Lane(Key key_step) : step(key_step) {}

    std::size_t size() const { return static_cast<std::size_t>(tail - head); }

    // Slides the items to the start, and leaves at least as much room again.
    [[gnu::noinline]] void make_room(std::size_t more) {
      const std::size_t count = size();
      if (head != room.data()) std::copy(head, tail, room.data());
      if (room.size() < 2 * (count + more)) room.resize(4 * (count + more));
      head = room.data();
      tail = head + count;
      end = head + room.size();
    }

    Key step;
    std::vector<Item> room = std::vector<Item>(64);
    Item* head = room.data();
    Item* tail = head;
    Item* end = head + room.size();
  };

  Lane& level() { return lanes_.front(); }
  std::span<Lane> later_lanes() { return std::span(lanes_).subspan(1); }

  // Of nodes with one key, those that took a longer step were pushed earlier.
  void gather_level(const auto words) {
    const Key key = key_;
    Item* top = level().tail;
    for (Lane* lane = &lanes_.back(); lane != &level(); --lane) {
      Item* next = lane->head;
      for (; next->key == key; ++next) {
        top->key = words[next->node];
        top->node = next->node;
        top += words[next->node] & 1;  // drops a closed node without a branch
        if (top == level().end) [[unlikely]] {
          level().tail = top;
          level().make_room(1);
          top = level().tail;
        }
      }
      lane->head = next;
    }
    level().tail = top;
  }

  void sort_level() {
    if (level().size() > 32) [[unlikely]] {
      return sort_large_level();
    }
    Item* const bottom = level().head;
    for (Item* next = bottom + 1; next < level().tail; ++next) {
      const Item item = *next;
      Item* place = next;
      for (; place != bottom && place[-1].key > item.key; --place) *place = place[-1];
      *place = item;
    }
  }

  [[gnu::noinline]] void sort_large_level() {
    const std::span items(level().head, level().tail);
    for (std::uint32_t age = 0; age < items.size(); ++age) items[age].age = age;
    // Nodes were pushed mostly with falling g, and a sort is quicker on what is nearly in order.
    std::ranges::reverse(items);
    std::sort(items.begin(), items.end(), [](const Item& lower, const Item& upper) {
      return lower.key != upper.key ? lower.key < upper.key : lower.age < upper.age;
    });
  }

  bool high_g_first_;
  Key key_ = 0;
  std::vector<Lane> lanes_;
};

}  // namespace pathlab::detail
