#include <chrono>

#include <pathlab/experiments/explorer/workbench.hpp>
#include <pathlab/experiments/suite/document.hpp>
#include <pathlab/generators/maps/image_maps.hpp>

namespace pathlab::detail {

Workbench::Workbench(const Registry& registry, OfferedSuite suite)
    : registry_(within_explorer_limits(registry)),
      suite_(std::move(suite)),
      launch_(std::to_string(std::chrono::system_clock::now().time_since_epoch().count())) {}

std::string Workbench::catalogue() const { return catalogue_reply(registry_, suite_, launch_); }

std::string Workbench::parse(const std::string& text, const std::string& name) {
  return document_reply(parse_document(text, name));
}

std::string Workbench::picture(const std::string& bytes, const std::string& name) {
  const Source source = map_of_image(decode_image(bytes, name), usual_threshold, {});
  check_explorer_size(source);
  return picture_reply(source);
}

ExplorerRequest Workbench::read(const std::string& suite, const std::string& index) const {
  return read_request(suite, listed_graph(index), registry_);
}

std::string Workbench::graph(const ExplorerRequest& request) {
  return graph_reply(load(request.graph).graph);
}

std::string Workbench::search(const ExplorerRequest& request, const Watch& watch) {
  Loaded& loaded = load(request.graph);
  std::vector<Configuration> configurations;
  configurations.reserve(request.algorithms.size());
  for (const AlgorithmEntry& algorithm : request.algorithms)
    configurations.push_back(configure(loaded.graph.instance(), algorithm, registry_));
  const Problem& problem = *loaded.graph.problem;
  Tracer tracer(problem, problem.queries().at(0).ends);
  return search_reply(tracer, configurations, loaded.auditor, watch);
}

const GraphEntry* Workbench::listed_graph(const std::string& index) const {
  if (index.empty()) return nullptr;
  for (std::size_t place = 0; place < suite_.graphs.size(); ++place) {
    if (index == std::to_string(place)) return &suite_.graphs[place];
  }
  throw InputError("there is no such graph in the suite; reload the page");
}

// The page asks for its searches one by one, on the same graph and query.
Workbench::Loaded& Workbench::load(GraphEntry entry) {
  if (loaded_ && to_json(loaded_->entry.options.values()) == to_json(entry.options.values()))
    return *loaded_;
  reuse_last_source(entry);
  return loaded_.emplace(std::move(entry), registry_);
}

// Another query need not make the graph again.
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
