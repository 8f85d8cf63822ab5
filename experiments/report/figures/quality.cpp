// Effort against the price that is paid for saving it: longer paths, preprocessing or memory.

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include <pathlab/experiments/report/figures/chart.hpp>

namespace pathlab::detail {

namespace {

// A staircase through the points that no other beats in both price and effort.
Plot::Curve frontier_of(const std::vector<Plot::Mark>& marks, Best best_price, Best best) {
  const double price_sign = best_price == Best::highest ? -1 : 1;
  const double sign = best == Best::highest ? -1 : 1;
  std::set<std::pair<double, double>> points;
  for (const Plot::Mark& mark : marks) {
    if (!std::isnan(mark.x + mark.y)) points.emplace(price_sign * mark.x, sign * mark.y);
  }
  Plot::Curve frontier{"frontier", Plot::Curve::frontier};
  for (const auto& [price, effort] : points) {
    if (frontier.marks.empty() || effort < sign * frontier.marks.back().y)
      frontier.marks.push_back({price_sign * price, sign * effort});
  }
  return frontier;
}

Plot effort_against(const Chart& chart, const CellNumbers& prices, Best best_price, Plot plot) {
  const Comparison& cells = chart.cells;
  const Styles& styles = chart.styles;
  // Ratios and shares lie close together, and may be 0 or less.
  const Unit unit = chart.sampling.measure->unit;
  plot.y = {chart.axis_label({}),
            unit != Unit::ratio && unit != Unit::cost_ratio && unit != Unit::share};
  CellNumbers efforts = chart.means(cells);
  efforts.caveats.without_value.insert(prices.caveats.without_value.begin(),
                                       prices.caveats.without_value.end());
  chart.note_caveats(plot, efforts.caveats);
  if (prices.caveats.left_out != efforts.caveats.left_out) {
    plot.notes.push_back(fmt::format("The horizontal axis leaves out {} of {}.",
                                     with_decimals(prices.caveats.left_out, 0),
                                     count_of_queries(prices.caveats.queries)));
  }
  std::map<std::size_t, std::size_t> curves;  // by colour
  std::vector<Plot::Mark> contenders;         // a partial or cached time beats nothing
  bool any_cached = false;
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const Series& one = *cells[index].series.front();
    const auto [place, added] = curves.try_emplace(styles.colour(one), plot.curves.size());
    if (added)
      plot.curves.push_back(
          {chart.label(styles.colour_name(one)), Plot::Curve::joined, place->first, place->second});
    const auto shares_colour = [&](const TableCell& other) {
      return styles.colour(*other.series.front()) == styles.colour(one);
    };
    const bool in_sweep = std::ranges::count_if(cells, shares_colour) > 1;
    const TimeOrigin& price = prices.origins[index];
    TimeOrigin origin = efforts.origins[index];
    origin.note_cached(price.cached);
    any_cached |= origin.cached;
    const Plot::Mark mark{
        prices.values[index], chart.scale().scaled(efforts.values[index]),
        (in_sweep ? one.label("algorithm.weight") : "") + noted_mark(origin, plot.notes)};
    plot.curves[place->second].marks.push_back(mark);
    if (!origin.cached && !origin.partial && !price.partial) contenders.push_back(mark);
    if (cells[index].graphs() != cells.front().graphs())
      plot.notes.push_back(chart.label(one.title()) + " ran on other graphs.");
  }
  if (curves.size() < cells.size()) plot.caption += " Numbers beside points are weights.";
  if (chart.sampling.measure->best != Best::neither && best_price != Best::neither &&
      on_same_graphs(cells)) {
    plot.curves.insert(plot.curves.begin(),
                       frontier_of(contenders, best_price, chart.sampling.measure->best));
    plot.caption +=
        any_cached ? " Marked times aside, no other point beats one on the frontier in both."
        : contenders.size() < cells.size()
            ? " Partial times (§) aside, no other point beats one on the frontier in both."
            : " No other point beats one on the frontier in both.";
  }
  return plot;
}

}  // namespace

Plot quality_plot(const Chart& chart) {
  const CellNumbers ratios =
      reduce_cells(chart.results, chart.cells, {&metric("cost_ratio"), chart.sampling.rows}, {});
  if (std::ranges::none_of(ratios.values, [](double ratio) { return ratio > 1; })) return {};
  return effort_against(
      chart, ratios, Best::lowest,
      {.caption = "Effort against path quality.", .x = {"mean cost over the optimum", false}});
}

Plot tradeoff_plot(const Chart& chart) {
  if (chart.request.is_default()) return {};
  Chart across = chart;
  across.sampling.measure = chart.request.against;
  CellNumbers prices = across.means(chart.cells);
  for (double& price : prices.values) price = across.scale().scaled(price);
  // Many algorithms pay nothing, which only a linear axis can show.
  double least = INFINITY;
  double most = 0;
  for (const double price : prices.values) {
    least = std::fmin(least, price);
    most = std::fmax(most, price);
  }
  const bool is_wide = least > 0 && most > 100 * least;
  Plot plot{.caption = "One point for each algorithm.", .x = {across.quantity(), is_wide}};
  for (const TimeOrigin& origin : prices.origins) {
    const std::string mark = noted_mark(origin, plot.notes);
    if (!plot.x.label.ends_with(mark)) plot.x.label += mark;
  }
  return effort_against(chart, prices, chart.request.against->best, plot);
}

}  // namespace pathlab::detail
