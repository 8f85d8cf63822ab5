#include <map>
#include <random>

#include <gtest/gtest.h>

#include <pathlab/algorithms/kit/focal_list.hpp>
#include <pathlab/algorithms/kit/potential_queue.hpp>

// Each structure against a scan of all that it holds.
namespace pathlab::kit {
namespace {

using SeatKeys = std::pair<Cost, Cost>;

TEST(Tournament, FindsTheLeastWhoeverWithdraws) {
  std::mt19937 random(1);
  Tournament tournament;
  std::map<Seat, SeatKeys> held;
  for (int step = 0; step < 5000; ++step) {
    const Seat seat = random() % (1 + step / 50);
    if (random() % 3 == 0) {
      tournament.withdraw(seat);
      held.erase(seat);
    } else {
      const SeatKeys drawn(random() % 40, random() % 3);
      SeatKeys& keys = held.try_emplace(seat, drawn).first->second;
      keys = std::min(keys, drawn);
      tournament.enter(seat, keys.first, keys.second);
    }
    ASSERT_EQ(static_cast<bool>(tournament.winner()), !held.empty());
    for (const auto& other : held) ASSERT_LE(held.at(tournament.winner().seat), other.second);
  }
}

TEST(FocalList, FollowsALimitThatRisesAndFalls) {
  std::mt19937 random(2);
  FocalList list({3, 2});
  std::map<Seat, Cost> values;
  const auto rank = [](Seat seat) { return Cost{seat} * 7 % 11; };
  for (int step = 0; step < 5000; ++step) {
    const Seat seat = random() % 60;
    const auto drawn = static_cast<Cost>(random() % 100);
    Cost& value = values.try_emplace(seat, drawn).first->second;
    value = std::min(value, drawn);
    list.enter(seat, value, rank(seat));

    const Cost least = value + static_cast<Cost>(random() % 10);
    SeatKeys expected(infinite_cost, 0);
    for (const auto& other : values) {
      if (2 * other.second <= 3 * least)
        expected = std::min(expected, {rank(other.first), other.second});
    }
    const Seat best = list.best(least).seat;
    ASSERT_EQ(SeatKeys(rank(best), values.at(best)), expected);
    if (step % 2 == 0) continue;
    list.withdraw(best);
    values.erase(best);
  }
}

TEST(PotentialQueue, KeepsItsOrderAsTheBudgetRises) {
  std::mt19937 random(3);
  PotentialQueue queue;
  std::map<Seat, SeatKeys> held;
  Cost budget = 0;
  for (int step = 0; step < 3000; ++step) {
    for (int entered = 0; entered < 2; ++entered) {
      const Seat seat = random() % 100;
      const SeatKeys keys = held[seat] = {budget - 30 + random() % 40, 1 + random() % 20};
      queue.enter(seat, keys.first, keys.second);
    }
    budget += static_cast<Cost>(random() % 3);
    const auto [g, h] = held.extract(queue.take(budget)).mapped();
    for (const auto& [seat, other] : held) {
      const Cost lead = (budget - g) * other.second - (budget - other.first) * h;
      ASSERT_TRUE(lead > 0 || (lead == 0 && h <= other.second)) << "step " << step;
    }
  }
}

}  // namespace
}  // namespace pathlab::kit
