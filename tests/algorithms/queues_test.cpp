#include <random>
#include <set>
#include <tuple>

#include <gtest/gtest.h>

#include <pathlab/algorithms/queues/batch_queue.hpp>
#include <pathlab/algorithms/queues/open_queue.hpp>
#include <pathlab/tests/rounds.hpp>

namespace pathlab::detail {
namespace {

// The order of leaving, spelled out.
std::tuple<Key, Cost, int> place_in_line(Ties ties, Key key, Cost g, int push) {
  const Cost tie = ties == Ties::high_g ? -g : ties == Ties::low_g ? g : 0;
  return {key, tie, ties == Ties::fifo ? push : -push};
}

TEST(OpenQueue, LeavesInTheStatedOrderWhateverTheKeysAndBuckets) {
  std::mt19937_64 random(1);
  for (int round = 0; round < testing::rounds(400); ++round) {
    const auto ties = static_cast<Ties::Rule>(round % 4);
    const Key spread = Key{1} << random() % 40;
    const Key span = round % 5 == 0 ? 0 : Key{1} << random() % 40;
    const Key fall = round % 3 == 0 ? spread / 2 : 0;
    OpenQueue queue(ties, {span, std::size_t{64} << random() % 4});
    for (int reuse = 0; reuse < 2; ++reuse) {
      queue.clear();
      std::set<std::pair<std::tuple<Key, Cost, int>, NodeId>> expected;
      Key least = -spread;
      for (int step = 0; step < 300; ++step) {
        if (expected.empty() || random() % 5 < 3) {
          const Key key = least - fall + static_cast<Key>(random() % spread);
          const auto g = static_cast<Cost>(random() % 4);
          queue.push(key, g, step);
          expected.emplace(place_in_line(ties, key, g, step), step);
          continue;
        }
        const Entry top = queue.top([](const Entry&) { return false; });
        ASSERT_EQ(top.node(), expected.begin()->second) << "round " << round;
        least = top.key;
        if (random() % 8 == 0) continue;  // only a look
        queue.pop();
        expected.erase(expected.begin());
        ASSERT_EQ(queue.size(), expected.size());
      }
    }
  }
}

// Keys that keep falling make the ring widen, move down, and give up its highest buckets.
TEST(OpenQueue, FollowsKeysThatFallFar) {
  std::mt19937_64 random(5);
  const auto alive = [](const Entry&) { return false; };
  for (int round = 0; round < testing::rounds(40); ++round) {
    const auto ties = static_cast<Ties::Rule>(round % 4);
    const Key spread = Key{8} << random() % 20;
    OpenQueue queue(ties, {(spread >> random() % 8) + 1, 64});
    for (int reuse = 0; reuse < 2; ++reuse) {
      queue.clear();
      OpenQueue plain(ties);
      Key least = 0;
      for (NodeId step = 0; step < 1500 || !plain.empty(); ++step) {
        if (step < 1500 && (plain.empty() || random() % 4 != 0)) {
          const Key fall = step / 300 % 2 == 0 ? spread / 2 : 0;
          const Key key = least - fall + static_cast<Key>(random() % spread);
          queue.push(key, step % 3, step);
          plain.push(key, step % 3, step);
          continue;
        }
        least = plain.top(alive).key;
        ASSERT_EQ(queue.top(alive).node(), plain.top(alive).node()) << "round " << round;
        queue.pop();
        plain.pop();
        ASSERT_EQ(queue.size(), plain.size());
      }
    }
  }
}

// Thousands of entries in a bucket, with few keys or many, reach every way of sorting it.
TEST(OpenQueue, SortsCrowdedBucketsAndListsItsNodes) {
  std::mt19937_64 random(4);
  const auto alive = [](const Entry&) { return false; };
  for (int round = 0; round < 16; ++round) {
    const auto ties = static_cast<Ties::Rule>(round % 4);
    const Key spread = Key{4} << round / 4 * 5;
    OpenQueue queue(ties, {spread * 32, 64});
    OpenQueue plain(ties);
    std::multiset<NodeId> held;
    Key least = 0;
    for (NodeId step = 0; step < 4000 || !plain.empty(); ++step) {
      if (step < 4000 && (plain.empty() || random() % 4 != 0)) {
        const Key key = least + static_cast<Key>(random() % spread);
        const auto g = static_cast<Cost>(random() % 8);
        queue.push(key, g, step);
        plain.push(key, g, step);
        held.insert(step);
        continue;
      }
      least = plain.top(alive).key;
      ASSERT_EQ(queue.top(alive).node(), plain.top(alive).node()) << "round " << round;
      held.erase(plain.top(alive).node());
      queue.pop();
      plain.pop();
      if (step % 500 != 0) continue;
      std::multiset<NodeId> listed;
      queue.for_each_node([&](NodeId node) { listed.insert(node); });
      ASSERT_EQ(listed, held);
    }
  }
}

// Few keys make tall piles, and many make the queue forget piles and start them again.
TEST(OpenQueue, PilesLeaveInTheSameOrder) {
  std::mt19937_64 random(3);
  for (int round = 0; round < 24; ++round) {
    const auto ties = static_cast<Ties::Rule>(round % 4);
    const Key spread = round % 3 == 0 ? 3 : round % 3 == 1 ? 40 : 1500;
    OpenQueue piled(ties, {}, true);
    OpenQueue plain(ties);
    const auto alive = [](const Entry&) { return false; };
    const int steps = spread > 100 ? 6000 : 1000;
    for (int step = 0; step < steps || !plain.empty(); ++step) {
      if (step < steps && (plain.empty() || random() % 5 < (step % 500 < 350 ? 4U : 1U))) {
        const Key key = static_cast<Key>(random() % spread);
        const auto g = static_cast<Cost>(random() % 2);
        piled.push(key, g, step);
        plain.push(key, g, step);
        continue;
      }
      ASSERT_EQ(piled.top(alive).key, plain.top(alive).key) << "round " << round;
      ASSERT_EQ(piled.top(alive).node(), plain.top(alive).node()) << "round " << round;
      piled.pop();
      plain.pop();
      ASSERT_EQ(piled.size(), plain.size());
    }
  }
}

TEST(BatchQueue, HandsOutEveryNodeOnceAndNeverBeforeItsKey) {
  std::mt19937_64 random(2);
  BatchQueue queue(16);
  queue.restart(0);
  std::vector<Key> keys{0};
  std::vector<int> times_out{0};
  queue.push(0, 0);
  while (queue.advance()) {
    const std::vector<NodeId> batch = queue.bucket();
    queue.clear_bucket();
    for (const NodeId node : batch) {
      ++times_out[node];
      ASSERT_EQ(keys[node] / 16 * 16, queue.floor());
      for (int child = 0; child < 2 && keys.size() < 5000; ++child) {
        keys.push_back(keys[node] + static_cast<Key>(random() % (Key{1} << random() % 16)));
        times_out.push_back(0);
        queue.push(keys.back(), static_cast<NodeId>(keys.size() - 1));
      }
    }
  }
  EXPECT_EQ(times_out, std::vector<int>(5000, 1));
}

}  // namespace
}  // namespace pathlab::detail
