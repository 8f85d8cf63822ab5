#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <pathlab/generators/maps/cell_costs.hpp>

namespace pathlab::detail {

struct Ground {
  Cell kind = Cell::land;
  double cost = 1;
};

// What letters, or the words of a table, stand for.
using Legend = std::map<std::string, Ground, std::less<>>;

// The message for a letter that no legend has.
std::string unknown_cell(std::string_view letter, std::string_view known);

// The numbers that stand for a wall. NaN may be one.
struct BlockedValues {
  std::vector<double> values;

  bool blocks(double value) const;
};

// What the suite says that the numbers of a map mean.
struct NumberMeaning {
  bool are_costs = false;
  std::optional<BlockedValues> blocked;
};

// Collects the cells of a map, row by row from the top.
class MapBuilder {
 public:
  // Refuses a size past the limit.
  MapBuilder(std::uint64_t width, std::uint64_t height, Location where, NumberMeaning meaning = {});

  const GridMap& map() const { return map_; }
  // Later messages name this line.
  void move_to_line(std::size_t line) { where_.line = line; }

  void add(Ground ground);
  void add_number(double value);
  // With the place of the next cell.
  [[noreturn]] void fail(const std::string& message) const;

  Source finish(const GridRules& rules);

 private:
  GridMap map_;
  std::vector<double> costs_;  // empty until one is not 1
  Location where_;
  NumberMeaning meaning_;
  std::set<double> open_values_;  // the first few, where numbers are not costs
};

}  // namespace pathlab::detail
