#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/ranges.h>

#include <pathlab/experiments/report/tables/table_values.hpp>
#include <pathlab/experiments/report/text/numbers.hpp>

namespace pathlab::detail {
namespace {

// Fewer graphs than this give a Wilcoxon test no way to reach 0.05.
constexpr std::size_t enough_graphs = 6;

void add_once(std::vector<std::string>& items, const std::string& item) {
  if (std::ranges::find(items, item) == items.end()) items.push_back(item);
}

std::set<const GraphRecord*> graphs_of(const TableCell& cell) {
  std::set<const GraphRecord*> graphs;
  for (const Series* one : cell.series) graphs.insert(one->graph);
  return graphs;
}

std::size_t correct_p_values(std::vector<TableValue>& values) {
  std::vector<double> p_values;
  for (const TableValue& number : values) {
    if (!std::isnan(number.p_value)) p_values.push_back(number.p_value);
  }
  p_values = holm_adjusted(p_values);
  auto next = p_values.begin();
  for (TableValue& number : values) {
    if (!std::isnan(number.p_value)) number.p_value = *next++;
  }
  return p_values.size();
}

class Calculator {
 public:
  Calculator(const TableRequest& request, const Results& results)
      : request_(request), results_(results) {}

  TableValues run() {
    for (std::size_t measure = 0; measure < request_.measures.size(); ++measure) {
      std::vector<std::string> left_out;
      for (std::size_t index = 0; index < request_.comparisons.size(); ++index) {
        const Caveats caveats = calculate(index, measure);
        if (caveats.left_out == 0) continue;
        left_out.push_back(fmt::format("{} of {}{}", with_decimals(caveats.left_out, 0),
                                       with_decimals(caveats.queries, 0), place(index)));
      }
      mark_earlier_times(measure);
      if (left_out.empty()) continue;
      add_once(left_out_[short_list(left_out)], request_.measures[measure].metric->heading);
    }
    const std::size_t tests = correct_p_values(values_);
    return {std::move(values_), notes(tests)};
  }

 private:
  Caveats calculate(std::size_t comparison, std::size_t measure) {
    const Comparison& cells = request_.comparisons[comparison];
    const Statistic statistic = request_.measures[measure].statistic;
    const bool by_rank = request_.uses("rank");
    const std::size_t first = values_.size();
    for (const TableCell& cell : cells) {
      if (!by_rank) values_.push_back({&cell, comparison, measure});
    }
    const auto fill = [&](const TableCell& cell, int rank, const Sample& sample) {
      if (by_rank) values_.push_back({&cell, comparison, measure, rank});
      TableValue& number = by_rank ? values_.back() : values_[first + (&cell - cells.data())];
      number.value = statistic.of(sample);
      number.origin = sample.origin;
      number.rows = sample.values.size();
      zero_in_geomean_ |=
          statistic.kind == Statistic::geomean &&
          (std::ranges::count(sample.values, 0) + std::ranges::count(sample.partners, 0) != 0);
      if (sample.by_graph) {
        const auto graphs = std::set(sample.units.begin(), sample.units.end()).size();
        fewest_graphs_ = std::min(fewest_graphs_.value_or(graphs), graphs);
      }
      if (cell.partners == cell.series) return;
      if (request_.intervals) {
        number.interval = bootstrap_interval(sample, statistic, results_.suite.seed);
      }
      if (request_.test) number.p_value = wilcoxon_p(differences_by_unit(sample));
    };
    const Caveats caveats = for_each_sample(
        results_, cells, {request_.measures[measure].metric, request_.where, by_rank}, fill);
    for (std::size_t index = first; index < values_.size(); ++index) {
      values_[index].left_out = caveats.left_out;
    }
    return caveats;
  }

