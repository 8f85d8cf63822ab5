#include <fmt/core.h>

#include <pathlab/experiments/verify/verdict.hpp>
#include <pathlab/generators/text/decimal.hpp>

namespace pathlab::detail {

Verdict judge(const Instance& instance, const Oracle& oracle, Query query,
              std::optional<Cost> optimum, const Answer& answer, const Promise& promise) {
  const auto text = [&](Cost cost) { return format_cost(cost, instance.unit()); };
  const auto wrong = [](std::string fault) { return Verdict{Status::wrong, std::move(fault)}; };
  if (answer.outcome == Outcome::limit) return {Status::limit};
  if (answer.outcome == Outcome::unreachable) {
    if (!optimum) return {Status::unreachable};
    return wrong(fmt::format("it found no path, but one of cost {} exists", text(*optimum)));
  }

  std::vector<NodeId> path;
  path.reserve(answer.path.size());
  const std::size_t node_count = instance.node_count();
  for (const NodeId node : answer.path)
    path.push_back(node < node_count ? instance.source_node(node) : no_node);
  if (path.empty() || path.front() != query.source || path.back() != query.target) {
    return wrong("its path does not lead from the source to the target");
  }
  const std::optional<Cost> replayed = oracle.replay(path);
  if (!replayed) return wrong("its path takes a step that is not an arc");
  if (*replayed != answer.cost) {
    return wrong(fmt::format("it states cost {}, but its path costs {}", text(answer.cost),
                             text(*replayed)));
  }
  if (!optimum || answer.cost < *optimum)
    return wrong("its path is better than the oracle's optimum");
  if (answer.cost == *optimum) return {Status::optimal};
  if (promise.bound &&
      Wide{answer.cost} * promise.bound->denominator > Wide{*optimum} * promise.bound->numerator) {
    return wrong(fmt::format("cost {} is more than the promised {} x the optimum of {}",
                             text(answer.cost), promise.bound->value(), text(*optimum)));
  }
  return {Status::suboptimal};
}

}  // namespace pathlab::detail
