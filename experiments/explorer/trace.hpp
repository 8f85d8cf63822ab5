#pragma once

#include <array>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include <pathlab/experiments/problem/configured_graph.hpp>
#include <pathlab/experiments/runner/row_auditor.hpp>

namespace pathlab::detail {

// One thing that a search did. Nodes have the source's numbers.
struct Event {
  // `started` labels a side's first node, and forgets all its labels if it comes again.
  enum Kind : std::uint8_t { started, opened, expanded, dropped, met };

  Kind kind;
  Side side;
  NodeId node;
  NodeId parent = no_node;  // only for `opened`
  Cost g = 0;               // for `met`, the cost of the whole path
  double bound = 0;         // only for `expanded`: the search's Bound, in the graph's unit
};

// One search from beginning to end, and the verdict on it.
struct Trace {
  // A number that the search showed, in the user's units.
  struct Number {
    std::size_t after;  // so many events
    std::string_view name;
    Side side;
    NodeId node;  // no_node for the whole search
    double value;
  };

  // What an anytime search had after so many events.
  struct Solution {
    std::size_t after;
    std::vector<NodeId> path;
    Cost cost;
    double bound;
  };

  const Configuration* configuration;
  RunRow row;
  std::vector<NodeId> path;
  std::vector<Event> events;
  std::vector<Number> numbers;
  std::vector<Solution> solutions;
  double seconds = 0;
  std::string interrupted_task;  // if time ran out in it, and nothing was kept
  bool complete = true;          // false if there were too many events to keep
  // The heuristic's value at every node; empty for a side that uses none.
  std::array<std::vector<Cost>, 2> estimates;
  std::optional<Picture> picture;
  // These need an auditor and a heuristic. The accuracies are of a stored graph's nodes, on the
  // diagnosis's side and with its weight.
  std::optional<Diagnosis> diagnosis;
  std::vector<double> accuracies;
  std::shared_ptr<const Prepared> prepared;
};

struct TraceWishes {
  std::size_t event_limit = std::numeric_limits<std::size_t>::max();
  bool picture = false;
  RowAuditor* auditor = nullptr;  // for the row's measures and a diagnosis
};

// What a Tracer reports as its progress, once preprocessing is over.
inline constexpr std::string_view searching_task = "searching";

// Follows searches on one query, counting and judging them just as `pathlab run` does.
class Tracer {
 public:
  // Throws an InputError if an end of the query is a blocked cell.
  Tracer(const Problem& problem, Query query);

  Trace follow(const Configuration& configuration, const TraceWishes& wishes = {});

  const Problem& problem() const { return problem_; }
  const Instance& instance() const { return problem_.instance(); }
  Query query() const { return query_; }
  std::optional<Cost> optimum() const { return optimum_.cost; }
  Reference reference() const { return optimum_.reference; }

 private:
  std::vector<Cost> estimates(AnyHeuristic heuristic, Side side) const;

  const Problem& problem_;
  Query query_;
  Preprocessor preprocessor_;
  Optimum optimum_;
};

// Makes `wrong` those whose promise is refuted by the path of another.
void cross_check(std::vector<Trace>& traces, const Problem& problem);

// Replaces the entry's queries by one, between two nodes as the user names them.
void ask_only(GraphEntry& entry, const Value& source, const Value& target);

}  // namespace pathlab::detail
