#include <cmath>

#include <nlohmann/json.hpp>

#include <pathlab/experiments/explorer/answers_json.hpp>
#include <pathlab/generators/maps/ros_map.hpp>
#include <pathlab/generators/queries/snapper.hpp>
#include <pathlab/generators/text/decimal.hpp>

namespace pathlab::detail {
namespace {

using OrderedJson = nlohmann::ordered_json;

// Through the text of runs.csv, so that a whole cost stays a whole number with all its digits.
OrderedJson cost_json(std::optional<Cost> cost, const Problem& problem) {
  return cost ? OrderedJson::parse(format_cost(*cost, problem.unit())) : OrderedJson();
}

OrderedJson query_json(const Answers& answers) {
  const Problem& problem = answers.problem;
  OrderedJson query{{"graph", answers.graph}};
  const auto add_end = [&](const std::string& key, NodeId node,
                           const std::optional<NearPoint>& near) {
    query[key] = problem.name_of(node);
    if (!near) return;
    const bool on_the_globe = problem.coordinates() == Coordinates::globe;
    const GridMap* map = map_in_metres(problem.instance().source());
    const Point place = map != nullptr ? place_in_metres(*map, node) : problem.position(node);
    query[key + "_distance"] = distance_between(near->point, place, on_the_globe);
  };
  add_end("source", answers.tracer.query().source, answers.typed.near_source);
  add_end("target", answers.tracer.query().target, answers.typed.near_target);
  query["optimal_cost"] = cost_json(answers.tracer.optimum(), problem);
  query["reference"] = reference_name(answers.tracer.reference());
  return query;
}

// Names are always text: a number of more than 53 bits would lose digits in JavaScript.
OrderedJson answer_json(const Trace& trace, const Problem& problem) {
  const RunRow& row = trace.row;
  OrderedJson answer{{"algorithm", trace.configuration->entry->id},
                     {"status", status_name(row.status)},
                     {"cost", cost_json(row.cost, problem)},
                     {"path", nullptr}};
  for (const NodeId node : trace.path) answer["path"].push_back(problem.name_of(node));
  if (const GridMap* map = map_in_metres(problem.instance().source())) {
    answer["points"] = nullptr;
    for (const NodeId node : trace.path) {
      const Point place = place_in_metres(*map, node);
      answer["points"].push_back(OrderedJson::array({place.x, place.y}));
    }
  }
  const auto moves =
      is_fault(row.status) ? std::vector<std::string>{} : problem.moves_of(trace.path);
  if (!moves.empty()) answer["moves"] = moves;
  for (const RowCount& count : row_counts) {
    const std::optional<std::int64_t> value = row.*count.field;
    if (value || count.asked == Asked::nobody)
      answer[count.name] = value ? OrderedJson(*value) : OrderedJson();
  }
  for (const auto& [name, value] : row.counters) answer["counters"][name] = value;
  if (trace.diagnosis) {
    const auto or_null = [](std::optional<double> value) {
      return value ? OrderedJson(*value) : OrderedJson();
    };
    for (const auto& measure : row_measures) answer[measure.name] = or_null(row.*measure.field);
    answer["culprit"] = trace.diagnosis->culprit ? OrderedJson(row.culprit) : OrderedJson();
    answer["culprit_cause"] =
        row.culprit_cause.empty() ? OrderedJson() : OrderedJson(row.culprit_cause);
    answer["culprit_estimate"] = or_null(row.culprit_estimate);
    answer["culprit_distance"] = or_null(row.culprit_distance);
    answer["best_path"] = nullptr;
    for (const NodeId node : trace.diagnosis->best_path)
      answer["best_path"].push_back(problem.name_of(node));
  }
  if (!row.fault.empty()) answer["fault"] = row.fault;
  return answer;
}

OrderedJson line_json(std::vector<NodeId> path, const Problem& problem) {
  if (path.empty()) return nullptr;
  // GeoJSON wants at least two positions.
  if (path.size() == 1) path.push_back(path.front());
  OrderedJson line{{"type", "LineString"}};
  for (const NodeId node : path) {
    const Point point = problem.position(node);
    // Some maps count longitudes from 0 to 360.
    line["coordinates"].push_back(OrderedJson::array({std::remainder(point.x, 360), point.y}));
  }
  return line;
}

std::string printed(const OrderedJson& json) {
  return json.dump(-1, ' ', false, OrderedJson::error_handler_t::replace) + '\n';
}

}  // namespace

std::string answers_json(const Answers& answers) {
  OrderedJson json = query_json(answers);
  for (const Trace& trace : answers.traces)
    json["answers"].push_back(answer_json(trace, answers.problem));
  return printed(json);
}

std::string answers_geojson(const Answers& answers) {
  OrderedJson collection{{"type", "FeatureCollection"}};
  for (const Trace& trace : answers.traces) {
    OrderedJson properties = query_json(answers);
    properties.update(answer_json(trace, answers.problem));
    collection["features"].push_back({{"type", "Feature"},
                                      {"geometry", line_json(trace.path, answers.problem)},
                                      {"properties", properties}});
  }
  return printed(collection);
}

}  // namespace pathlab::detail
