#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <pathlab/experiments/rules/rule_space.hpp>
#include <pathlab/experiments/suite/digest.hpp>
#include <pathlab/experiments/suite/file_patterns.hpp>
#include <pathlab/experiments/suite/suite.hpp>
#include <pathlab/experiments/verify/oracle.hpp>
#include <pathlab/generators/queries/drawn.hpp>
#include <pathlab/generators/text/decimal.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

class RuleSolver final : public ReferenceSolver {
 public:
  explicit RuleSolver(const RuleSpace& space) : space_(space) {}

  // A fault of the space is left to the searches from this source, whose rows can hold it.
  std::vector<Optimum> solve(NodeId source, const std::vector<NodeId>& targets) override try {
    const std::span start(&space_.state(source), 1);
    const std::shared_ptr<const Reached> part = space_.whole_parts().around(start);
    std::vector<Optimum> optima(targets.size());
    if (part == nullptr) return optima;
    if (part != part_) {
      oracle_.emplace(Source{
          Network{.node_count = part->states().size(), .arcs = part->arcs(), .directed = true}});
      part_ = part;
    }
    const std::vector<Cost>& distances = oracle_->distances_from(part->states().find(start[0]));
    const std::vector<NodeId> nodes = part->nodes_from(start);
    for (std::size_t index = 0; index < targets.size(); ++index) {
      Optimum& optimum = optima[index] = {Reference::boost};
      for (const NodeId goal : part->goals_among(nodes, space_.state(targets[index])))
        optimum.cost = std::min(optimum.cost.value_or(infinite_cost), distances[goal]);
    }
    return optima;
  } catch (const OutsideFailure& failure) {
    space_.whole_parts().note_fault(space_.state(source), failure);
    return std::vector<Optimum>(targets.size());
  }

 private:
  const RuleSpace& space_;
  std::shared_ptr<const Reached> part_;
  std::optional<Oracle> oracle_;
};

std::unique_ptr<MoveSource> move_source_of(const GraphEntry& entry, const Instance& instance) {
  if (entry.added_query)
    throw InputError("this space lists its own problems; choose one with --query");
  auto source = entry.space->rules ? moves_of_rules(entry.space->rules(entry.options))
                                   : moves_of_program(instance, entry.options);
  if (source->problems.empty()) throw InputError("this space has no problems to solve");
  for (const spaces::Rules::Problem& problem : source->problems) {
    const std::size_t size = std::max(problem.start.size(), problem.goal.size());
    if (size <= spaces::Rules::longest_state) continue;
    throw InputError(fmt::format("a state of this space takes {} bytes, and the limit is {}", size,
                                 spaces::Rules::longest_state));
  }
  return source;
}

std::optional<int> typed_decimals(const Options& options) {
  if (!options.has("decimals")) return std::nullopt;
  return static_cast<int>(options.integer("decimals"));
}

std::size_t most_states_of(const GraphEntry& entry) {
  if (entry.options.has("max_states")) return entry.options.integer("max_states");
  return entry.space->rules ? 2'000'000 : 500'000;
}

}  // namespace

RuleSpace::RuleSpace(const GraphEntry& entry)
    : options_(entry.options),
      for_plans_(static_cast<const LazyProblem&>(*this), entry.options.integer("seed")),
      moves_(move_source_of(entry, for_plans_), typed_decimals(entry.options)),
      most_states_(most_states_of(entry)),
      whole_parts_(moves_, entry.id, most_states_),
      traits_{.noun = "a state space",
              .unit = moves_.unit(),
              .costs = moves_.costs(),
              .directed = moves_.source().reversal != Reversal::same_moves,
              .heuristic = entry.space->heuristic} {
  add_queries(entry);
  const bool has_test = std::ranges::any_of(
      queries_, [&](const SourceQuery& query) { return is_test(state(query.ends.target)); });
  if (has_test) {
    traits_.backward_lack =
        "needs a single goal state to search back from, and this space has a goal test";
  } else if (moves_.source().reversal == Reversal::none) {
    traits_.backward_lack =
        "needs reverse moves, and this space neither lists them nor says that it is reversible";
  }
  Value identity = entry.options.values();
  identity.erase("queries");
  std::map<std::string, std::string> inputs;
  content_ = digest(fmt::format("{} {} {}", content_digest(identity, inputs), unit(),
                                entry.space->rules ? file_digest("/proc/self/exe") : ""));
}

void RuleSpace::add_queries(const GraphEntry& entry) {
  for (const spaces::Rules::Problem& problem : moves_.source().problems) {
    const std::string_view mark = problem.is_test ? test_mark : "";
    queries_.push_back({{node_of(problem.start), node_of(std::string(mark) + problem.goal)}});
  }
  const Options asked(entry.options.value("queries"));
  if (asked.has("sample"))
    queries_ = sample_queries(queries_, asked.integer("sample"), for_plans_.seed());
}

