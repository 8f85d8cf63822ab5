#include <cmath>

#include <pathlab/experiments/harness.hpp>

using namespace pathlab;
using spaces::State;

// TopSpin: tokens lie on a ring, and a move reverses any four that are next to each other.
class TopSpin : public spaces::Space {
 public:
  explicit TopSpin(int tokens) : tokens_(tokens) {}

  spaces::Shape shape() const override {
    return {.length = static_cast<std::size_t>(tokens_),
            .values = tokens_,
            .permutation = true,
            .states = std::tgamma(tokens_ + 1)};
  }

  void add_moves(const State& state, std::vector<spaces::Move>& moves) const override {
    for (int first = 0; first < tokens_; ++first) {
      State next = state;
      for (int step = 0; step < 4; ++step)
        next[(first + step) % tokens_] = state[(first + 3 - step) % tokens_];
      moves.push_back({next, 1});
    }
  }

 private:
  int tokens_;
};

// Neighbours that are not neighbours in the goal must be parted, and a move parts two pairs.
spaces::Estimate breaks(const State& goal) {
  return [place = goal.inverse()](const State& state) {
    const int size = static_cast<int>(state.size());
    Cost count = 0;
    for (int at = 0; at < size; ++at) {
      const int apart = std::abs(place[state[at]] - place[state[(at + 1) % size]]);
      count += apart != 1 && apart != size - 1 ? 1 : 0;
    }
    return (count + 1) / 2;
  };
}

int main(int argc, char** argv) {
  Registry registry = built_in_registry();
  registry.spaces.push_back({
      .name = "top-spin",
      .summary = "reverse four neighbours on a ring",
      .options = {{"tokens", Option::integer, "how many", "8", 5, 20}},
      .make =
          [](const Options& options) {
            return std::make_shared<TopSpin>(options.integer("tokens"));
          },
      .heuristic = "breaks",
  });
  registry.heuristics.push_back(spaces::describe_heuristic(
      "breaks", "for top-spin: half the neighbours that must be parted", "consistent", {},
      [](const spaces::Setting& setting, Options& options) {
        if (dynamic_cast<const TopSpin*>(&setting.space()) == nullptr)
          options.fail("type", "this heuristic is for top-spin");
        return spaces::HeuristicPlan{Guarantee::consistent, breaks};
      }));
  return pathlab::main(argc, argv, registry);
}
