#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/ranges.h>

#include <pathlab/experiments/report/tables/summary.hpp>

namespace pathlab::detail {
namespace {

bool any_above(const std::vector<double>& values, double threshold) {
  return std::ranges::any_of(values, [&](double value) { return value > threshold; });
}

// `unit` is a Unit, or a ShownUnit.
void add_numbers(Table& table, const Table::Heading& heading, auto unit,
                 const std::vector<double>& values) {
  const Scale scale(unit, values);
  add_column(table, {scale.heading(heading.text), heading.group}, scale.texts(values));
}

class FamilySummary {
 public:
  FamilySummary(const Results& results, const Comparison& cells, const Presentation& words)
      : results_(results), cells_(cells), words_(words) {
    for (const TableCell& cell : cells) total_ += tallies_.emplace_back(results.tally(cell.series));
  }

  Table effort() const {
    Table table = with_algorithms(sizes(), cells_, words_);
    const Caveats caveats = add_with_ratio(table, metric("expanded"));
    if (caveats.left_out != 0) {
      // An outside solver may answer without a count.
      const bool all_finished = total_.count(is_answer) == total_.planned();
      table.notes.push_back(fmt::format(
          "{} leave out {} of {}, which not every algorithm {}.",
          all_finished ? "Means of expansions" : "Means", with_decimals(caveats.left_out, 0),
          count_of_queries(caveats.queries), all_finished ? "counted" : "finished"));
    }
    add_with_ratio(table, metric("memory_bytes"));
    add_with_ratio(table, metric("time_ns"));
    add_unless_zero(table, "space_ns", {});
    add_time_per_expansion(table);
    add_unless_zero(table, "workspace_bytes", maximum);
    if (total_.count(is_unsolved) != 0) add_share_of_planned(table, "solved", is_answer);
    add_share_of_planned(table, "verified", is_verified);
    add_note_on_boost(table);
    add_notes_on_outside_solvers(table);
    std::ranges::move(family_notes(cells_, words_), std::back_inserter(table.notes));
    return table;
  }

  // Each algorithm is judged here on all its own answers, so no worst case is left out.
  Table answers() const {
    Table table = with_algorithms("answers", cells_, words_);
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
      add_numbers(table, {"suboptimal"}, Unit::share, shares);
      add_numbers(table, {"mean", "cost ratio"}, Unit::cost_ratio, each("cost_ratio", {}));
      add_numbers(table, {"worst", "cost ratio"}, Unit::cost_ratio, each("cost_ratio", maximum));
      add_column(table, {"promised", "cost ratio"}, mapped(bounds, [](double bound) {
                   return std::isnan(bound) ? "nothing" : fmt::format("{:g}", bound);
                 }));
    }
    if (const auto worst = each("best_known_ratio", maximum); any_above(worst, 1)) {
      add_numbers(table, {"mean", "ratio to best known"}, Unit::cost_ratio,
                  each("best_known_ratio", {}));
      add_numbers(table, {"worst", "ratio to best known"}, Unit::cost_ratio, worst);
      table.notes.emplace_back(
          "The best known path is the cheapest that any of these algorithms found, and may not be "
          "optimal.");
    }
    add_unless_zero(table, "reexpanded", {});
    for (const Status status : all_statuses) {
      if (status == Status::optimal || status == Status::suboptimal || total_[status] == 0)
        continue;
      const auto counts = mapped(tallies_, [&](const Tally& one) -> double { return one[status]; });
      add_numbers(table, {std::string(status_name(status))}, Unit::count, counts);
    }
    if (total_[Status::unproven] != 0) {
      table.notes.emplace_back(
          "Unproven answers count in the means of effort. With no known optimum, they are not "
          "verified and have no cost ratio.");
    }
    if (total_[Status::wrong] != 0) {
      table.notes.emplace_back(
          "Wrong answers are left out of every mean and cost ratio; runs.csv has their costs.");
    }
    return table;
  }

  Table audit() const {
    Table table = with_algorithms("the heuristics' means", cells_, words_);
    for (const char* name :
         {"accuracy", "inadmissible_share", "inconsistent_share", "rank_correlation"}) {
      const std::vector<double> means = each(name, {});
      if (any_above(means, -INFINITY))
        add_numbers(table, {words_.label(metric(name)).text}, metric(name).unit, means);
    }
    return table;
  }

  Table counters() const {
    Table table = with_algorithms("mean counters", cells_, words_);
    for (const Metric& counter : results_.series.metrics().all()) {
      if (counter.kind != Metric::counter) continue;
      const CellNumbers means = reduce_cells(results_, cells_, {&counter}, {});
      if (means.caveats.without_value.size() == cells_.size()) continue;
      add_numbers(table, {words_.label(counter).text}, counter.unit, means.values);
      if (means.caveats.left_out == 0) continue;
      table.notes.push_back(fmt::format("{} leaves out {}, which not every algorithm finished.",
                                        counter.heading, count_of_queries(means.caveats.left_out)));
    }
    const auto is_empty = [](const Table::Entry& entry) { return entry.text == no_entry; };
    std::erase_if(table.rows, [&](const auto& row) {
      return std::all_of(row.begin() + 1, row.end(), is_empty);
    });
    return table;
  }

