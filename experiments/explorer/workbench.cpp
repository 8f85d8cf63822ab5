#include <cmath>

#include <nlohmann/json.hpp>

#include <pathlab/experiments/drawing/canvas.hpp>
#include <pathlab/experiments/drawing/positions.hpp>
#include <pathlab/experiments/explorer/request.hpp>
#include <pathlab/experiments/explorer/trace.hpp>
#include <pathlab/experiments/explorer/workbench.hpp>
#include <pathlab/experiments/suite/document.hpp>
#include <pathlab/experiments/verify/audit.hpp>
#include <pathlab/generators/node_names.hpp>
#include <pathlab/generators/text/decimal.hpp>

namespace pathlab::detail {
namespace {

using Json = nlohmann::json;

std::string reply_text(const Json& reply) {
  return reply.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// One field of every item. The page keeps large things as columns.
Json column(const auto& items, const auto& field) {
  Json::array_t values;
  values.reserve(items.size());
  for (const auto& item : items) values.emplace_back(std::invoke(field, item));
  return values;
}

Json option_json(const Option& option) {
  constexpr const char* types[] = {"integer", "number",    "flag",       "choice",    "text",
                                   "file",    "heuristic", "heuristics", "structure", "size"};
  return {{"name", option.name},       {"type", types[option.type]},
          {"summary", option.summary}, {"fallback", option.fallback},
          {"choices", option.choices}, {"required", option.required}};
}

Json components_json(auto descriptors) {
  // A request can never start a process.
  std::erase_if(descriptors, [](const auto& descriptor) { return takes_command(descriptor); });
  return column(descriptors, [](const auto& descriptor) {
    return Json{{"name", descriptor.name},
                {"summary", descriptor.summary},
                {"options", column(descriptor.options, option_json)}};
  });
}

Json grid_json(const GridMap& map, const Options& options) {
  std::vector<std::string> rows(map.height);
  for (std::size_t index = 0; index < map.cells.size(); ++index) {
    const Cell cell = map.cells[index];
    rows[index / map.width] += cell == Cell::land ? '.' : cell == Cell::water ? 'W' : '@';
  }
  return {{"rows", rows},
          {"terrain", map.terrain},
          {"moves", std::to_string(map.moves)},
          {"diagonal", options.has("diagonal") ? options.text("diagonal") : "sqrt2"}};
}

Json network_json(const Source& source) {
  const auto& network = std::get<Network>(source.graph);
  const std::vector<Point> positions = screen_positions(source);
  const auto rounded = [](double value) { return std::round(value * 1e4) / 1e4; };
  const auto unit = static_cast<double>(network.unit);
  Json::array_t names;
  for (NodeId node = 0; node < network.node_count; ++node)
    names.emplace_back(node_name(source, node));
  return {{"names", std::move(names)},
          {"directed", network.directed},
          {"x", column(positions, [&](Point point) { return rounded(point.x); })},
          {"y", column(positions, [&](Point point) { return rounded(point.y); })},
          {"from", column(network.arcs, &Arc::from)},
          {"to", column(network.arcs, &Arc::to)},
          {"weights", column(network.arcs, [&](const Arc& arc) { return arc.cost / unit; })}};
}

Json events_json(const std::vector<Event>& events) {
  return {
      {"kind", column(events, &Event::kind)},
      {"side", column(events, &Event::side)},
      {"node", column(events, &Event::node)},
      {"parent",
       column(events, [](const Event& event) { return static_cast<std::int32_t>(event.parent); })},
      {"g", column(events, &Event::g)}};
}

// Evenly spread, and few enough to draw.
Json sample_json(const auto& items) {
  Json sample = Json::array();
  for (std::size_t index = 0; index < items.size(); index += 1 + items.size() / 2000)
    sample.push_back(items[index]);
  return sample;
}

// Built when a search first uses that side.
using Auditors = std::array<std::optional<Auditor>, 2>;

Json flaws_json(Tracer& tracer, const Configuration& configuration, Auditors& auditors) {
  Json flaws = Json::array();
  if (!configuration.options.has("heuristic")) return flaws;
  for (const Side side : configuration.algorithm.sides) {
    if (!auditors[side])
      auditors[side].emplace(tracer.instance(), side).aim(goal_of(tracer.query(), side));
    AnyHeuristic heuristic = tracer.heuristic(configuration);
    FaultPlaces places;
    if (auditors[side]->audit(heuristic, configuration.heuristic, &places).found() ==
        Guarantee::consistent)
      continue;
    flaws.push_back({{"side", side},
                     {"nodes", sample_json(places.nodes)},
                     {"arcs", sample_json(places.arcs)},
                     {"node_count", places.nodes.size()},
                     {"arc_count", places.arcs.size()}});
  }
  return flaws;
}

Json trace_json(Tracer& tracer, const Configuration& configuration, Auditors& auditors) {
  const Trace trace = tracer.follow(configuration, {.event_limit = ExplorerLimits::events});
  const Cost unit = tracer.instance().unit();
  const auto cost = [&](std::optional<Cost> value) {
    return value ? Json(format_cost(*value, unit)) : Json();
  };
  const auto count = [](std::optional<std::int64_t> value) {
    return value ? Json(*value) : Json();
  };
  const RunRow& row = trace.row;
  return {{"status", status_name(row.status)},
          {"fault", row.fault},
          {"promise", configuration.promise_text()},
          {"notes", configuration.heuristic.notes},
          {"cost", cost(row.cost)},
          {"optimum", cost(tracer.optimum())},
          {"counts",
           {{"expanded", count(row.expanded)},
            {"necessary", count(row.necessary)},
            {"reexpanded", count(row.reexpanded)},
            {"generated", count(row.generated)},
            {"peak_open", count(row.peak_open)}}},
          {"unit", unit},
          {"weight", configuration.weight().value()},
          {"path", trace.path},
          {"events", events_json(trace.events)},
          {"complete", trace.complete},
          {"estimates", trace.estimates},
          {"flaws", flaws_json(tracer, configuration, auditors)}};
}

}  // namespace

std::string Workbench::catalogue() const {
  const auto listed = [](const GraphEntry& entry) {
    Value values = entry.options.values();
    values.erase("queries");
    values.set("name", Value::of(entry.id));
    return Json{{"name", entry.id}, {"entry", to_json(values)}};
  };
  return reply_text({{"generators", components_json(registry_.generators)},
                     {"algorithms", components_json(registry_.algorithms)},
                     {"heuristics", components_json(registry_.heuristics)},
                     {"graphs", column(listed_, listed)}});
}

std::string Workbench::graph(const std::string& suite, const std::string& index) {
  GraphEntry entry = read_request(suite, listed_graph(index), registry_).graph;
  reuse_last_source(entry);
  const ConfiguredGraph loaded(entry, {}, registry_);
  const Source& source = loaded.instance().source();
  const auto solver = loaded.problem->reference_solver();
  const auto has_path = [&](std::uint32_t query) {
    return solver->optimum(source.queries[query].ends).cost.has_value();
  };
  const Query query =
      source.queries.at(Canvas::telling_query(*loaded.problem, has_path).value_or(0)).ends;
  const auto* map = std::get_if<GridMap>(&source.graph);
  Json reply = map != nullptr ? grid_json(*map, entry.options) : network_json(source);
  reply["start"] = node_name(source, query.source);
  reply["goal"] = node_name(source, query.target);
  reply["notes"] = source.notes;
  return reply_text(reply);
}

std::string Workbench::search(const std::string& suite, const std::string& index) {
  ExplorerRequest request = read_request(suite, listed_graph(index), registry_);
  reuse_last_source(request.graph);
  const ConfiguredGraph loaded(request.graph, request.algorithms, registry_);
  Tracer tracer(*loaded.problem, loaded.problem->queries().at(0).ends);
  Auditors auditors;
  return reply_text(column(loaded.configurations, [&](const Configuration& configuration) {
    return trace_json(tracer, configuration, auditors);
  }));
}

const GraphEntry* Workbench::listed_graph(const std::string& index) const {
  if (index.empty()) return nullptr;
  for (std::size_t place = 0; place < listed_.size(); ++place) {
    if (index == std::to_string(place)) return &listed_[place];
  }
  throw InputError("there is no such graph in the suite; reload the page");
}

// Most requests change only the query or the algorithms, and need not make the graph again.
void Workbench::reuse_last_source(GraphEntry& entry) {
  if (entry.space != nullptr) throw InputError("the explorer cannot draw a state space");
  entry.make = [this, make = entry.make](const Options& options) {
    Value values = options.values();
    values.erase("queries");
    if (const std::string key = to_json(values); key != last_key_) {
      Source source = make(options);
      check_explorer_size(source);
      last_source_ = std::move(source);
      last_key_ = key;
    }
    return last_source_;
  };
}

}  // namespace pathlab::detail
