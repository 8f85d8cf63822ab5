#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <pathlab/experiments/report/statistics/cells.hpp>
#include <pathlab/experiments/report/tables/summary.hpp>
#include <pathlab/experiments/report/text/numbers.hpp>

namespace pathlab::detail {
namespace {

bool any_above(const std::vector<double>& values, double threshold) {
  return std::ranges::any_of(values, [&](double value) { return value > threshold; });
}

class FamilySummary {
 public:
  FamilySummary(const Results& results, const Comparison& cells)
      : results_(results), cells_(cells), family_(cells.front().labels.at("family")) {
    for (const TableCell& cell : cells) {
      Tally& tally = tallies_.emplace_back();
      for (const Series* series : cell.series) tally += results.tallies[series->position];
    }
  }

  Table effort() const {
    Table table = with_algorithms(title());
    Coverage coverage;
    add_with_ratio(table, metric("expanded"), coverage);
    if (coverage.left_out != 0) {
      table.notes.push_back(fmt::format(
          "Means leave out {} of {}, which not every algorithm finished.",
          with_decimals(coverage.left_out, 0), counted(coverage.queries, "query", "queries")));
    }
    add_with_ratio(table, metric("memory_bytes"), coverage);
    add_with_ratio(table, metric("time_ns"), coverage);
    if (coverage.mixed_sittings) table.notes.emplace_back(mixed_sittings_note);

    add_if_above(table, "workspace_bytes", maximum, 0);
    const std::vector<double> preprocessed = each("preprocessing_bytes", maximum);
    std::vector<double> preprocessing = each("preprocessing_ns", maximum);
    if (any_above(preprocessed, 0) || any_above(preprocessing, 1e6)) {
      // Algorithms that prepare nothing take microseconds, and should not choose the unit.
      std::ranges::replace_if(preprocessing, [](double time) { return time < 1e5; }, 0);
      add(table, {"time", "preprocessing"}, Unit::nanoseconds, preprocessing);
      add(table, {"data", "preprocessing"}, Unit::bytes, preprocessed);
    }
    table.headings.push_back({"verified"});
    for (std::size_t row = 0; row < cells_.size(); ++row) {
      table.rows[row].push_back({with_decimals(tallies_[row].verified(), 0) + '/' +
                                 with_decimals(tallies_[row].planned(), 0)});
    }
    for (const double time : reduce_cells(results_, cells_, {&metric("oracle_ns")}, {})) {
      if (std::isnan(time)) continue;
      table.notes.push_back(
          fmt::format("Checking with Boost.Graph took {} a query, untuned; boost-dijkstra is the "
                      "baseline to time.",
                      Scale::quantity(Unit::nanoseconds, time)));
      break;
    }
    std::ranges::move(family_notes(cells_), std::back_inserter(table.notes));
    return table;
  }

  // Each algorithm is judged here on all its own answers, so no worst case is left out.
  Table answers() const {
    Table table = with_algorithms(family_ + ": answers");
    const std::vector<double> shares = each("suboptimal", {});
    std::vector<double> bounds;
    for (const TableCell& cell : cells_) {
      double& weakest = bounds.emplace_back(1);
      for (const Series* series : cell.series) {
        const double bound = series->configuration->bound.value_or(no_value);
        if (std::isnan(bound) || bound > weakest) weakest = bound;
      }
    }
    if (any_above(shares, 0) || std::ranges::count(bounds, 1) != std::ssize(bounds)) {
      add(table, {"suboptimal"}, Unit::share, shares);
      add(table, {"mean", "cost ratio"}, Unit::cost_ratio, each("cost_ratio", {}));
      add(table, {"worst", "cost ratio"}, Unit::cost_ratio, each("cost_ratio", maximum));
      table.headings.push_back({"promised", "cost ratio"});
      for (std::size_t row = 0; row < cells_.size(); ++row) {
        table.rows[row].push_back(
            {std::isnan(bounds[row]) ? "nothing" : fmt::format("{:g}", bounds[row])});
      }
    }
    add_if_above(table, "reexpanded", {}, 0);
    for (const Status status :
         {Status::unreachable, Status::invalid, Status::limit, Status::wrong}) {
      std::vector<double> counts;
      counts.reserve(tallies_.size());
      for (const Tally& tally : tallies_) counts.push_back(tally[status]);
      if (any_above(counts, 0)) add(table, {std::string(status_name(status))}, Unit::count, counts);
    }
    if (std::ranges::any_of(tallies_, [](const Tally& one) { return one[Status::wrong] != 0; })) {
      table.notes.emplace_back(
          "Wrong answers are left out of every mean and cost ratio; runs.csv has their costs.");
    }
    return table;
  }

 private:
  std::string title() const {
    GraphRecord total;
    const std::vector<const Series*>& graphs = cells_.front().series;
    for (const Series* series : graphs) {
      total.nodes += series->graph->nodes;
      total.arcs += series->graph->arcs;
      total.bytes += series->graph->bytes;
      total.query_count += series->graph->query_count;
    }
    return fmt::format("{}: {}{}, {}, {}; {}", family_,
                       graphs.size() == 1 ? "" : counted(graphs.size(), "graph") + ", together ",
                       counted(total.nodes, "node"), counted(total.arcs, "arc"),
                       Scale::quantity(Unit::bytes, total.bytes),
                       counted(total.query_count, "query", "queries"));
  }

  Table with_algorithms(std::string title) const {
    Table table{.title = std::move(title), .headings = {{"algorithm"}}};
    for (const TableCell& cell : cells_) table.rows.push_back({{cell.title()}});
    return table;
  }

  std::vector<double> each(std::string_view name, Statistic statistic) const {
    std::vector<double> numbers(cells_.size(), no_value);
    for (std::size_t row = 0; row < cells_.size(); ++row) {
      numbers[row] = reduce_cells(results_, {cells_[row]}, {&metric(name)}, statistic).front();
    }
    return numbers;
  }

  static void add(Table& table, const Table::Heading& heading, Unit unit,
                  const std::vector<double>& values) {
    const Scale scale(unit, values);
    table.headings.push_back({scale.heading(heading.text), heading.group});
    for (std::size_t row = 0; row < values.size(); ++row) {
      table.rows[row].push_back({scale.text(values[row])});
    }
  }

  void add_if_above(Table& table, std::string_view name, Statistic statistic, double least) const {
    const std::vector<double> values = each(name, statistic);
    if (!any_above(values, least)) return;
    add(table, {std::string(metric(name).heading)}, metric(name).unit, values);
  }

  void add_with_ratio(Table& table, const Metric& measure, Coverage& coverage) const {
    std::vector<double> means = reduce_cells(results_, cells_, {&measure}, {}, &coverage);
    if (!any_above(means, -1)) return;
    add(table, {"mean"}, measure.unit, means);
    const std::string group = Scale(measure.unit, means).heading(measure.heading);
    table.headings.back() = {"mean", group};
    if (means.size() == 1) return;
    const double first = means.front();
    for (double& mean : means) mean /= first;
    add(table, {"ratio", group}, Unit::ratio, means);
  }

  const Results& results_;
  const Comparison& cells_;
  std::string family_;
  std::vector<Tally> tallies_;
};

}  // namespace

std::vector<Table> summary_tables(const Results& results) {
  std::vector<Table> tables;
  for (const Comparison& cells : split(results.series, {}, {"family", "algorithm_id"})) {
    const FamilySummary summary(results, cells);
    tables.push_back(summary.effort());
    Table answers = summary.answers();
    if (answers.headings.size() > 1) tables.push_back(std::move(answers));
  }
  return tables;
}

}  // namespace pathlab::detail
