// What each type of figure plots.

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include <pathlab/experiments/report/expectations/expectations.hpp>
#include <pathlab/experiments/report/figures/figures.hpp>
#include <pathlab/experiments/report/figures/plot_notes.hpp>
#include <pathlab/experiments/report/figures/profile.hpp>
#include <pathlab/experiments/report/figures/styles.hpp>
#include <pathlab/experiments/report/text/numbers.hpp>

namespace pathlab::detail {
namespace {

constexpr std::size_t cloud_limit = 2000;

class Charts {
 public:
  Charts(const FigureRequest& request, const Metric& measure, const Results& results)
      : results_(results), sampling_{&measure, request.where}, styles_(results.series) {}

  Plot by_rank(const Comparison& cells) const {
    Plot plot =
        start(cells.front().series.front()->family, "Median over the queries of each rank.");
    plot.x = {"Dijkstra rank (log2)", false};
    Sampling sampling = sampling_;
    sampling.by_rank = true;
    const TableCell* last = nullptr;
    const auto add_mark = [&](const TableCell& cell, int rank, const Sample& sample) {
      if (std::exchange(last, &cell) != &cell)
        plot.curves.push_back(curve(cell, Plot::Curve::joined));
      plot.curves.back().marks.push_back({static_cast<double>(rank), median.of(sample)});
      if (!plot.curves.back().title.ends_with(mark_of(sample.origin.apart)))
        plot.curves.back().title += noted_mark(plot, sample.origin.apart);
    };
    note_caveats(plot, for_each_sample(results_, first_few(cells, plot), sampling, add_mark));
    return with_unit(plot, "median ");
  }

  Plot scaling(const SizeSweep& sweep) const {
    const std::vector<Comparison>& sizes = sweep.families;
    if (sizes.size() < 2) return {};
    Plot plot = start(sweep.name, "Mean per query, with the least-squares power law.");
    plot.x = {"nodes"};
    for (const TableCell& cell : first_few(sizes.front(), plot))
      plot.curves.push_back(curve(cell, Plot::Curve::points));
    std::size_t unfinished = 0;
    std::set<std::string> cut_short;
    Caveats all;
    std::vector<std::vector<TimeOrigin>> origins(plot.curves.size());  // of each curve's marks
    for (Comparison cells : sizes) {
      cells.resize(std::min(cells.size(), plot.curves.size()));
      // The queries that hit a limit are the long ones, so a mean of the rest would bend the fit.
      for (TableCell& cell : cells) {
        if (unfinished_rows(results_, cell.series, sampling_).empty()) continue;
        cut_short.insert(cell.title());
        cell.series.clear();
        ++unfinished;
      }
      const CellNumbers means = reduce_cells(results_, cells, sampling_, {});
      all += means.caveats;
      for (std::size_t index = 0; index < cells.size(); ++index) {
        if (cells[index].series.empty()) continue;
        double nodes = 0;
        for (const Series* one : cells[index].series) nodes += one->graph->nodes;
        plot.curves[index].marks.push_back(
            {nodes / cells[index].series.size(), means.values[index]});
        origins[index].push_back(means.origins[index]);
      }
    }
    if (unfinished != 0) {
      plot.notes.push_back(fmt::format("Leaves out {} with unfinished queries: {}.",
                                       counted(unfinished, "point"),
                                       short_list({cut_short.begin(), cut_short.end()})));
    }
    note_caveats(plot, all);
    mark_earlier_points(plot, origins);
    plot = with_unit(plot, "mean ");
    for (std::size_t index = 0, count = plot.curves.size(); index < count; ++index)
      add_fit(plot, index);
    return plot;
  }

  Plot quality(const Comparison& cells) const {
    Plot plot = start(cells.front().series.front()->family, "Effort against path quality.");
    plot.x = {"mean cost over the optimum", false};
    CellNumbers ratios = reduce_cells(results_, cells, {&metric("cost_ratio"), sampling_.rows}, {});
    if (std::ranges::none_of(ratios.values, [](double ratio) { return ratio > 1; })) return {};
    CellNumbers efforts = reduce_cells(results_, cells, sampling_, {});
    efforts.caveats.without_value.merge(ratios.caveats.without_value);
    note_caveats(plot, efforts.caveats);
    if (ratios.caveats.left_out != efforts.caveats.left_out) {
      plot.notes.push_back(fmt::format("The costs leave out {} of {}.",
                                       with_decimals(ratios.caveats.left_out, 0),
                                       counted(ratios.caveats.queries, "query", "queries")));
    }
    std::map<std::size_t, std::size_t> curves;  // by colour
    for (std::size_t index = 0; index < cells.size(); ++index) {
      const Series& one = *cells[index].series.front();
      const auto [place, added] = curves.try_emplace(styles_.colour(one), plot.curves.size());
      if (added) {
        plot.curves.push_back(
            {styles_.colour_name(one), Plot::Curve::joined, place->first, place->second});
      }
      const auto shares_colour = [&](const TableCell& other) {
        return styles_.colour(*other.series.front()) == styles_.colour(one);
      };
      const bool in_sweep = std::ranges::count_if(cells, shares_colour) > 1;
      plot.curves[place->second].marks.push_back(
          {ratios.values[index], efforts.values[index],
           (in_sweep ? one.label("algorithm.weight") : "") +
               noted_mark(plot, efforts.origins[index].apart)});
    }
    if (curves.size() < cells.size()) plot.caption += " Numbers beside points are weights.";
    return with_unit(plot, "mean ");
  }