 private:
  std::string sizes() const {
    GraphRecord total;
    const std::vector<const Series*>& graphs = cells_.front().series;
    for (const Series* series : graphs) {
      total.nodes += series->graph->nodes;
      total.arcs += series->graph->arcs;
      total.bytes += series->graph->bytes;
      total.query_count += series->graph->query_count;
    }
    if (graphs.front()->graph->columns.contains("graph.space"))
      return count_of_queries(total.query_count);
    return fmt::format("{}{}, {}, {}; {}",
                       graphs.size() == 1 ? "" : counted(graphs.size(), "graph") + ", together ",
                       counted(total.nodes, "node"), counted(total.arcs, "arc"),
                       Scale::quantity(Unit::bytes, total.bytes),
                       count_of_queries(total.query_count));
  }

  void add_share_of_planned(Table& table, const char* heading, bool (*is_counted)(Status)) const {
    add_column(table, {heading}, mapped(tallies_, [&](const Tally& tally) {
                 return Coverage{tally.count(is_counted), tally.planned()}.text();
               }));
  }

  void add_time_per_expansion(Table& table) const {
    Comparison paired = cells_;
    for (TableCell& cell : paired) cell.partners = cell.series;
    const Metric* time = &metric("time_ns");
    std::vector<double> times =
        reduce_cells(results_, paired, {.measure = time, .partner_measure = &metric("expanded")},
                     {})
            .values;
    std::ranges::replace_if(times, [](double one) { return std::isinf(one); }, no_value);
    if (!any_above(times, 0)) return;
    const Scale scale(Unit::nanoseconds, times);
    add_column(table, {scale.heading("per expansion")}, scale.texts(times),
               reduce_cells(results_, cells_, {time}, {}).origins);
    add_queues_if_they_differ(table);
  }

  void add_queues_if_they_differ(Table& table) const {
    const std::vector<std::string> queues = mapped(cells_, [](const TableCell& cell) {
      std::set<std::string> names;
      for (const Series* series : cell.series) {
        const std::string& name = series->configuration->queue;
        names.insert(name.empty() ? "own" : name);
      }
      return fmt::format("{}", fmt::join(names, ", "));
    });
    if (std::ranges::count(queues, queues.front()) != std::ssize(queues))
      add_column(table, {"queue"}, queues);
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
          .push_back(words_.label(cell.title()).text);
    }
    for (const auto& [clock, names] : solvers) {
      table.notes.push_back(fmt::format(
          "{}: {}counts are its own, and workspace is its processes' peak resident memory.",
          short_list(names), clock));
    }
  }

  std::vector<double> each(std::string_view name, Statistic statistic) const {
    return mapped(cells_, [&](const TableCell& cell) {
      return reduce_cells(results_, {cell}, {&metric(name)}, statistic).values[0];
    });
  }

  void add_unless_zero(Table& table, std::string_view name, Statistic statistic) const {
    const std::vector<double> values = each(name, statistic);
    if (any_above(values, 0))
      add_numbers(table, {words_.label(metric(name)).text}, usual_unit(results_, metric(name)),
                  values);
  }

  Caveats add_with_ratio(Table& table, const Metric& measure) const {
    const CellNumbers means = reduce_cells(results_, cells_, {&measure}, {});
    if (!any_above(means.values, -1)) return means.caveats;
    const Scale scale(usual_unit(results_, measure), means.values);
    const std::string group = scale.heading(words_.label(measure).text);
    add_column(table, {"mean", group}, scale.texts(means.values), means.origins);
    if (cells_.size() == 1) return means.caveats;

    std::vector<double> ratios = means.values;
    for (double& ratio : ratios) ratio /= means.values.front();
    add_column(table, {"ratio", group}, Scale(Unit::ratio, ratios).texts(ratios),
               origins_of_ratios(measure));
    return means.caveats;
  }

  std::vector<TimeOrigin> origins_of_ratios(const Metric& measure) const {
    if (measure.kind != Metric::timed) return {};
    Comparison paired = cells_;
    // The graphs of a family have one name, and so the same algorithms.
    for (TableCell& cell : paired) cell.partners = cells_.front().series;
    return reduce_cells(results_, paired, {&measure}, {}).origins;
  }

  const Results& results_;
  const Comparison& cells_;
  const Presentation& words_;
  std::vector<Tally> tallies_;
  Tally total_;
};

}  // namespace

Table with_algorithms(std::string_view subject, const Comparison& cells,
                      const Presentation& words) {
  Table table{
      .title = fmt::format("{}: {}", words.label(cells.front().labels.at("family")).text, subject),
      .headings = {{words.heading("algorithm_id").text}}};
  for (const TableCell& cell : cells) table.rows.push_back({{words.label(cell.title()).text}});
  return table;
}

void add_column(Table& table, const Table::Heading& heading, const std::vector<std::string>& texts,
                const std::vector<TimeOrigin>& origins) {
  table.headings.push_back(heading);
  for (std::size_t row = 0; row < texts.size(); ++row)
    table.rows[row].push_back(
        {texts[row] + (origins.empty() ? "" : noted_mark(origins[row], table.notes))});
}

std::vector<Table> summary_tables(const Results& results, const Presentation& words) {
  std::vector<Table> tables;
  for (const Comparison& cells : split(results.series, {}, {"family", "algorithm_id"})) {
    const FamilySummary summary(results, cells, words);
    tables.push_back(summary.effort());
    for (const Table& table : {summary.answers(), summary.audit(),
                               preprocessing_table(results, cells, words), summary.counters()}) {
      if (table.headings.size() > 1) tables.push_back(table);
    }
  }
  return tables;
}

}  // namespace pathlab::detail
