#include <algorithm>
#include <cmath>
#include <deque>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <pathlab/experiments/explorer/answers.hpp>
#include <pathlab/experiments/explorer/explanation.hpp>
#include <pathlab/experiments/report/data/statuses.hpp>
#include <pathlab/experiments/report/figures/picture.hpp>
#include <pathlab/experiments/report/text/numbers.hpp>
#include <pathlab/experiments/runner/error_maps.hpp>
#include <pathlab/experiments/store/output_file.hpp>
#include <pathlab/generators/maps/ros_map.hpp>
#include <pathlab/generators/text/decimal.hpp>

namespace pathlab::detail {

Table answers_table(const std::string& graph, const Tracer& tracer,
                    const std::vector<Trace>& traces, bool explains) {
  const Problem& problem = tracer.problem();
  const auto name = [&](NodeId node) { return problem.name_of(node); };
  const auto cost = [&](std::optional<Cost> value) {
    return value ? format_cost(*value, problem.unit()) : no_entry;
  };
  Table table{.name = "answers",
              .title = fmt::format("From {} to {} on {}", name(tracer.query().source),
                                   name(tracer.query().target), graph),
              .label_columns = 2,
              .headings = {{"algorithm"},
                           {"status"},
                           {"cost"},
                           {"optimal cost"},
                           {"expanded"},
                           {"necessary"},
                           {"reexpanded"},
                           {"generated"},
                           {"peak open"}}};
  Cost best_known = infinite_cost;
  for (const Trace& trace : traces) {
    if (!is_fault(trace.row.status))
      best_known = std::min(best_known, trace.row.cost.value_or(infinite_cost));
  }
  for (const Trace& trace : traces) {
    const std::string& id = trace.configuration->entry->id;
    const RunRow& row = trace.row;
    table.rows.push_back(
        {{id}, {std::string(status_name(row.status))}, {cost(row.cost)}, {cost(tracer.optimum())}});
    for (const auto count :
         {row.expanded, row.necessary, row.reexpanded, row.generated, row.peak_open})
      table.rows.back().push_back({count ? with_decimals(*count, 0) : no_entry});
    std::vector<std::string> path(trace.path.size());
    std::ranges::transform(trace.path, path.begin(), name);
    const Trace& first = *std::ranges::find(traces, trace.path, &Trace::path);
    const auto moves =
        row.status == Status::wrong ? std::vector<std::string>{} : problem.moves_of(trace.path);
    if (!moves.empty() && &first == &trace) {
      table.notes.push_back(fmt::format("Moves of {}: {}.", id, fmt::join(moves, " ")));
    } else if (const GridMap* map = map_in_metres(problem.instance().source());
               map != nullptr && !path.empty() && &first == &trace) {
      table.notes.push_back(fmt::format("Path of {} in metres, from turn to turn: {}.", id,
                                        turns_text(*map, trace.path)));
    } else if (!path.empty() && &first == &trace) {
      table.notes.push_back(fmt::format("Path of {}: {}.", id, fmt::join(path, " -> ")));
    } else if (!path.empty()) {
      table.notes.push_back(
          fmt::format("Path of {}: the same as {}'s.", id, first.configuration->entry->id));
    }
    if (row.status == Status::suboptimal || (row.status == Status::unproven && row.cost))
      table.notes.push_back(
          fmt::format("Guarantee of {}: {}.", id, trace.configuration->promise_text()));
    if (row.status == Status::unproven && row.cost > best_known && best_known > 0) {
      table.notes.push_back(
          fmt::format("The path of {} costs {:.4g} x the best known, which may not be optimal.", id,
                      static_cast<double>(*row.cost) / static_cast<double>(best_known)));
    }
    if (row.status == Status::wrong)
      table.notes.push_back(fmt::format("{} is wrong: {}.", id, row.fault));
    if (row.status != Status::wrong && !row.fault.empty())
      table.notes.push_back(fmt::format("{} gave no answer: {}.", id, row.fault));
    if (explains) std::ranges::move(explanation_of(tracer, trace), std::back_inserter(table.notes));
  }
  const auto is_checked = [](const Trace& trace) { return is_verified(trace.row.status); };
  if (std::ranges::any_of(traces, is_checked))
    table.notes.push_back(fmt::format("Verified against {}.", reference_words(tracer.reference())));
  return table;
}

void write_explored_regions(const std::vector<Trace>& traces, const std::filesystem::path& path) {
  std::vector<TitledPicture> pictures;
  pictures.reserve(traces.size());
  for (const Trace& trace : traces) {
    pictures.push_back({trace.configuration->entry->id, *trace.picture,
                        with_decimals(trace.row.expanded.value_or(0), 0) + " expanded"});
  }
  OutputFile file(path);
  file.write(pictures_svg(pictures));
  file.finish();
}

void write_error_maps(const Tracer& tracer, const std::vector<Trace>& traces,
                      const std::filesystem::path& path) {
  const Problem& problem = tracer.problem();
  const auto as_users = [&](std::optional<Cost> cost) {
    return cost ? static_cast<double>(*cost) / static_cast<double>(problem.unit()) : NAN;
  };
  std::deque<ErrorMap> maps;
  std::vector<TitledPicture> pictures;
  for (const Trace& trace : traces) {
    if (!trace.diagnosis) continue;
    const ErrorMap& map =
        maps.emplace_back(error_map_of(problem, *trace.diagnosis, trace.accuracies, trace.path));
    pictures.push_back({trace.configuration->entry->id, map.picture,
                        costs_text(as_users(trace.row.cost), as_users(tracer.optimum())), &map});
  }
  if (pictures.empty())
    throw InputError("--errors needs an algorithm with a heuristic that answers, such as astar");
  OutputFile file(path);
  file.write(pictures_svg(pictures));
  file.finish();
}

}  // namespace pathlab::detail
