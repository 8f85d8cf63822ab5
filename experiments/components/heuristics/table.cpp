#include <cmath>
#include <set>

#include <fmt/format.h>

#include <pathlab/algorithms/heuristics/table.hpp>
#include <pathlab/experiments/components/searches.hpp>
#include <pathlab/experiments/instance/instance.hpp>
#include <pathlab/experiments/instance/rounding.hpp>
#include <pathlab/generators/formats/estimates.hpp>
#include <pathlab/generators/node_copies.hpp>

namespace pathlab::detail {
namespace {

// {node: estimate}, or {goal: {node: estimate}}.
void list_typed(const Value& values, const std::string& goal, std::vector<ListedEstimate>& listed) {
  if (values.kind != Value::map)
    values.fail("expected a map from nodes to estimates, as in {a: 4, b: 2.5}");
  for (const Value& item : values.items) {
    if (item.kind == Value::map && goal.empty()) {
      listed.push_back({item.key, item.key, Decimal{}, {}});
      list_typed(item, item.key, listed);
      continue;
    }
    const auto number = parse_decimal(item.text);
    if (!number && !spells_infinity(item.text))
      item.fail(fmt::format("the estimate of '{}' must be a number or inf, not '{}'", item.key,
                            item.text));
    listed.push_back({item.key, goal, number.value_or(Decimal{}), item.where, !number});
  }
}

// What `times(unit)` rounds away, in 1e-18 of a unit and never 0 if there is any.
std::int64_t rounded_away(Decimal number, Cost unit) {
  constexpr int places = 18;
  if (number.exponent >= 0) return 0;
  Wide rest = Wide{number.digits} * unit;
  Wide one = 1;
  for (int place = 0; place < std::min(-number.exponent, 2 * places); ++place) one *= 10;
  rest %= one;
  if (rest == 0) return 0;
  for (int place = -number.exponent; place < places; ++place) rest *= 10;
  for (int place = -number.exponent; place > places; --place) rest /= 10;
  return std::max<std::int64_t>(1, static_cast<std::int64_t>(rest));
}

// 0.7999999999999999 is 0.8. But the audit is to catch small errors, so only the last bits may go.
Decimal without_noise(const Decimal& typed) {
  const Decimal meant = typed.meant();
  return std::abs(meant.value() - typed.value()) <= 0x1p-51 * typed.value() ? meant : typed;
}

// By side, then by goal: something for every node.
using FineTables = std::array<std::map<NodeId, std::vector<FineCost>>, 2>;

class TableReader {
 public:
  TableReader(const Instance& instance, const Options& options)
      : instance_(instance), options_(options), finder_(instance.source()) {}

  void read(Side side, const std::string& values_key, const std::string& file_key) {
    if (options_.has(values_key) && options_.has(file_key)) {
      options_.fail(file_key, fmt::format("give '{}' or '{}', not both", values_key, file_key));
    }
    if (!options_.has(values_key) && !options_.has(file_key)) return;
    const std::string key = options_.has(file_key) ? file_key : values_key;
    std::vector<ListedEstimate> listed;
    if (key == file_key) {
      listed = read_estimates(options_.file(key));
    } else {
      list_typed(options_.value(key), "", listed);
    }
    std::set<NodeId> goals;  // as the user knows them
    for (const SourceQuery& query : instance_.source().queries) {
      if (instance_.is_valid(query.ends)) goals.insert(packed_original(goal_of(query.ends, side)));
    }
    const std::string_view goal_word = side == forward ? "target" : "source";
    for (const ListedEstimate& estimate : listed) {
      if (estimate.target.empty() && goals.size() != 1) {
        options_.fail(
            key, fmt::format("one table serves one {0}, but the queries have {1}. If the suite has "
                             "no goal, name one in 'queries'; or give a table for each, "
                             "as {{{0}: {{node: estimate}}}} or with a 'target' column",
                             goal_word, goals.size()));
      }
      add(side, estimate.target.empty() ? *goals.begin() : find(estimate.target, estimate, key),
          estimate, key);
    }
    for (const NodeId goal : goals) {
      if (!listed.empty() && !typed[side].contains(goal)) {
        options_.fail(
            key, fmt::format("there is no table for {} '{}'", goal_word, instance_.name_of(goal)));
      }
    }
    share_with_copies(side);
  }

  FineTables typed;
  Cost largest = 0;
  Cost no_path = infinite_cost;  // as in HeuristicPlan

 private:
  NodeId packed_original(NodeId node) const {
    return instance_.packed_node(original_of(instance_.source(), node));
  }

