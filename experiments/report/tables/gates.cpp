#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <pathlab/experiments/report/tables/gates.hpp>
#include <pathlab/experiments/report/text/numbers.hpp>

namespace pathlab::detail {
namespace {

std::map<std::string, std::uint64_t> changed_rows(const Changes& changes) {
  return {{"status", changes.statuses}, {"cost", changes.costs}, {"counts", changes.counts}};
}

std::string title_of(const ComparedCell& cell) { return cell.algorithm + " on " + cell.graph; }

// Empty if the sample keeps to the limit. Without an interval, as for one query, the ratio decides.
std::string excess_of(const Sample& sample, const RatioLimit& limit, std::uint64_t seed) {
  const double ratio = Statistic{}.of(sample);
  const auto [low, high] = confidence_interval(sample, {}, seed);
  const double least = std::isnan(low) ? ratio : low;
  if (std::isnan(least) || least <= limit.most || equal_but_for_rounding(least, limit.most))
    return "";
  return fmt::format(
      "{} is {:.4g} times what it was{}, which is above {}", limit.metric->name, ratio,
      std::isnan(low) ? "" : fmt::format(" (95% CI {:.4g} to {:.4g})", low, high), limit.most);
}

void check_limit(const RatioLimit& limit, const RunComparison& comparison, std::uint64_t seed,
                 std::vector<std::string>& failures) {
  const std::string& name = limit.metric->name;
  bool judged = false;
  for (const ComparedCell& cell : comparison.cells) {
    // A query that now times out would otherwise just drop out of the mean.
    if (const auto lost = cell.changes.lost.find(name); lost != cell.changes.lost.end()) {
      failures.push_back(fmt::format("{}: {} no answer or no {} any more", title_of(cell),
                                     counted(lost->second, "row has", "rows have"), name));
    }
    const Sample& sample = cell.changes.samples.at(name);
    if (sample.values.empty()) continue;
    judged = true;
    if (const std::string excess = excess_of(sample, limit, seed); !excess.empty())
      failures.push_back(title_of(cell) + ": " + excess);
  }
  if (!judged) failures.push_back(fmt::format("no row has {} in both runs", name));
}

}  // namespace

std::vector<std::string> gate_failures(const Gates& gates, const RunComparison& comparison,
                                       const Results& before, const Results& after) {
  std::vector<std::string> failures;
  if (gates.empty()) return failures;
  for (const auto& [results, which] : {std::pair{&before, "first"}, {&after, "second"}}) {
    if (results->missing_rows() == 0) continue;
    failures.push_back(fmt::format("the {} run is incomplete: {} missing", which,
                                   counted(results->missing_rows(), "row is", "rows are")));
  }
  if (comparison.only_in_first > 0) {
    failures.push_back(fmt::format("the second run lacks {} of the first",
                                   counted(comparison.only_in_first, "row")));
  }
  for (const ComparedCell& cell : comparison.cells) {
    for (const std::string& aspect : gates.unchanged) {
      if (const std::uint64_t rows = changed_rows(cell.changes).at(aspect); rows > 0)
        failures.push_back(
            fmt::format("{}: {} changed in {}", title_of(cell), aspect, counted(rows, "row")));
    }
  }
  for (const RatioLimit& limit : gates.limits)
    check_limit(limit, comparison, after.suite.seed, failures);
  return failures;
}

std::string comparison_json(const RunComparison& comparison,
                            const std::vector<std::string>& failures, std::uint64_t seed) {
  using Json = nlohmann::ordered_json;
  Json json{{"passed", failures.empty()}, {"failures", failures}};
  for (const auto& [graph, algorithm, changes] : comparison.cells) {
    Json ratios = Json::object();
    for (const auto& [name, sample] : changes.samples) {
      if (sample.values.empty()) continue;
      const auto [low, high] = confidence_interval(sample, {}, seed);
      ratios[name] = {{"ratio", Statistic{}.of(sample)}, {"low", low}, {"high", high}};
    }
    json["comparisons"].push_back({{"graph", graph},
                                   {"algorithm", algorithm},
                                   {"rows", changes.rows},
                                   {"changed", changed_rows(changes)},
                                   {"ratios", ratios}});
  }
  json["notes"] = comparison.table.notes;
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace pathlab::detail
