#include <pathlab/experiments/kit.hpp>

using namespace pathlab;

// Fringe search (Björnsson, Enzenberger, Holte and Schaeffer, 2005) sorts nothing. Each pass
// expands the nodes whose f is within a threshold, and puts the others off until the next.
template <Graph G, Heuristic H>
class Fringe {
 public:
  Fringe(const G& graph, const H& heuristic, const SearchOptions& options)
      : h_(heuristic), limits_(options.limits), frontier_(graph, forward, heuristic, options) {}

  Answer solve(Query query, auto&& observer) {
    const auto enqueue = [&](NodeId node, Cost g) {
      now_.push_back({node, g, g + h_(node)});
      observer.queued(forward, now_.size() + later_.size());
    };
    now_.clear();
    later_.clear();
    h_.aim(query.target, forward);
    frontier_.start(query.source, observer);
    enqueue(query.source, 0);

    kit::Budget budget(limits_);
    for (; !now_.empty(); now_.swap(later_)) {
      observer.count("passes");
      const Cost threshold = std::ranges::min(now_, {}, &Entry::f).f;
      while (!now_.empty()) {
        const auto [node, g, f] = now_.back();
        now_.pop_back();
        if (g > frontier_.g(node)) continue;  // a cheaper way to it has turned up since
        if (f > threshold) {
          later_.push_back({node, g, f});
          continue;
        }
        if (!budget.spend()) return {Outcome::limit};
        frontier_.close(node);
        observer.expanded(forward, node, g, Bound{threshold});
        if (node == query.target) return frontier_.answer(node);
        frontier_.expand(node, g, observer, enqueue);
      }
    }
    return {Outcome::unreachable};
  }

  void prepare(Query query) { kit::prepare_heuristic(h_, query); }

 private:
  struct Entry {
    NodeId node;
    Cost g;
    Cost f;
  };

  H h_;
  Limits limits_;
  kit::Frontier<G> frontier_;
  std::vector<Entry> now_;
  std::vector<Entry> later_;
};

int main(int argc, char** argv) {
  Registry registry = built_in_registry();
  registry.algorithms.push_back(kit::describe<Fringe>({
      .name = "fringe",
      .summary = "passes over an unsorted list, with a rising threshold on f",
      .options = kit::search_options({"heuristic", "reopen"}),
      .counters = {"passes"},
  }));
  return pathlab::main(argc, argv, registry);
}
