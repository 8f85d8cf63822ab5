// What each type of figure plots.

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include <pathlab/experiments/report/expectations/expectations.hpp>
#include <pathlab/experiments/report/figures/figures.hpp>
#include <pathlab/experiments/report/figures/profile.hpp>
#include <pathlab/experiments/report/figures/styles.hpp>
#include <pathlab/experiments/report/text/numbers.hpp>

namespace pathlab::detail {
namespace {

constexpr std::size_t curve_limit = 12;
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
    const Coverage coverage = for_each_sample(
        results_, first_few(cells, plot), sampling,
        [&](const TableCell& cell, int rank, const Sample& sample) {
          if (std::exchange(last, &cell) != &cell)
            plot.curves.push_back(curve(cell, Plot::Curve::joined));
          plot.curves.back().marks.push_back({static_cast<double>(rank), median.of(sample)});
        });
    qualify(plot, coverage);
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
    Coverage all;
    for (Comparison cells : sizes) {
      cells.resize(std::min(cells.size(), plot.curves.size()));
      // The queries that hit a limit are the long ones, so a mean of the rest would bend the fit.
      for (TableCell& cell : cells) {
        if (unfinished_rows(results_, cell.series, sampling_.rows).empty()) continue;
        cell.series.clear();
        ++unfinished;
      }
      Coverage coverage;
      const std::vector<double> means = reduce_cells(results_, cells, sampling_, {}, &coverage);
      all += coverage;
      for (std::size_t index = 0; index < cells.size(); ++index) {
        if (cells[index].series.empty()) continue;
        double nodes = 0;
        for (const Series* one : cells[index].series) nodes += one->graph->nodes;
        plot.curves[index].marks.push_back({nodes / cells[index].series.size(), means[index]});
      }
    }
    if (unfinished != 0) {
      plot.caption +=
          fmt::format(" Leaves out {} with unfinished queries.", counted(unfinished, "point"));
    }
    qualify(plot, all);
    plot = with_unit(plot, "mean ");
    for (std::size_t index = 0, count = plot.curves.size(); index < count; ++index)
      add_fit(plot, index);
    return plot;
  }

  Plot quality(const Comparison& cells) const {
    Plot plot = start(cells.front().series.front()->family, "Effort against path quality.");
    plot.x = {"mean cost over the optimum", false};
    const std::vector<double> ratios =
        reduce_cells(results_, cells, {&metric("cost_ratio"), sampling_.rows}, {});
    if (std::ranges::none_of(ratios, [](double ratio) { return ratio > 1; })) return {};
    Coverage coverage;
    const std::vector<double> efforts = reduce_cells(results_, cells, sampling_, {}, &coverage);
    qualify(plot, coverage);
    std::map<std::string, std::size_t> curves;
    for (std::size_t index = 0; index < cells.size(); ++index) {
      const Series& one = *cells[index].series.front();
      const auto [place, added] = curves.try_emplace(styles_.colour_name(one), plot.curves.size());
      if (added)
        plot.curves.push_back(
            {place->first, Plot::Curve::joined, styles_.colour(one), place->second});
      plot.curves[place->second].marks.push_back(
          {ratios[index], efforts[index], one.label("algorithm.weight")});
    }
    for (Plot::Curve& weights : plot.curves) {
      if (weights.marks.size() == 1) weights.marks.front().label.clear();
    }
    if (curves.size() < cells.size()) plot.caption += " Numbers beside points are weights.";
    return with_unit(plot, "mean ");
  }

  Plot scatter(const Comparison& cells) const {
    if (cells.size() < 2) return {};
    Plot plot = start(cells.front().series.front()->family, "One point for each query.");
    std::vector<std::vector<double>> sides;
    std::size_t stride = 1;
    const Coverage coverage =
        for_each_sample(results_, {cells[0], cells[1]}, sampling_,
                        [&](const TableCell&, int, const Sample& sample) {
                          stride = 1 + (sample.values.size() - 1) / cloud_limit;
                          auto& side = sides.emplace_back();
                          for (std::size_t row = 0; row < sample.values.size(); row += stride)
                            side.push_back(sample.values[row]);
                        });
    if (sides.size() < 2 || sides[0].size() != sides[1].size()) return {};
    if (stride > 1) plot.caption = fmt::format("One point for one query in {}.", stride);
    plot.caption += " On the dashed line the two are equal.";
    qualify(plot, coverage);
    const Scale scale(sampling_.measure->unit, sides[0]);
    const std::string quantity = scale.heading(sampling_.measure->heading);
    plot.x = {cells[0].title() + ": " + quantity};
    plot.y = {cells[1].title() + ": " + quantity};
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

  Plot profile(const Comparison& all_cells) const {
    if (all_cells.size() < 2) return {};
    Plot plot = start("", "The share of queries within a factor of the best algorithm's.");
    plot.title = fmt::format("Performance profile: {}", sampling_.measure->heading);
    if (results_.total[Status::suboptimal] != 0) plot.caption += " Suboptimal answers count too.";
    plot.x = {"factor over the best"};
    plot.y = {"queries within that factor (%)", false};
    const Comparison cells = first_few(all_cells, plot);
    const Profile found = performance_profile(results_, cells, sampling_);
    plot.caption += fmt::format(" Over {}.", counted(found.graphs, "graph"));
    if (found.graphs_left_out != 0) {
      plot.caption += fmt::format(" Leaves out {} on which not every algorithm ran.",
                                  counted(found.graphs_left_out, "graph"));
    }
    qualify(plot, {.mixed_sittings = coverage_of(results_, cells, sampling_).mixed_sittings});
    for (std::size_t index = 0; index < cells.size(); ++index)
      plot.curves.emplace_back(curve(cells[index], Plot::Curve::steps)).marks = found.steps[index];
    plot.trim();
    for (Plot::Curve& steps : plot.curves)
      steps.marks.push_back({found.largest_factor * 1.1, steps.marks.back().y});
    return plot;
  }

 private:
  static Plot start(const std::string& subject, const std::string& caption) {
    return {subject, subject, caption};
  }

  // Adds to the caption what a table would say in its notes.
  void qualify(Plot& plot, const Coverage& coverage) const {
    if (coverage.left_out != 0) {
      plot.caption += fmt::format(
          " Leaves out {} of {}, for which not every algorithm has a value.",
          with_decimals(coverage.left_out, 0), counted(coverage.queries, "query", "queries"));
    }
    if (coverage.mixed_sittings) plot.caption += fmt::format(" {}", mixed_sittings_note);
    if (results_.under_load(*sampling_.measure))
      plot.caption += fmt::format(" {}", parallel_load_note);
    if (results_.missing_rows() != 0) plot.caption += " The run is incomplete.";
  }

  Plot::Curve curve(const TableCell& cell, Plot::Curve::Style style) const {
    const Series& one = *cell.series.front();
    return {one.title(), style, styles_.colour(one), styles_.marker(one)};
  }

  static Comparison first_few(const Comparison& cells, Plot& plot) {
    if (cells.size() <= curve_limit) return cells;
    plot.caption += fmt::format(" The first {} of {} algorithms.", curve_limit, cells.size());
    return {cells.begin(), cells.begin() + curve_limit};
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
    for (const auto& subject : subjects) {
      if (plots.size() == figure_limit) return;
      Plot plot = (charts.*chart)(subject);
      if (plot.trim()) plots.push_back(std::move(plot));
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
