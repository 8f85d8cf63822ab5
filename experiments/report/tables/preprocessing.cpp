#include <algorithm>
#include <cmath>

#include <pathlab/experiments/report/data/payoff.hpp>
#include <pathlab/experiments/report/tables/summary.hpp>

namespace pathlab::detail {

Table preprocessing_table(const Results& results, const Comparison& cells,
                          const Presentation& words) {
  Comparison builders;
  std::vector<double> times;
  std::vector<double> sizes;
  for (const TableCell& cell : cells) {
    Footprint largest;
    for (const Series* one : cell.series) {
      const Footprint& own = results.totals[one->position].footprint;
      largest.preprocessing_ns = std::max(largest.preprocessing_ns, own.preprocessing_ns);
      largest.preprocessing_bytes = std::max(largest.preprocessing_bytes, own.preprocessing_bytes);
    }
    if (!has_preprocessing(cell.series, results)) continue;
    builders.push_back(cell);
    times.push_back(largest.preprocessing_ns);
    sizes.push_back(largest.preprocessing_bytes);
  }
  if (builders.empty()) return {};

  Table table = with_algorithms("preprocessing", builders, words);
  // Times range from microseconds to hours. The longest chooses the digits; the others get two.
  const double longest = std::ranges::max(times);
  const Scale time(usual_unit(results, metric("preprocessing_ns")), {&longest, 1});
  const Scale size(usual_unit(results, metric("preprocessing_bytes")), sizes);
  add_column(table, {time.heading("time")}, time.texts(times),
             reduce_cells(results, builders, {&metric("preprocessing_ns")}, maximum).origins);
  add_column(table, {size.heading("data")}, size.texts(sizes));

  const auto payoffs =
      mapped(builders, [&](auto& cell) { return payoff_of(cell.series, results); });
  if (std::ranges::count(payoffs, nullptr, &Payoff::rival) == std::ssize(payoffs)) return table;
  const auto queries = [](const Payoff& payoff) -> std::string {
    if (payoff.rival != nullptr && std::isnan(payoff.queries)) return "unclear";
    return std::isinf(payoff.queries) ? "never" : with_decimals(payoff.queries, 0);
  };
  const auto against = [&](const Payoff& one) {
    return one.rival != nullptr ? words.label(one.rival->title()).text : "";
  };
  add_column(table, {"after queries", "pays off"}, mapped(payoffs, queries),
             mapped(payoffs, &Payoff::origin));
  add_column(table, {"against", "pays off"}, mapped(payoffs, against));
  if (cells.front().series.size() > 1)
    table.notes.emplace_back(
        "Time and data are the largest graph's, and the pay-off the mean one's.");
  return table;
}

}  // namespace pathlab::detail
