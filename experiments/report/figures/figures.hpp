#pragma once

#include <pathlab/experiments/report/figures/plot.hpp>
#include <pathlab/experiments/report/statistics/cells.hpp>

// This folder draws figures. An entry of a suite's `figures` becomes Plots (charts.cpp and
// profile.cpp choose the points), which plot.cpp writes as data and a gnuplot script. Pictures of a
// search are SVG of our own (picture.cpp). Every figure counts what it leaves out (plot_notes.hpp).
namespace pathlab::detail {

// Figures of one kind are drawn for this many graphs at most.
inline constexpr std::size_t figure_limit = 6;

// One entry of `figures`, checked against the suite.
struct FigureRequest {
  enum Type { picture, rank, scaling, quality, scatter, profile };

  Type type;
  Selection where;
  std::vector<const Metric*> metrics;
  Location typed_at;  // nowhere for a default figure, which is drawn only if it applies
};

std::vector<FigureRequest> parse_figures(const Value* section, const SeriesList& series);

// An SVG that needs no gnuplot.
struct Drawing {
  std::string name;
  std::string caption;
  std::string svg;
};

struct Figures {
  std::vector<Drawing> drawings;
  std::vector<Plot> plots;
  std::vector<std::string> notes;  // on figures that were asked for and have nothing to show
};

Figures make_figures(const std::vector<FigureRequest>& requests, const Results& results);

// The plots of one type and metric; their names are not yet safe or unique.
std::vector<Plot> make_plots(const FigureRequest& request, const Metric& measure,
                             const Results& results);

}  // namespace pathlab::detail