  Plot scatter(const Comparison& cells) const {
    if (cells.size() < 2) return {};
    Plot plot = start(cells.front().series.front()->family,
                      "One point for each query. On the dashed line the two are equal.");
    std::vector<std::vector<double>> sides;
    std::vector<std::string> names;
    std::size_t queries = 0;
    const auto add_side = [&](const TableCell& cell, int, const Sample& sample) {
      queries = sample.values.size();
      const std::size_t stride = 1 + (queries - 1) / cloud_limit;
      auto& side = sides.emplace_back();
      for (std::size_t row = 0; row < queries; row += stride) side.push_back(sample.values[row]);
      names.push_back(cell.title() + noted_mark(plot, sample.origin.apart));
    };
    note_caveats(plot, for_each_sample(results_, first_few(cells, plot, 2), sampling_, add_side));
    if (sides.size() < 2 || sides[0].size() != sides[1].size()) return {};
    if (sides[0].size() < queries) {
      plot.notes.push_back(fmt::format("Shows {} of {} queries, evenly spaced.",
                                       with_decimals(sides[0].size(), 0),
                                       with_decimals(queries, 0)));
    }
    const Scale scale(sampling_.measure->unit, sides[0]);
    const std::string quantity = scale.heading(sampling_.measure->heading);
    plot.x = {names[0] + ": " + quantity};
    plot.y = {names[1] + ": " + quantity};
    plot.curves = {curve(cells[1], Plot::Curve::cloud)};
    plot.curves[0].title.clear();
    for (std::size_t row = 0; row < sides[0].size(); ++row) {
      plot.curves[0].marks.push_back({scale.scaled(sides[0][row]), scale.scaled(sides[1][row])});
    }
    if (!plot.trim()) return {};
    const auto [least, most] = std::ranges::minmax(plot.curves[0].marks, {}, &Plot::Mark::x);
    plot.curves.push_back(
        {.style = Plot::Curve::guide, .marks = {{least.x, least.x}, {most.x, most.x}}});
    return plot;
  }

  Plot profile(const Comparison& cells) const {
    return performance_profile(results_, cells, sampling_, styles_);
  }

 private:
  static Plot start(const std::string& subject, const std::string& caption) {
    return {subject, subject, caption};
  }

  Plot::Curve curve(const TableCell& cell, Plot::Curve::Style style) const {
    const Series& one = *cell.series.front();
    return {one.title(), style, styles_.colour(one), styles_.marker(one)};
  }

  // Times of one size are compared with those of the others, by eye and by the fit.
  static void mark_earlier_points(Plot& plot, std::vector<std::vector<TimeOrigin>>& origins) {
    std::vector<TimeOrigin*> all;
    for (std::vector<TimeOrigin>& of_curve : origins) {
      for (TimeOrigin& origin : of_curve) all.push_back(&origin);
    }
    mark_earlier(all);
    auto origin = all.begin();
    for (Plot::Curve& one : plot.curves) {
      for (Plot::Mark& mark : one.marks) mark.label = noted_mark(plot, (*origin++)->apart);
    }
  }

  // Puts the vertical axis in a readable unit.
  Plot with_unit(Plot plot, const std::string& statistic) const {
    plot.trim();
    std::vector<double> values;
    for (const Plot::Curve& one : plot.curves) {
      for (const Plot::Mark& mark : one.marks) values.push_back(mark.y);
    }
    const Scale scale(sampling_.measure->unit, values);
    for (Plot::Curve& one : plot.curves) {
      for (Plot::Mark& mark : one.marks) mark.y = scale.scaled(mark.y);
    }
    plot.y = {statistic + scale.heading(sampling_.measure->heading)};
    return plot;
  }

  static void add_fit(Plot& plot, std::size_t index) {
    std::vector<double> x;
    std::vector<double> y;
    for (const Plot::Mark& mark : plot.curves[index].marks) {
      x.push_back(mark.x);
      y.push_back(mark.y);
    }
    const auto [factor, exponent] = fit_power_law(x, y);
    if (!std::isfinite(exponent)) return;
    const auto [least, most] = std::ranges::minmax(x);
    plot.curves[index].title += fmt::format(": exponent {:.2f}", exponent);
    plot.curves.push_back({.style = Plot::Curve::line,
                           .colour = plot.curves[index].colour,
                           .marks = {{least, factor * std::pow(least, exponent)},
                                     {most, factor * std::pow(most, exponent)}}});
  }

  const Results& results_;
  Sampling sampling_;
  Styles styles_;
};

}  // namespace

std::vector<Plot> make_plots(const FigureRequest& request, const Metric& measure,
                             const Results& results) {
  const Charts charts(request, measure, results);
  std::vector<Plot> plots;
  const auto draw = [&](const auto& subjects, auto chart) {
    auto next = subjects.begin();
    for (; next != subjects.end() && plots.size() < figure_limit; ++next) {
      Plot plot = (charts.*chart)(*next);
      if (plot.trim()) plots.push_back(std::move(plot));
    }
    for (Plot& plot : plots) {
      if (next != subjects.end()) plot.notes.push_back(undrawn_note(subjects.end() - next));
      if (results.under_load(measure)) plot.notes.emplace_back(parallel_load_note);
      if (results.missing_rows() != 0) plot.notes.emplace_back("The run is incomplete.");
    }
  };
  const std::vector<Comparison> families =
      split(results.series, request.where, {"family", "algorithm_id"});
  if (request.type == FigureRequest::rank) draw(families, &Charts::by_rank);
  if (request.type == FigureRequest::scaling) draw(size_sweeps(families), &Charts::scaling);
  if (request.type == FigureRequest::quality) draw(families, &Charts::quality);
  if (request.type == FigureRequest::scatter) draw(families, &Charts::scatter);
  if (request.type == FigureRequest::profile) {
    draw(split(results.series, request.where, {"algorithm_id"}), &Charts::profile);
  }
  return plots;
}

}  // namespace pathlab::detail
