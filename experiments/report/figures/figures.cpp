#include <algorithm>
#include <set>

#include <fmt/ranges.h>

#include <pathlab/experiments/report/figures/figures.hpp>
#include <pathlab/experiments/report/figures/picture.hpp>
#include <pathlab/experiments/report/figures/plot_notes.hpp>
#include <pathlab/experiments/report/text/escape.hpp>
#include <pathlab/experiments/report/text/numbers.hpp>
#include <pathlab/experiments/suite/validate.hpp>

namespace pathlab::detail {
namespace {

constexpr std::size_t panel_limit = 12;

struct FigureType {
  std::string name;
  std::vector<std::string_view> metrics;  // unless others are named
  std::string_view needs;
};

// In the order of FigureRequest::Type.
std::vector<FigureType> figure_types() {
  return {{"picture", {}, "a graph with coordinates"},
          {"rank", {"expanded", "time_ns"}, "queries by rank, such as {rank: 20}"},
          {"scaling", {"expanded", "time_ns"}, "a graph entry with a sweep over its size"},
          {"quality", {"expanded"}, "suboptimal answers"},
          {"scatter", {"expanded"}, "two algorithms"},
          {"profile", {"expanded", "time_ns"}, "two algorithms"}};
}

FigureRequest parse_figure(const Value& value, const SeriesList& series) {
  const std::vector<FigureType> types = figure_types();
  Value entry = value;
  if (value.kind == Value::scalar) entry.set("type", value);
  const Option declared[] = {{.name = "type", .summary = "the kind of figure", .required = true},
                             {.name = "where", .type = Option::structure},
                             {.name = "metric", .type = Option::structure}};
  const Options options = single_options(entry, declared);
  const FigureType& type = find_named(types, options.value("type"), "figure");
  FigureRequest request{.type = static_cast<FigureRequest::Type>(&type - types.data()),
                        .where = Selection(entry.find("where"), series),
                        .typed_at = entry.where};
  if (options.has("where")) split_or_fail(series, request.where, {}, entry);
  if (!options.has("metric")) {
    for (const std::string_view name : type.metrics) request.metrics.push_back(&metric(name));
    return request;
  }
  if (request.type == FigureRequest::picture) options.fail("metric", "a picture has no metric");
  for (const Value& name : one_or_many(options.value("metric")))
    request.metrics.push_back(&series.metrics().parse(name));
  return request;
}

std::vector<Drawing> side_by_side(const Selection& where, const Results& results) {
  std::vector<Drawing> drawings;
  std::map<const GraphRecord*, std::vector<TitledPicture>> by_graph;
  for (const auto& [series, picture] : results.pictures) {
    if (!where.takes(*series) || picture.query >= series->graph->query_count) continue;
    std::vector<TitledPicture>& panels = by_graph[series->graph];
    if (panels.size() == panel_limit) continue;
    if (!panels.empty() && panels.front().picture.query != picture.query) continue;
    const auto value = [&](const char* name) {
      return results.column(*series, metric(name))[picture.query];
    };
    panels.push_back({series->title(), picture,
                      fmt::format("{} expanded, cost {}", with_decimals(value("expanded"), 0),
                                  Scale::quantity(Unit::cost, value("cost")))});
  }
  const std::size_t families = split(results.series, where, {"family"}).size();
  const std::size_t drawn = std::min(by_graph.size(), figure_limit);
  for (const auto& [graph, panels] : by_graph) {
    if (drawings.size() == drawn) break;
    const std::size_t algorithms = std::ranges::count_if(
        results.series.on(graph), [&](const Series& one) { return where.takes(one); });
    std::vector<std::string> notes;
    if (panels.size() < algorithms) {
      notes.push_back(fmt::format("Shows {} of {} algorithms.", panels.size(), algorithms));
    }
    if (drawn < families) notes.push_back(undrawn_note(families - drawn));
    const std::string note = fmt::to_string(fmt::join(notes, " "));
    drawings.push_back(
        {"picture " + graph->graph_id,
         fmt::format("What each algorithm explored for query {} of {}.{}{}",
                     panels.front().picture.query, graph->graph_id, note.empty() ? "" : " ", note),
         pictures_svg(panels, note)});
  }
  return drawings;
}

}  // namespace

std::vector<FigureRequest> parse_figures(const Value* section, const SeriesList& series) {
  std::vector<FigureRequest> requests;
  if (const std::optional<bool> all = section == nullptr ? true : as_flag(section->text)) {
    if (!*all) return requests;
    for (const FigureType& type : figure_types())
      requests.push_back(parse_figure(Value::of(type.name), series));
  } else {
    for (const Value& entry : one_or_many(*section))
      requests.push_back(parse_figure(entry, series));
  }
  return requests;
}

Figures make_figures(const std::vector<FigureRequest>& requests, const Results& results) {
  Figures figures;
  std::set<std::string> names;
  const auto add = [&](auto& list, auto figure) {
    const std::string stem = as_file_name(figure.name);
    figure.name = stem;
    for (int copy = 2; !names.insert(figure.name).second; ++copy)
      figure.name = fmt::format("{}-{}", stem, copy);
    list.push_back(std::move(figure));
  };
  for (const FigureRequest& request : requests) {
    const std::size_t before = names.size();
    const FigureType type = figure_types()[request.type];
    if (request.type == FigureRequest::picture) {
      for (Drawing& drawing : side_by_side(request.where, results))
        add(figures.drawings, std::move(drawing));
    }
    for (const Metric* measure : request.metrics) {
      for (Plot& plot : make_plots(request, *measure, results)) {
        plot.name = fmt::format("{} {} {}", type.name, measure->heading, plot.name);
        add(figures.plots, std::move(plot));
      }
    }
    if (names.size() == before && !request.typed_at.file.empty()) {
      figures.notes.push_back(fmt::format("{}this figure has nothing to show; it needs {}.",
                                          request.typed_at.prefix(), type.needs));
    }
  }
  return figures;
}

}  // namespace pathlab::detail
