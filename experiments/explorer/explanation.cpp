#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <pathlab/experiments/explorer/explanation.hpp>
#include <pathlab/experiments/report/data/lists.hpp>

namespace pathlab::detail {
namespace {

std::string measures_text(const RunRow& row) {
  std::vector<std::string> parts;
  if (row.accuracy) parts.push_back(fmt::format("accuracy {:.4f}", *row.accuracy));
  if (row.inadmissible_share)
    parts.push_back(fmt::format("{:.4g}% of nodes inadmissible", 100 * *row.inadmissible_share));
  if (row.inconsistent_share)
    parts.push_back(fmt::format("{:.4g}% of arcs inconsistent", 100 * *row.inconsistent_share));
  if (row.rank_correlation)
    parts.push_back(fmt::format("rank correlation {:.4f}", *row.rank_correlation));
  return fmt::to_string(fmt::join(parts, ", "));
}

}  // namespace

std::string why_too_long(const Tracer& tracer, const Trace& trace) {
  if (!is_too_long(trace.row, {tracer.reference(), tracer.optimum()})) return "";
  if (!trace.diagnosis) return "It has no heuristic that could be to blame.";
  const Diagnosis& diagnosis = *trace.diagnosis;
  if (diagnosis.best_path.empty()) return "No best path is known, so no culprit can be named.";
  if (!diagnosis.culprit)
    return "Neither an overestimate nor a node that stayed closed explains it.";

  const Culprit& culprit = *diagnosis.culprit;
  CulpritNumbers numbers(culprit, tracer.problem().unit());
  if (std::isinf(culprit.estimate)) numbers.estimate = "infinite";
  const std::string name = tracer.problem().name_of(culprit.node);
  const char* search = diagnosis.side == forward ? "the search" : "the backward search";
  const char* estimate = diagnosis.weight == Fraction{} ? "estimate" : "weighted estimate";
  if (culprit.cause == Culprit::not_reopened) {
    return fmt::format(
        "The culprit is {}, on a best path: {} closed it at cost {}, then found a way of cost {}, "
        "and it was not reopened. Its {} is {} and its true distance {}.",
        name, search, numbers.closed_g, numbers.best_g, estimate, numbers.estimate,
        numbers.distance);
  }
  if (culprit.cause == Culprit::overestimate) {
    return fmt::format(
        "The culprit is {}, on a best path: {} held it back for an overestimate. Its {} is {}, but "
        "its true distance is {}.",
        name, search, estimate, numbers.estimate, numbers.distance);
  }
  return fmt::format(
      "The culprit is {}, on a best path: {} left it waiting, as it {}. "
      "Its {} of {} is not above its true distance of {}.",
      name, search,
      trace.configuration->guides.empty() ? "does not go by the least f"
                                          : "follows its guide and not the least f",
      estimate, numbers.estimate, numbers.distance);
}

std::vector<std::string> explanation_of(const Tracer& tracer, const Trace& trace) {
  const std::string& id = trace.configuration->entry->id;
  std::vector<std::string> sentences;
  if (trace.diagnosis) {
    const Fraction weight = trace.diagnosis->weight;
    sentences.push_back(
        fmt::format("Heuristic of {}{}: {}.", id,
                    weight == Fraction{} ? "" : fmt::format(", times {}", weight.value()),
                    measures_text(trace.row)));
  }
  const std::string why = why_too_long(tracer, trace);
  if (why.empty()) {
    sentences.push_back(
        fmt::format("{} has no culprit, as its status is {}.", id, status_name(trace.row.status)));
    return sentences;
  }
  sentences.push_back(fmt::format("{} missed the optimum. {}", id, why));
  if (!trace.diagnosis || trace.diagnosis->best_path.empty()) return sentences;
  const Problem& problem = tracer.problem();
  const std::vector<NodeId>& best = trace.diagnosis->best_path;
  const std::vector<std::string> moves = problem.moves_of(best);
  const auto names = mapped(best, [&](NodeId node) { return problem.name_of(node); });
  sentences.push_back(moves.empty() ? fmt::format("A best path: {}.", fmt::join(names, " -> "))
                                    : fmt::format("Best moves: {}.", fmt::join(moves, " ")));
  return sentences;
}

}  // namespace pathlab::detail