  // A copy of a node has that node's estimates, and as a goal its table.
  void share_with_copies(Side side) {
    const Source& source = instance_.source();
    for (auto& [goal, table] : typed[side]) {
      for (NodeId copy = original_count(source); copy < node_count(source); ++copy)
        table[instance_.packed_node(copy)] = table[packed_original(copy)];
    }
    for (const SourceQuery& query : source.queries) {
      const NodeId goal = goal_of(query.ends, side);
      if (goal < original_count(source) || typed[side].empty()) continue;
      typed[side].try_emplace(instance_.packed_node(goal), typed[side].at(packed_original(goal)));
    }
  }

  NodeId find(const std::string& name, const ListedEstimate& estimate,
              const std::string& key) const {
    const Location& where =
        estimate.where.file.empty() ? options_.value(key).where : estimate.where;
    return instance_.packed_node(finder_.at(name, where));
  }

  void add(Side side, NodeId goal, const ListedEstimate& estimate, const std::string& key) {
    const NodeId node = find(estimate.node, estimate, key);
    const Decimal value = without_noise(estimate.value);
    // Above the cost of any path, and with room left in the keys for a weight.
    if (estimate.is_infinite) no_path = std::max(Cost{1} << 46, instance_.costs().path_bound + 1);
    const std::optional<Cost> cost = estimate.is_infinite ? no_path : value.times(instance_.unit());
    if (value.digits < 0 || !cost || *cost >= cost_limit) {
      throw InputError(estimate.where,
                       fmt::format("the estimate of '{}' must be from 0 to {}", estimate.node,
                                   cost_limit / instance_.unit() - 1));
    }
    FineCost& held = typed[side].try_emplace(goal, instance_.node_count()).first->second[node];
    if (held >= fine_unit && held / fine_unit != *cost) {
      throw InputError(estimate.where,
                       fmt::format("'{}' has two different estimates; keep one", estimate.node));
    }
    held = std::max(held, *cost * fine_unit + rounded_away(value, instance_.unit()));
    largest = std::max(largest, *cost);
  }

  const Instance& instance_;
  const Options& options_;
  NodeFinder finder_;
};

HeuristicPlan plan_table(const Instance& instance, Options& options, const Registry& /*registry*/) {
  if (!options.has("values") && !options.has("file")) {
    options.fail("type", "a table needs 'values', as in {a: 4}, or a CSV 'file'");
  }
  TableReader reader(instance, options);
  reader.read(forward, "values", "file");
  reader.read(backward, "backward_values", "backward_file");
  const std::string& declared = options.text("declare");
  HeuristicPlan plan{.guarantee = declared == "consistent"   ? Guarantee::consistent
                                  : declared == "admissible" ? Guarantee::admissible
                                                             : Guarantee::none,
                     .largest = reader.largest,
                     .no_path = reader.no_path};
  // Searches get whole estimates. What is left of the typed ones is kept for the audit.
  auto estimates = std::make_shared<TableHeuristic::Tables>();
  auto remainders = std::make_shared<FineTables>(std::move(reader.typed));
  FineCost largest_remainder = 0;
  for (const Side side : {forward, backward}) {
    for (auto& [goal, rest] : (*remainders)[side]) {
      std::vector<Cost>& whole = (*estimates)[side][goal];
      whole = fit_to_rounded_costs(instance, goal, side, rest, plan.guarantee);
      for (NodeId node = 0; node < whole.size(); ++node) rest[node] -= whole[node] * fine_unit;
      largest_remainder = std::max(largest_remainder, std::ranges::max(rest));
    }
    std::erase_if((*remainders)[side],
                  [](const auto& table) { return std::ranges::max(table.second) == 0; });
  }
  if (largest_remainder >= fine_unit) {
    plan.notes.push_back(fmt::format(
        "lowered estimates by at most {:.3g}, so that they stay {} after rounding",
        static_cast<double>(largest_remainder) / static_cast<double>(instance.unit() * fine_unit),
        declared));
  }
  plan.build = [estimates] { return TableHeuristic(estimates); };
  plan.remainder = [remainders](NodeId goal, Side side, NodeId node) {
    const auto found = (*remainders)[side].find(goal);
    return found == (*remainders)[side].end() ? 0 : found->second[node];
  };
  return plan;
}

}  // namespace

HeuristicDescriptor table_heuristic() {
  return {
      "table",
      "estimates that you give; nodes left out get zero, and inf marks a dead end",
      "only what you declare",
      {{"values", Option::structure,
        "{node: estimate}, or {target: {node: estimate}} for several targets"},
       {"file", Option::file, "the same as CSV, with columns node, estimate and optionally target"},
       {"backward_values", Option::structure,
        "estimates of the cost from the source; the default is zero"},
       {"backward_file", Option::file, "the same as CSV; its target column names the source"},
       {.name = "declare",
        .type = Option::choice,
        .summary = "what searches may rely on, and the audit checks",
        .fallback = "none",
        .choices = {"none", "admissible", "consistent"}}},
      plan_table};
}

}  // namespace pathlab::detail
