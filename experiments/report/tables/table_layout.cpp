// Lays a table's estimates out in rows and columns.

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <pathlab/experiments/report/tables/table_values.hpp>
#include <pathlab/experiments/report/text/numbers.hpp>

namespace pathlab::detail {
namespace {

// The place of a row or column: for each of its keys, where its label comes.
using Place = std::vector<double>;

std::string key_heading(const std::string& key) {
  if (key == "family" || key == "graph_id") return "graph";
  if (key == "algorithm_id") return "algorithm";
  return key.substr(key.find('.') + 1);
}

class Layout {
 public:
  Layout(const TableRequest& request, const Results& results)
      : request_(request), estimates_(estimate_table(request, results)) {
    for (const auto& labelled : request.comparisons.front().front().labels) {
      order_labels(labelled.first, results.series);
    }
    std::vector<std::vector<double>> values(request.measures.size());
    for (const Estimate& estimate : estimates_.all)
      values[estimate.measure].push_back(estimate.value);
    for (std::size_t index = 0; index < values.size(); ++index) {
      scales_.emplace_back(
          request.has_baseline() ? Unit::ratio : request.measures[index].metric->unit,
          values[index], request.decimals);
    }
    for (const Estimate& estimate : estimates_.all) {
      const Place row = place(estimate, request.rows);
      const Place column = place(estimate, request.columns);
      grid_[row][column] = &estimate;
      Shown& shown = columns_.try_emplace(column, &estimate).first->second;
      shown.value |= !std::isnan(estimate.value);
      shown.interval |= !std::isnan(estimate.interval.low);
      shown.p_value |= !std::isnan(estimate.p_value);
      if (!std::isnan(estimate.value)) rivals_[rivalry(estimate)].push_back(estimate.value);
    }
    // A metric that nothing has, such as time in a suite that only counts, gets no columns.
    std::vector<bool> measured(values.size());
    for (const auto& [place, shown] : columns_) {
      if (shown.value) measured[shown.example->measure] = true;
    }
    if (std::ranges::count(measured, true) == 0 || std::ranges::count(request.rows, "metric") != 0)
      return;
    std::erase_if(columns_,
                  [&](const auto& entry) { return !measured[entry.second.example->measure]; });
  }

  Table table() const {
    Table table{request_.name, request_.title, request_.rows.size()};
    for (const std::string& key : request_.rows) table.headings.push_back({key_heading(key)});
    for (const auto& [place, shown] : columns_) {
      const Table::Heading main = heading(*shown.example);
      table.headings.push_back(main);
      if (shown.interval) table.headings.push_back({"95% CI", main.group});
      if (shown.p_value) table.headings.push_back({"p", main.group});
    }
    for (const auto& [place, cells] : grid_) table.rows.push_back(row(cells));
    table.notes = estimates_.notes;
    table.records = records();
    return table;
  }

 private:
  struct Shown {
    explicit Shown(const Estimate* first) : example(first) {}

    const Estimate* example;
    bool value = false;
    bool interval = false;
    bool p_value = false;
  };

  // Names come in the suite's order, and numeric options by size.
  void order_labels(const std::string& key, const SeriesList& series) {
    std::vector<std::string> labels = series.labels(key);
    if (key.find('.') != std::string::npos) {
      std::multimap<std::optional<double>, std::string> by_size;
      for (const std::string& label : labels) by_size.emplace(as_number(label), label);
      std::ranges::transform(by_size, labels.begin(), [](const auto& one) { return one.second; });
    }
    labels.insert(labels.begin(), "");
    for (std::size_t index = 0; index < labels.size(); ++index) order_[key][labels[index]] = index;
  }

  Place place(const Estimate& estimate, const std::vector<std::string>& keys) const {
    Place place;
    for (const std::string& key : keys) {
      place.push_back(key == "metric" ? static_cast<double>(estimate.measure)
                      : key == "rank" ? estimate.rank
                                      : order_.at(key).at(estimate.cell->labels.at(key)));
    }
    return place;
  }

  // Algorithms compete on the same graphs, and within one row if they are spread over columns.
  Place rivalry(const Estimate& estimate) const {
    Place group;
    if (std::ranges::any_of(request_.columns, is_algorithm_key))
      group = place(estimate, request_.rows);
    group.insert(group.end(),
                 {static_cast<double>(estimate.comparison), static_cast<double>(estimate.measure),
                  static_cast<double>(estimate.rank)});
    return group;
  }

