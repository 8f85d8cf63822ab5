#include <fmt/format.h>

#include <pathlab/experiments/components/sources/map_options.hpp>
#include <pathlab/experiments/components/sources/shared_options.hpp>
#include <pathlab/generators/formats/moving_ai_map.hpp>

namespace pathlab::detail {
namespace {

Source make_painted_grid(const Options& options) {
  const Value& rows = options.value("rows");
  if (rows.kind != Value::list || rows.items.empty() || rows.items[0].text.empty())
    rows.fail(R"('rows' is a list of quoted rows, such as ["..@.", "...."])");
  const MapLetters letters(legend_in(options));
  MapBuilder builder(rows.items[0].text.size(), rows.items.size(), rows.where);
  const GridMap& map = builder.map();
  for (const Value& row : rows.items) {
    letters.add_row(row.text, {row.where.file, row.where.line}, builder);
    if (row.text.size() != map.width)
      row.fail(
          fmt::format("this row has {} cells, but the first has {}", row.text.size(), map.width));
  }
  Source source = builder.finish(grid_rules_in(options));
  source.notes.erase(source.notes.begin());  // the size is there for all to see
  return source;
}

}  // namespace

GeneratorDescriptor painted_grid_generator() {
  return {.name = "painted",
          .summary = "a grid typed into the suite, or painted in the explorer",
          .options = with_grid_rules({{.name = "rows",
                                       .type = Option::structure,
                                       .summary = "a list of quoted rows from the top, with . for "
                                                  "an open cell and @ for a wall",
                                       .required = true},
                                      cells_option()}),
          .make = make_painted_grid};
}

}  // namespace pathlab::detail
