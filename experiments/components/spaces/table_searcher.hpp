#pragma once

#include <optional>

#include <pathlab/algorithms/concepts.hpp>
#include <pathlab/algorithms/spaces/space_graph.hpp>
#include <pathlab/experiments/instance/instance.hpp>
#include <pathlab/experiments/plugin/lazy_searcher.hpp>
#include <pathlab/experiments/plugin/space_searcher.hpp>

namespace pathlab::detail {

// Runs a search that was written for any Graph. For each query, make(graph, slot) builds one in a
// std::optional<Search>, on a new graph of the space.
template <class G, class Search, class Space, class Make>
class TableSearcher final : public SpaceSearcher {
 public:
  TableSearcher(const SpaceInstance& instance, const Space& space, Make make)
      : SpaceSearcher(instance), space_(space), make_(std::move(make)) {}

 private:
  void set_up(const spaces::State& source, const spaces::State& target) override {
    search_.reset();
    peak_entries_ = 0;
    graph_.emplace(space_);
    make_(*graph_, search_);
    graph_->limit_memory(memory_limit_, [this] { return search_bytes(); });
    query_ = {graph_->node_of(source), graph_->node_of(target)};
    if constexpr (kit::PreparesForQuery<Search>) search_->prepare(query_);
  }

  Found search(Recorder* recorder) override {
    const Answer answer = recorder == nullptr ? solve_timed(*search_, query_, solution_clock_)
                                              : search_->solve(query_, *recorder);
    if (recorder != nullptr) peak_entries_ = recorder->counts().peak_entries;
    Found found{answer.outcome, answer.cost};
    for (const NodeId node : answer.path) {
      // The path is checked afterwards, so it may be cut short here.
      if (node >= graph_->node_count()) break;
      found.path.push_back(graph_->state_of(node));
    }
    return found;
  }

  spaces::State state_of(NodeId node) const override {
    return node < graph_->node_count() ? graph_->state_of(node) : spaces::State{};
  }

  std::size_t tear_down() override {
    const std::size_t bytes = graph_->bytes() + search_bytes();
    search_.reset();
    graph_.reset();
    return bytes;
  }

  std::size_t search_bytes() const {
    return bytes_on_growing_graph(*search_, *graph_, peak_entries_);
  }

  const Space& space_;
  Make make_;
  std::optional<G> graph_;
  std::optional<Search> search_;
  Query query_{};
  std::size_t peak_entries_ = 0;
};

template <class G, class Search, class Space, class Make>
std::unique_ptr<Searcher> make_table_searcher(const SpaceInstance& instance, const Space& space,
                                              Make make) {
  return std::make_unique<TableSearcher<G, Search, Space, Make>>(instance, space, std::move(make));
}

// Search<G, H>(graph, heuristic, arguments...) on an instance that is not stored.
template <template <class...> class Search>
std::unique_ptr<Searcher> make_on_space(const Instance& instance, const AnyHeuristic& heuristic,
                                        const auto&... arguments) {
  if (instance.lazy() != nullptr) return make_on_lazy<Search>(instance, heuristic, arguments...);
  using G = spaces::SpaceGraph<>;
  const auto make = [=, of_states = on_states(heuristic)](const G& graph, auto& slot) {
    slot.emplace(graph, spaces::GraphHeuristic(graph, of_states), arguments...);
  };
  const SpaceInstance& space = *instance.space();
  return make_table_searcher<G, Search<G, spaces::GraphHeuristic>>(space, space.space(), make);
}

}  // namespace pathlab::detail