  // Judged on the digits shown: a reader cannot see a difference beyond them.
  bool is_best(const Estimate& estimate) const {
    const Metric::Best best = request_.measures[estimate.measure].metric->best;
    if (best == Metric::neither || std::isnan(estimate.value)) return false;
    const Scale& scale = scales_[estimate.measure];
    const auto [least, most] = std::ranges::minmax(rivals_.at(rivalry(estimate)));
    return scale.text(least) != scale.text(most) &&
           scale.text(estimate.value) == scale.text(best == Metric::lowest ? least : most);
  }

  std::string quantity(const Estimate& estimate) const {
    const std::string name(request_.measures[estimate.measure].metric->heading);
    return request_.has_baseline() ? name + " ratio" : scales_[estimate.measure].heading(name);
  }

  std::string statistic(const Estimate& estimate) const {
    return request_.measures[estimate.measure].statistic.name();
  }

  std::string label(const Estimate& estimate, const std::string& key) const {
    if (key == "metric") return statistic(estimate) + ' ' + quantity(estimate);
    return key == "rank" ? std::to_string(estimate.rank) : estimate.cell->title(key);
  }

  Table::Heading heading(const Estimate& estimate) const {
    if (request_.columns == std::vector<std::string>{"metric"}) {
      return {statistic(estimate), quantity(estimate)};
    }
    std::vector<std::string> labels;
    for (const std::string& key : request_.columns) {
      const std::string text = label(estimate, key);
      const bool is_option = key == "rank" || key.find('.') != std::string::npos;
      labels.push_back(text.empty() ? no_entry : is_option ? key_heading(key) + '=' + text : text);
    }
    if (labels.size() < 2) return {labels.empty() ? "" : labels.front()};
    return {fmt::to_string(fmt::join(labels.begin() + 1, labels.end(), " ")), labels.front()};
  }

  std::vector<Table::Entry> row(const std::map<Place, const Estimate*>& cells) const {
    std::vector<Table::Entry> entries;
    for (const std::string& key : request_.rows) {
      const std::string text = label(*cells.begin()->second, key);
      entries.push_back({text.empty() ? no_entry : text});
    }
    for (const auto& [place, shown] : columns_) {
      const Estimate estimate = cells.contains(place) ? *cells.at(place) : Estimate{};
      const Scale& scale = scales_[estimate.measure];
      const auto [low, high] = estimate.interval;
      entries.push_back({scale.text(estimate.value), is_best(estimate)});
      if (shown.interval) {
        entries.push_back({std::isnan(low) ? "" : scale.text(low) + "–" + scale.text(high)});
      }
      if (shown.p_value) {
        entries.push_back({std::isnan(estimate.p_value) ? "" : p_value_text(estimate.p_value)});
      }
    }
    return entries;
  }

  std::vector<std::vector<std::string>> records() const {
    std::vector<std::string> keys = request_.rows;
    keys.insert(keys.end(), request_.columns.begin(), request_.columns.end());
    std::erase(keys, "metric");
    std::vector<std::vector<std::string>> records{keys};
    records[0].insert(records[0].end(), {"metric", "statistic", "baseline", "value", "low", "high",
                                         "p", "rows", "left_out"});
    for (const Estimate& estimate : estimates_.all) {
      auto& record = records.emplace_back();
      for (const std::string& key : keys) {
        record.push_back(key == "rank" ? label(estimate, key) : estimate.cell->labels.at(key));
      }
      const auto& partners = estimate.cell->partners;
      record.insert(
          record.end(),
          {std::string(request_.measures[estimate.measure].metric->name), statistic(estimate),
           partners.empty() ? "" : partners[0]->label("algorithm_id"),
           record_number(estimate.value), record_number(estimate.interval.low),
           record_number(estimate.interval.high), record_number(estimate.p_value),
           std::to_string(estimate.rows), std::to_string(estimate.left_out)});
    }
    return records;
  }

  const TableRequest& request_;
  Estimates estimates_;
  std::map<std::string, std::map<std::string, double>> order_;
  std::vector<Scale> scales_;  // one for each measure
  std::map<Place, std::map<Place, const Estimate*>> grid_;
  std::map<Place, Shown> columns_;
  std::map<Place, std::vector<double>> rivals_;
};

}  // namespace

Table make_table(const TableRequest& request, const Results& results) {
  return Layout(request, results).table();
}

}  // namespace pathlab::detail
