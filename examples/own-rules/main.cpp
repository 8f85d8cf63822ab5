#include <cmath>

#include <pathlab/experiments/harness.hpp>

using namespace pathlab;

// A move adds a letter to the end of a word, or cuts off its first letter for nothing.
class Words : public spaces::Rules {
 public:
  std::vector<Problem> problems() const override {
    return {{"ab", "cab"}, {"abc", "palindrome", true}};
  }

  void add_moves(const std::string& word, std::vector<Move>& moves) const override {
    if (word.size() > 2) moves.push_back({word.substr(1), 0});
    if (word.size() == 6) return;
    for (const char letter : {'a', 'b', 'c'}) moves.push_back({word + letter, 0.5});
  }

  bool passes(const std::string& word, const std::string& /*test*/) const override {
    return word.size() == 5 && word == std::string(word.rbegin(), word.rend());
  }
};

double letters_lacking(const std::string& word, const std::string& goal) {
  const double length = goal == "palindrome" ? 5 : static_cast<double>(goal.size());
  return 0.5 * std::fmax(length - static_cast<double>(word.size()), 0);
}

int main(int argc, char** argv) {
  Registry registry = built_in_registry();
  registry.spaces.push_back({.name = "words",
                             .summary = "add and cut off letters",
                             .heuristic = "lacking",
                             .rules = [](const Options&) { return std::make_shared<Words>(); }});
  registry.heuristics.push_back(spaces::describe_estimate(
      "lacking", "for words: the letters that must be added", Guarantee::consistent, {},
      [](const spaces::Rules&, Options&) { return letters_lacking; }));
  return pathlab::main(argc, argv, registry);
}
