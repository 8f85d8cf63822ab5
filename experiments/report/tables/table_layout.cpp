// Lays a table's values out in rows and columns.

#include <algorithm>
#include <cmath>

#include <fmt/ranges.h>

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
      : request_(request), values_(table_values(request, results)) {
    for (const auto& labelled : request.comparisons.front().front().labels) {
      order_labels(labelled.first, results.series);
    }
    std::vector<std::vector<double>> values(request.measures.size());
    for (const TableValue& number : values_.all) values[number.measure].push_back(number.value);
    for (std::size_t index = 0; index < values.size(); ++index) {
      scales_.emplace_back(
          request.has_baseline() ? Unit::ratio : request.measures[index].metric->unit,
          values[index], request.decimals);
    }
    for (const TableValue& number : values_.all) {
      const Place row = place(number, request.rows);
      const Place column = place(number, request.columns);
      grid_[row][column] = &number;
      Shown& shown = columns_.try_emplace(column, &number).first->second;
      shown.value |= !std::isnan(number.value);
      shown.interval |= !std::isnan(number.interval.low);
      shown.p_value |= !std::isnan(number.p_value);
      if (!std::isnan(number.value)) rivals_[rivalry(number)].push_back(number.value);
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
    table.notes = values_.notes;
    table.records = records();
    return table;
  }

 private:
  struct Shown {
    explicit Shown(const TableValue* first) : example(first) {}

    const TableValue* example;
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

  Place place(const TableValue& number, const std::vector<std::string>& keys) const {
    Place place;
    for (const std::string& key : keys) {
      place.push_back(key == "metric" ? static_cast<double>(number.measure)
                      : key == "rank" ? number.rank
                                      : order_.at(key).at(number.cell->labels.at(key)));
    }
    return place;
  }

  // Algorithms compete on the same graphs, and within one row if they are spread over columns.
  Place rivalry(const TableValue& number) const {
    Place group;
    if (std::ranges::any_of(request_.columns, is_algorithm_key))
      group = place(number, request_.rows);
    group.insert(group.end(),
                 {static_cast<double>(number.comparison), static_cast<double>(number.measure),
                  static_cast<double>(number.rank)});
    return group;
  }

  // Judged on the digits shown: a reader cannot see a difference beyond them.
  bool is_best(const TableValue& number) const {
    const Best best = request_.measures[number.measure].metric->best;
    if (best == Best::neither || std::isnan(number.value)) return false;
    const Scale& scale = scales_[number.measure];
    const auto [least, most] = std::ranges::minmax(rivals_.at(rivalry(number)));
    return scale.text(least) != scale.text(most) &&
           scale.text(number.value) == scale.text(best == Best::lowest ? least : most);
  }

  std::string quantity(const TableValue& number) const {
    const std::string& name = request_.measures[number.measure].metric->heading;
    return request_.has_baseline() ? name + " ratio" : scales_[number.measure].heading(name);
  }

  std::string statistic(const TableValue& number) const {
    return request_.measures[number.measure].statistic.name();
  }

  std::string label(const TableValue& number, const std::string& key) const {
    if (key == "metric") return statistic(number) + ' ' + quantity(number);
    return key == "rank" ? std::to_string(number.rank) : number.cell->title(key);
  }

  Table::Heading heading(const TableValue& number) const {
    if (request_.columns == std::vector<std::string>{"metric"}) {
      return {statistic(number), quantity(number)};
    }
    std::vector<std::string> labels;
    for (const std::string& key : request_.columns) {
      const std::string text = label(number, key);
      const bool is_option = key == "rank" || key.find('.') != std::string::npos;
      labels.push_back(text.empty() ? no_entry : is_option ? key_heading(key) + '=' + text : text);
    }
    if (labels.size() < 2) return {labels.empty() ? "" : labels.front()};
    return {fmt::to_string(fmt::join(labels.begin() + 1, labels.end(), " ")), labels.front()};
  }

  std::vector<Table::Entry> row(const std::map<Place, const TableValue*>& cells) const {
    std::vector<Table::Entry> entries;
    for (const std::string& key : request_.rows) {
      const std::string text = label(*cells.begin()->second, key);
      entries.push_back({text.empty() ? no_entry : text});
    }
    for (const auto& [place, shown] : columns_) {
      const TableValue number = cells.contains(place) ? *cells.at(place) : TableValue{};
      const Scale& scale = scales_[number.measure];
      const auto [low, high] = number.interval;
      entries.push_back({scale.text(number.value) + mark_of(number.origin.apart), is_best(number)});
      if (shown.interval) {
        entries.push_back({std::isnan(low) ? "" : scale.text(low) + "–" + scale.text(high)});
      }
      if (shown.p_value) {
        entries.push_back({std::isnan(number.p_value) ? "" : p_value_text(number.p_value)});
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
    const bool any_marked = std::ranges::any_of(
        values_.all, [](const TableValue& number) { return number.origin.apart != Apart::no; });
    if (any_marked) records[0].emplace_back("timed_apart");
    for (const TableValue& number : values_.all) {
      auto& record = records.emplace_back();
      for (const std::string& key : keys) {
        record.push_back(key == "rank" ? label(number, key) : number.cell->labels.at(key));
      }
      const auto& partners = number.cell->partners;
      record.insert(record.end(),
                    {request_.measures[number.measure].metric->name, statistic(number),
                     partners.empty() ? "" : partners[0]->label("algorithm_id"),
                     record_number(number.value), record_number(number.interval.low),
                     record_number(number.interval.high), record_number(number.p_value),
                     std::to_string(number.rows), std::to_string(number.left_out)});
      if (any_marked) record.push_back(name_of(number.origin.apart));
    }
    return records;
  }

  const TableRequest& request_;
  TableValues values_;
  std::map<std::string, std::map<std::string, double>> order_;
  std::vector<Scale> scales_;  // one for each measure
  std::map<Place, std::map<Place, const TableValue*>> grid_;
  std::map<Place, Shown> columns_;
  std::map<Place, std::vector<double>> rivals_;
};

}  // namespace

Table make_table(const TableRequest& request, const Results& results) {
  return Layout(request, results).table();
}

}  // namespace pathlab::detail
