#include <fmt/format.h>

#include <pathlab/experiments/verify/verdict.hpp>
#include <pathlab/generators/text/decimal.hpp>

namespace pathlab::detail {

Verdict judge_exactly(const Answer& answer, const Replay& replay, const Optimum& optimum,
                      const Promise& promise, Cost unit) {
  const auto text = [&](Cost cost) { return format_cost(cost, unit); };
  const auto wrong = [](std::string fault) { return Verdict{Status::wrong, std::move(fault)}; };
  const bool known = optimum.reference != Reference::none;
  if (answer.outcome == Outcome::limit) return {Status::limit};
  if (answer.outcome == Outcome::unreachable) {
    if (!optimum.cost) return {known ? Status::unreachable : Status::unproven};
    return wrong(fmt::format("it found no path, but one of cost {} exists", text(*optimum.cost)));
  }

  if (!replay.fault.empty()) return wrong(replay.fault);
  if (replay.cost != answer.cost) {
    return wrong(fmt::format("it states cost {}, but its path costs {}", text(answer.cost),
                             text(replay.cost)));
  }
  if (!known) return {Status::unproven};
  if (!optimum.cost || answer.cost < *optimum.cost) {
    return wrong(optimum.reference == Reference::listed
                     ? "its path is real and shorter than the listed length, so the list is wrong"
                     : "its path is better than the oracle's optimum");
  }
  const Cost best = *optimum.cost;
  if (answer.cost == best) return {Status::optimal};
  if (promise.bound &&
      Wide{answer.cost} * promise.bound->denominator > Wide{best} * promise.bound->numerator) {
    return wrong(fmt::format("cost {} is more than the promised {} x the optimum of {}",
                             text(answer.cost), promise.bound->value(), text(best)));
  }
  return {Status::suboptimal};
}

std::string solution_fault(Cost cost, std::optional<Fraction> bound, const Replay& replay,
                           const Optimum& optimum, Cost best_found, Cost unit) {
  if (bound && (bound->denominator <= 0 || bound->numerator < bound->denominator))
    return fmt::format("its bound of {}/{} is not 1 or more", bound->numerator, bound->denominator);
  const Verdict verdict = judge_exactly({Outcome::found, cost}, replay, optimum, {bound}, unit);
  if (verdict.status != Status::unproven || !bound) return verdict.fault;
  return refutation(cost, bound->value(), best_found, "the search itself", unit);
}

std::string refutation(Cost cost, std::optional<double> bound, Cost rival_cost,
                       const std::string& rival, Cost unit) {
  // The bound is a fraction that was rounded to a double.
  if (!bound || static_cast<double>(cost) <= *bound * static_cast<double>(rival_cost) * (1 + 1e-14))
    return "";
  return fmt::format(
      "cost {} is more than the promised {} x the optimum, since {} found a path of cost {}",
      format_cost(cost, unit), *bound, rival, format_cost(rival_cost, unit));
}

}  // namespace pathlab::detail