  // A reader compares a metric's numbers across the whole table.
  void mark_earlier_times(std::size_t measure) {
    std::vector<TimeOrigin*> origins;
    for (TableValue& number : values_) {
      if (number.measure == measure) origins.push_back(&number.origin);
    }
    mark_earlier(origins);
    for (const TimeOrigin* origin : origins) {
      if (origin->apart != Apart::no) marks_.insert(origin->apart);
    }
  }

  std::string place(std::size_t comparison) const {
    std::vector<std::string> labels;
    for (const auto& [key, label] : request_.comparisons[comparison].front().labels) {
      if (!is_algorithm_key(key) && !label.empty()) labels.push_back(label);
    }
    return labels.empty() ? "" : fmt::format(" on {}", fmt::join(labels, " "));
  }

  std::vector<std::string> notes(std::size_t tests) const {
    std::vector<std::string> baselines;
    std::vector<std::string> pooled;
    bool uneven = false;
    for (const Comparison& cells : request_.comparisons) {
      for (const TableCell& cell : cells) {
        for (const Series* one : cell.partners) add_once(baselines, one->title());
        std::vector<std::string> algorithms;
        for (const Series* one : cell.series) add_once(algorithms, one->title());
        if (algorithms.size() > pooled.size()) pooled = algorithms;
        uneven |= graphs_of(cell) != graphs_of(cells.front());
      }
    }
    std::vector<std::string> notes;
    if (!baselines.empty()) {
      notes.push_back(fmt::format("Each ratio is to the same statistic of {} on the same queries.",
                                  short_list(baselines)));
    }
    if (pooled.size() > 1) {
      notes.push_back(
          fmt::format("Cells pool several algorithms, such as {}.", short_list(pooled)));
    }
    if (uneven) notes.emplace_back("The algorithms' cells do not all cover the same graphs.");
    if (request_.intervals) notes.emplace_back("CI: percentile bootstrap interval.");
    if (tests != 0) {
      notes.push_back(fmt::format("p: Wilcoxon signed-rank test, Holm-corrected for {}.",
                                  counted(tests, "comparison")));
    }
    if (fewest_graphs_ && (request_.intervals || request_.test)) {
      notes.emplace_back("Where a cell has several graphs, each graph counts as one observation.");
      if (*fewest_graphs_ < enough_graphs) {
        notes.back() += fmt::format(
            " With only {}, intervals come out too narrow and no test can "
            "reach 0.05.",
            *fewest_graphs_);
      }
    }
    for (const auto& [counts, metrics] : left_out_) {
      notes.push_back(fmt::format("Queries left out of {}, as not every algorithm has a value: {}.",
                                  fmt::join(metrics, ", "), counts));
    }
    if (zero_in_geomean_) {
      notes.emplace_back(
          "Some values are 0, and a single 0 makes a geometric mean 0; use the mean or median.");
    }
    for (const Apart mark : marks_) notes.push_back(note_on(mark));
    const auto under_load = [&](const auto& measure) {
      return results_.under_load(*measure.metric);
    };
    if (std::ranges::any_of(request_.measures, under_load)) notes.emplace_back(parallel_load_note);
    if (results_.missing_rows() != 0) notes.emplace_back("The run is incomplete.");
    if (results_.total[Status::wrong] != 0) notes.emplace_back("The run has wrong answers.");
    if (results_.total[Status::failed] != 0)
      notes.emplace_back("The run has searches that failed.");
    if (results_.total[Status::unproven] != 0) {
      notes.emplace_back("The run has unproven answers, for which no optimum is known.");
    }
    return notes;
  }

  const TableRequest& request_;
  const Results& results_;
  std::vector<TableValue> values_;
  std::map<std::string, std::vector<std::string>> left_out_;  // the counts -> their metrics
  std::optional<std::size_t> fewest_graphs_;
  std::set<Apart> marks_;
  bool zero_in_geomean_ = false;
};

}  // namespace

TableValues table_values(const TableRequest& request, const Results& results) {
  return Calculator(request, results).run();
}

}  // namespace pathlab::detail
