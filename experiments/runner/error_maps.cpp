#include <algorithm>

#include <fmt/format.h>

#include <pathlab/experiments/drawing/canvas.hpp>
#include <pathlab/experiments/runner/error_maps.hpp>

namespace pathlab::detail {
namespace {

std::string remark_on(const Diagnosis& diagnosis, const Problem& problem) {
  const std::string side = diagnosis.side == backward ? "backward; " : "";
  if (!diagnosis.culprit) return side + "no culprit";
  const Culprit& culprit = *diagnosis.culprit;
  const CulpritNumbers numbers(culprit, problem.unit());
  const std::string_view cause =
      culprit.cause == Culprit::order ? "left waiting" : culprit.cause_name();
  return fmt::format("{}culprit {}: {}, h {}, true {}", side, problem.name_of(culprit.node), cause,
                     numbers.estimate, numbers.distance);
}

// The wanted query whose path is too long by the most, or else a fairly long one.
std::optional<std::uint32_t> query_to_map(const WantedPictures& wanted, const Problem& problem,
                                          const std::map<std::uint32_t, double>& worst_ratios) {
  const auto is_wanted = [&](std::uint32_t query) {
    const SourceQuery& asked = problem.queries()[query];
    return worst_ratios.contains(query) &&
           (!wanted.takes || wanted.takes(query, asked.rank, asked.bucket));
  };
  std::optional<std::uint32_t> worst;
  for (const auto& [query, ratio] : worst_ratios) {
    if (ratio > (worst ? worst_ratios.at(*worst) : 1) && is_wanted(query)) worst = query;
  }
  if (worst || wanted.only_if_suboptimal) return worst;
  const auto solver = problem.reference_solver();
  const auto has_path = [&](std::uint32_t query) {
    return solver->optimum(problem.queries()[query].ends).cost.has_value();
  };
  return Canvas::telling_query(problem, has_path, is_wanted);
}

}  // namespace

ErrorMap error_map_of(const Problem& problem, const Diagnosis& diagnosis,
                      std::span<const double> accuracies, std::span<const NodeId> path) {
  Canvas canvas(problem);
  canvas.shade(accuracies);
  ErrorMap map{.best_path = canvas.pixels_of(diagnosis.best_path),
               .remark = remark_on(diagnosis, problem)};
  if (diagnosis.culprit) map.culprit = canvas.pixels_of({&diagnosis.culprit->node, 1});
  std::vector<Point> found = canvas.pixels_of(path);
  map.picture = canvas.finish(0, {});
  map.picture.path = std::move(found);
  return map;
}

void draw_wanted_error_maps(const WantedPictures& wanted, const ConfiguredGraph& graph,
                            const GraphRecord& record, Store& store) {
  const Problem& problem = *graph.problem;
  if (problem.coordinates() == Coordinates::none || problem.coordinates() == Coordinates::voxels)
    return;
  if (!problem.why_no_audit().empty()) return;
  std::map<std::size_t, std::map<std::uint32_t, double>> ratios;  // by configuration
  std::map<std::uint32_t, double> worst_ratios;
  for (const std::size_t index : wanted.configurations) {
    ratios[index] = store.cost_ratios(record.configurations[index].key);
    for (const auto& [query, ratio] : ratios[index])
      worst_ratios[query] = std::max(worst_ratios[query], ratio);
  }
  const std::optional<std::uint32_t> query = query_to_map(wanted, problem, worst_ratios);
  if (!query) return;

  const Query ends = problem.queries()[*query].ends;
  Preprocessor preprocessor;
  Recorder recorder(problem.search_nodes());
  RowAuditor auditor(problem);
  std::optional<Optimum> optimum;
  for (const std::size_t index : wanted.configurations) {
    const std::string& key = record.configurations[index].key;
    if (!ratios[index].contains(*query) || store.has_error_map(key, *query)) continue;
    if (!optimum) optimum = problem.reference_solver()->optimum(ends);
    Measurer measurer(problem, preprocessor.prepare(graph.configurations[index]));
    measurer.announce({ends});
    RunRow row = measurer.count(ends, *optimum, recorder);
    const Answered answered{
        measurer, ends, *optimum, {measurer.path().begin(), measurer.path().end()}};
    const std::optional<Diagnosis> diagnosis = auditor.explain(answered, row);
    if (!diagnosis) continue;
    std::vector<NodeId> path;
    if (problem.replay(ends, answered.path).fault.empty()) {
      for (const NodeId node : answered.path) path.push_back(problem.own_node(node));
    }
    ErrorMap map = error_map_of(problem, *diagnosis,
                                auditor.accuracies(measurer.prepared(), ends, *diagnosis), path);
    map.picture.query = *query;
    store.add_error_map(key, map);
  }
}

}  // namespace pathlab::detail
