#include <pathlab/algorithms/spaces/hanoi.hpp>
#include <pathlab/algorithms/spaces/pancakes.hpp>
#include <pathlab/experiments/components/searches/search_options.hpp>
#include <pathlab/experiments/components/spaces/spaces.hpp>
#include <pathlab/experiments/rules/move_source.hpp>

namespace pathlab::detail {
namespace {

int small_integer(const Options& options, std::string_view name) {
  return static_cast<int>(options.integer(name));
}

spaces::Descriptor tiles_space() {
  return {
      "tiles",
      "the sliding-tile puzzle; a state is the tiles row by row, with 0 for the blank",
      {{"width", Option::integer, "columns", "4", 2, 5},
       {"height", Option::integer, "rows; the default is the width", "", 2, 5},
       choice_option("costs", "under heavy, a move costs its tile's number", {"unit", "heavy"})},
      [](const Options& options) {
        return std::make_shared<spaces::Tiles>(
            small_integer(options, "width"),
            small_integer(options, options.has("height") ? "height" : "width"),
            options.text("costs") == "heavy");
      },
      "manhattan"};
}

Option unit_costs_option() { return choice_option("costs", "every move costs 1", {"unit"}); }

spaces::Descriptor pancakes_space() {
  return {"pancakes",
          "turn over the top of a stack; a state is the pancakes from the top, counting from 0",
          {{"size", Option::integer, "how many pancakes", "10", 2, spaces::State::capacity},
           unit_costs_option()},
          [](const Options& options) {
            return std::make_shared<spaces::Pancakes>(small_integer(options, "size"));
          },
          "gap"};
}

spaces::Descriptor hanoi_space() {
  return {"hanoi",
          "the Towers of Hanoi; a state is each disk's peg, from 0, the smallest disk first",
          {{"disks", Option::integer, "how many disks", "8", 1, 32},
           {"pegs", Option::integer, "how many pegs", "4", 3, 4},
           unit_costs_option()},
          [](const Options& options) {
            return std::make_shared<spaces::Hanoi>(small_integer(options, "disks"),
                                                   small_integer(options, "pegs"));
          }};
}

}  // namespace

std::vector<spaces::Descriptor> built_in_spaces() {
  return {tiles_space(), pancakes_space(), hanoi_space(), external_space()};
}

}  // namespace pathlab::detail
