#include <fmt/format.h>

#include <pathlab/experiments/components/sources/shared_options.hpp>
#include <pathlab/generators/formats/moving_ai_map.hpp>

namespace pathlab::detail {
namespace {

Source make_painted_grid(const Options& options) {
  const Value& rows = options.value("rows");
  if (rows.kind != Value::list || rows.items.empty() || rows.items[0].text.empty())
    rows.fail(R"('rows' is a list of quoted rows, such as ["..@.", "...."])");
  GridMap map = sized_map(rows.items[0].text.size(), rows.items.size(), rows.where);
  for (const Value& row : rows.items) {
    for (const char letter : row.text) {
      const auto cell = cell_drawn_as(letter);
      if (!cell) row.fail("unknown cell; . is open, @ is blocked and W is water");
      map.cells.push_back(*cell);
    }
    if (row.text.size() != map.width)
      row.fail(
          fmt::format("this row has {} cells, but the first has {}", row.text.size(), map.width));
  }
  apply_rules(map, grid_rules_in(options));
  return {.graph = std::move(map)};
}

}  // namespace

GeneratorDescriptor painted_grid_generator() {
  return {.name = "painted",
          .summary = "a grid typed into the suite, or painted in the explorer",
          .options = with_grid_rules({{.name = "rows",
                                       .type = Option::structure,
                                       .summary = "a list of quoted rows from the top, with . for "
                                                  "an open cell and @ for a wall",
                                       .required = true}}),
          .make = make_painted_grid};
}

}  // namespace pathlab::detail