const std::string& RuleSpace::state(NodeId node) const {
  const std::scoped_lock lock(mutex_);
  return states_[node];
}

NodeId RuleSpace::node_of(const std::string& state) const {
  const std::scoped_lock lock(mutex_);
  return states_.number(state);
}

NodeId RuleSpace::own_node(NodeId search_node) const {
  const std::scoped_lock lock(mutex_);
  return states_.has(search_node) ? search_node : no_node;
}

std::string RuleSpace::name_of_state(const std::string& state) const {
  return is_test(state) ? name_of_test(state) : moves_.source().shown(state);
}

std::string RuleSpace::key_of(Query query) const {
  return digest(state(query.source)) + digest(state(query.target));
}

ProblemFacts RuleSpace::facts() const {
  ProblemFacts facts{
      .effective = {{"decimals", std::to_string(moves_.decimals())},
                    {"max_states", std::to_string(most_states_)},
                    {"notation", moves_.source().notation}},
      .notes = {fmt::format("paths are replayed by this space's own moves, and Boost.Graph "
                            "searches where a start reaches at most {}",
                            counted(most_states_, "state"))}};
  if (moves_.rounds()) {
    facts.notes.push_back(
        fmt::format("costs are rounded up to {}, which can break ties in f and so raise the counts",
                    counted(moves_.decimals(), "decimal")));
  }
  return facts;
}

std::vector<std::string> RuleSpace::description() const {
  return {fmt::format("a state space; {}", counted(queries_.size(), "query", "queries"))};
}

void RuleSpace::set_default_limit(Options& options) const {
  if (options.has("max_expansions") || options.has("max_seconds")) return;
  options.set("max_expansions", moves_.source().rules() != nullptr ? "10000000" : "1000000");
}

Replay RuleSpace::replay(Query query, std::span<const NodeId> path) const {
  const auto is_state = [&](NodeId node) {
    return own_node(node) != no_node && !is_test(state(node));
  };
  const std::string& goal = state(query.target);
  if (path.empty() || !std::ranges::all_of(path, is_state) || path.front() != query.source ||
      !(is_test(goal) ? moves_.goals({&state(path.back()), 1}, name_of_test(goal)).front()
                      : path.back() == query.target))
    return {.fault = "its path does not lead from the start to a goal"};

  Replay replay;
  double typed_cost = 0;
  in_batches(
      path.size() - 1, [&](std::size_t step) { return state(path[step]); },
      [&](const std::vector<std::string>& batch, std::size_t step) {
        for (std::vector<CheckedMove>& list : moves_.moves(forward, batch)) {
          const std::string& next = state(path[++step]);
          std::erase_if(list, [&](const CheckedMove& move) { return move.next != next; });
          const auto cheapest = std::ranges::min_element(list, {}, &CheckedMove::typed_cost);
          if (cheapest == list.end()) {
            replay.fault = "its path takes a step that is not a move";
            continue;
          }
          replay.cost += cheapest->cost;
          typed_cost += cheapest->typed_cost;
        }
      });
  const double rounded_cost = static_cast<double>(replay.cost) / static_cast<double>(unit());
  if (rounded_cost > typed_cost * (1 + 1e-6)) {
    throw OutsideFailure(fmt::format(
        "a path costs {}, but {} with its moves rounded to {}; give the space more 'decimals'",
        typed_cost, format_cost(replay.cost, unit()), counted(moves_.decimals(), "decimal")));
  }
  return replay;
}

std::unique_ptr<ReferenceSolver> RuleSpace::reference_solver() const {
  return std::make_unique<RuleSolver>(*this);
}

ProblemKind rules_kind() {
  std::vector<Option> options = shared_graph_options();
  std::erase_if(options, [](const Option& option) {
    return !is_one_of(option.name, {"name", "seed", "queries"});
  });
  options.push_back(depends_option());
  options.push_back({"max_states", Option::integer,
                     "Boost.Graph finds the optimum where the start reaches no more states; the "
                     "default is 500000 for a program, and 2000000 for C++",
                     "", 0, 1e9});
  options.push_back({"decimals", Option::integer,
                     "costs are rounded up to so many; the default goes by the first moves", "", 0,
                     15});
  return {"space by rules",
          options,
          {{"sample", Option::integer,
            "keep this many of the space's problems, chosen at random, in their order", "", 1}},
          [](const GraphEntry& entry) { return std::make_unique<RuleSpace>(entry); }};
}

}  // namespace pathlab::detail
