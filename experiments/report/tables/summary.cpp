#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <pathlab/experiments/report/tables/summary.hpp>
#include <pathlab/experiments/report/tables/summary_table.hpp>
#include <pathlab/experiments/report/text/presentation.hpp>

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
      for (const Series* series : cell.series) tally += results.totals[series->position].tally;
    }
  }

  Table effort() const {
    Table table = with_algorithms(title(), cells_);
    const Caveats caveats = add_with_ratio(table, metric("expanded"));
    if (caveats.left_out != 0) {
      table.notes.push_back(fmt::format(
          "Means leave out {} of {}, which not every algorithm finished.",
          with_decimals(caveats.left_out, 0), counted(caveats.queries, "query", "queries")));
    }
    add_with_ratio(table, metric("memory_bytes"));
    add_with_ratio(table, metric("time_ns"));
    add_if_above(table, "workspace_bytes", maximum, 0);
    const auto has_unsolved = [](const Tally& tally) { return tally.count(is_unsolved) != 0; };
    if (std::ranges::any_of(tallies_, has_unsolved))
      add_share_of_planned(table, "solved", is_answer);
    add_share_of_planned(table, "verified", is_verified);
    add_note_on_boost(table);
    add_notes_on_outside_solvers(table);
    std::ranges::move(family_notes(cells_), std::back_inserter(table.notes));
    return table;
  }

  // Each algorithm is judged here on all its own answers, so no worst case is left out.
  Table answers() const {
    Table table = with_algorithms(family_ + ": answers", cells_);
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
      add_column(table, {"suboptimal"}, Unit::share, shares);
      add_column(table, {"mean", "cost ratio"}, Unit::cost_ratio, each("cost_ratio", {}));
      add_column(table, {"worst", "cost ratio"}, Unit::cost_ratio, each("cost_ratio", maximum));
      table.headings.push_back({"promised", "cost ratio"});
      for (std::size_t row = 0; row < cells_.size(); ++row) {
        table.rows[row].push_back(
            {std::isnan(bounds[row]) ? "nothing" : fmt::format("{:g}", bounds[row])});
      }
    }
    add_if_above(table, "reexpanded", {}, 0);
    for (const Status status : all_statuses) {
      if (status == Status::optimal || status == Status::suboptimal) continue;
      std::vector<double> counts;
      counts.reserve(tallies_.size());
      for (const Tally& tally : tallies_) counts.push_back(tally[status]);
      if (any_above(counts, 0))
        add_column(table, {std::string(status_name(status))}, Unit::count, counts);
    }
    const auto any_is = [&](Status status) {
      return std::ranges::any_of(tallies_, [&](const Tally& one) { return one[status] != 0; });
    };
    if (any_is(Status::unproven)) {
      table.notes.emplace_back(
          "Unproven answers count in the means of effort. With no known optimum, they are not "
          "verified and have no cost ratio.");
    }
    if (any_is(Status::wrong)) {
      table.notes.emplace_back(
          "Wrong answers are left out of every mean and cost ratio; runs.csv has their costs.");
    }
    return table;
  }

  Table counters() const {
    Table table = with_algorithms(family_ + ": mean counters", cells_);
    for (const Metric& counter : results_.series.metrics().all()) {
      if (counter.kind != Metric::counter) continue;
      const CellNumbers means = reduce_cells(results_, cells_, {&counter}, {});
      if (means.caveats.without_value.size() == cells_.size()) continue;
      add_column(table, {counter.heading}, counter.unit, means.values);
      if (means.caveats.left_out == 0) continue;
      table.notes.push_back(fmt::format("{} leaves out {}, which not every algorithm finished.",
                                        counter.heading,
                                        counted(means.caveats.left_out, "query", "queries")));
    }
    const auto is_empty = [](const Table::Entry& entry) { return entry.text == no_entry; };
    std::erase_if(table.rows, [&](const auto& row) {
      return std::all_of(row.begin() + 1, row.end(), is_empty);
    });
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
    if (graphs.front()->graph->columns.contains("graph.space")) {
      return fmt::format("{}: {}", family_, counted(total.query_count, "query", "queries"));
    }
    return fmt::format("{}: {}{}, {}, {}; {}", family_,
                       graphs.size() == 1 ? "" : counted(graphs.size(), "graph") + ", together ",
                       counted(total.nodes, "node"), counted(total.arcs, "arc"),
                       Scale::quantity(Unit::bytes, total.bytes),
                       counted(total.query_count, "query", "queries"));
  }

  void add_share_of_planned(Table& table, const char* heading, bool (*is_counted)(Status)) const {
    table.headings.push_back({heading});
    for (std::size_t row = 0; row < cells_.size(); ++row)
      table.rows[row].push_back(
          {Coverage{tallies_[row].count(is_counted), tallies_[row].planned()}.text()});
  }

  void add_note_on_boost(Table& table) const {
    const Metric& oracle = metric("oracle_ns");
    const CellNumbers times = reduce_cells(results_, cells_, {&oracle}, {});
    const auto time =
        std::ranges::find_if(times.values, [](double one) { return !std::isnan(one); });
    if (time == times.values.end()) return;
    const bool is_reused = std::ranges::any_of(
        times.origins, [](const TimeOrigin& origin) { return origin.apart != Apart::no; });
    table.notes.push_back(fmt::format(
        "Checking with Boost.Graph took {} a query{}; boost-dijkstra is the baseline to time.",
        Scale::quantity(usual_unit(results_, oracle), *time),
        is_reused ? ", in an earlier sitting" : ""));
  }

  void add_notes_on_outside_solvers(Table& table) const {
    std::map<std::string, std::vector<std::string>> solvers;  // by what is said of them
    for (const TableCell& cell : cells_) {
      if (!cell.series.front()->configuration->columns.contains("algorithm.command")) continue;
      bool own = false;
      bool round_trip = false;
      for (const Series* series : cell.series) {
        own |= results_.totals[series->position].by_own_clock;
        round_trip |= results_.totals[series->position].by_round_trip;
      }
      solvers[own && round_trip ? "timed in part by its own clock, and in part as the round trip; "
              : own             ? "timed by its own clock; "
              : round_trip      ? "timed by pathlab, as the round trip; "
                                : ""]
          .push_back(cell.title());
    }
    for (const auto& [clock, names] : solvers) {
      table.notes.push_back(fmt::format(
          "{}: {}counts are its own, and workspace is its processes' peak resident memory.",
          short_list(names), clock));
    }
  }

  std::vector<double> each(std::string_view name, Statistic statistic) const {
    std::vector<double> numbers(cells_.size(), no_value);
    for (std::size_t row = 0; row < cells_.size(); ++row) {
      numbers[row] = reduce_cells(results_, {cells_[row]}, {&metric(name)}, statistic).values[0];
    }
    return numbers;
  }

  void add_if_above(Table& table, std::string_view name, Statistic statistic, double least) const {
    const std::vector<double> values = each(name, statistic);
    if (!any_above(values, least)) return;
    add_column(table, {metric(name).heading}, Scale(usual_unit(results_, metric(name)), values),
               values);
  }

  Caveats add_with_ratio(Table& table, const Metric& measure) const {
    const CellNumbers means = reduce_cells(results_, cells_, {&measure}, {});
    if (!any_above(means.values, -1)) return means.caveats;
    const Scale scale(usual_unit(results_, measure), means.values);
    add_column(table, {"mean"}, scale, means.values);
    const std::string group = scale.heading(measure.heading);
    table.headings.back() = {"mean", group};
    mark_last_column(table, means.origins);
    if (cells_.size() == 1) return means.caveats;

    std::vector<double> ratios = means.values;
    for (double& ratio : ratios) ratio /= means.values.front();
    add_column(table, {"ratio", group}, Unit::ratio, ratios);
    if (measure.kind == Metric::timed) mark_last_column(table, origins_of_ratios(measure));
    return means.caveats;
  }

  std::vector<TimeOrigin> origins_of_ratios(const Metric& measure) const {
    Comparison paired = cells_;
    // The graphs of a family have one name, and so the same algorithms.
    for (TableCell& cell : paired) cell.partners = cells_.front().series;
    return reduce_cells(results_, paired, {&measure}, {}).origins;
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
    for (const Table& table :
         {summary.answers(), preprocessing_table(results, cells), summary.counters()}) {
      if (table.headings.size() > 1) tables.push_back(table);
    }
  }
  return tables;
}

}  // namespace pathlab::detail
