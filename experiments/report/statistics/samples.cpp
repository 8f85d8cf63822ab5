// From cells to their samples, on the queries that all cells have in common.

#include <algorithm>
#include <cmath>
#include <set>

#include <pathlab/experiments/report/data/payoff.hpp>
#include <pathlab/experiments/report/statistics/cells.hpp>

namespace pathlab::detail {
namespace {

class Sampler {
 public:
  Sampler(const Results& results, const Sampling& sampling)
      : results_(results),
        sampling_(sampling),
        partner_measure_(sampling.partner_measure != nullptr ? *sampling.partner_measure
                                                             : *sampling.measure),
        minds_ranks_(sampling.by_rank || sampling.rows.names("rank")) {}

  // Notes the queries on which the cell has no value. False if those are all.
  bool include(const TableCell& cell) {
    const auto has_values = [&](const Series* series) {
      const UsableValues values(results_, *series, *sampling_.measure, sampling_.rows);
      for (std::size_t query = 0; query < values.size(); ++query) {
        if (!std::isnan(values[query])) return true;
      }
      return false;
    };
    if (std::ranges::none_of(cell.series, has_values)) return false;
    for (const Series* series : cell.series) require(*series, *sampling_.measure);
    for (const Series* series : cell.partners) require(*series, partner_measure_);
    return true;
  }

  Caveats caveats() const {
    Caveats caveats;
    for (const auto& [graph, common] : graphs_) {
      const Column ranks = ranks_on(*common.any_series);
      for (std::size_t query = 0; query < ranks.size(); ++query) {
        caveats.unranked += sampling_.by_rank && std::isnan(ranks[query]) ? 1 : 0;
        if (!sample_of(ranks, query)) continue;
        ++caveats.queries;
        caveats.left_out += common.kept[query] ? 0 : 1;
      }
    }
    return caveats;
  }

  std::map<int, Sample> samples(const TableCell& cell) const {
    std::map<int, Sample> by_rank;
    const bool by_graph = cell.series.front()->graph != cell.series.back()->graph;
    std::uint32_t graph_number = 0;
    for (std::size_t index = 0; index < cell.series.size(); ++index) {
      const Series& series = *cell.series[index];
      if (index != 0 && series.graph != cell.series[index - 1]->graph) ++graph_number;
      const CommonQueries& common = graphs_.at(series.graph);
      const Column ranks = ranks_on(series);
      const Column values = results_.column(series, *sampling_.measure);
      const bool paired = !cell.partners.empty();
      const Column partners =
          paired ? results_.column(*cell.partners[index], partner_measure_) : values;
      const Column sittings = sittings_of(series);
      const Series* opposite = divided_by(cell, index);
      const Column opposite_sittings = sittings_of(opposite != nullptr ? *opposite : series);
      for (std::uint32_t query = 0; query < values.size(); ++query) {
        const std::optional<int> rank = sample_of(ranks, query);
        if (!common.kept[query] || !rank) continue;
        Sample& sample = by_rank[*rank];
        sample.by_graph = by_graph;
        sample.values.push_back(values[query]);
        if (paired) sample.partners.push_back(partners[query]);
        sample.units.push_back(by_graph ? graph_number : query);
        if (!is_timed(*sampling_.measure)) continue;
        const StoredSitting* own = results_.sitting(sittings[query]);
        // A ratio is sound if its two sides were timed together, whenever that was.
        if (opposite != nullptr) {
          sample.origin.compare(own, results_.sitting(opposite_sittings[query]));
        } else {
          sample.origin.sittings.insert(own);
          sample.origin.compare(own, common.latest[query]);
        }
      }
    }
    return by_rank;
  }

 private:
  struct CommonQueries {
    const Series* any_series;
    std::vector<bool> kept;
    std::vector<const StoredSitting*> latest;  // at which any of the cells timed the query
  };

  Column ranks_on(const Series& series) const { return results_.column(series, metric("rank")); }

  Column sittings_of(const Series& series) const {
    return results_.column(series, metric("sitting"));
  }

  // With only one sitting there is nothing to tell apart.
  bool is_timed(const Metric& measure) const {
    return measure.kind == Metric::timed && results_.sittings.size() > 1;
  }

  // The series whose times enter the cell's number beside its own, if any.
  const Series* divided_by(const TableCell& cell, std::size_t index) const {
    if (!cell.partners.empty()) return is_timed(partner_measure_) ? cell.partners[index] : nullptr;
    if (sampling_.measure->name != "break_even") return nullptr;
    return payoff_of(*cell.series[index], results_).rival;
  }

  // The sample that a query belongs to, if it is selected.
  std::optional<int> sample_of(const Column& ranks, std::size_t query) const {
    if (minds_ranks_ && std::isnan(ranks[query])) return std::nullopt;
    if (!sampling_.rows.takes_query(query, ranks[query])) return std::nullopt;
    return sampling_.by_rank ? static_cast<int>(ranks[query]) : 0;
  }

  void require(const Series& series, const Metric& measure) {
    if (!required_.emplace(&series, &measure).second) return;
    const UsableValues values(results_, series, measure, sampling_.rows);
    CommonQueries& common = graphs_[series.graph];
    if (common.any_series == nullptr) {
      common = {&series, std::vector(values.size(), true)};
    }
    for (std::size_t query = 0; query < values.size(); ++query) {
      if (std::isnan(values[query])) common.kept[query] = false;
    }
    if (!is_timed(measure)) return;
    const Column sittings = sittings_of(series);
    common.latest.resize(values.size());
    for (std::size_t query = 0; query < values.size(); ++query) {
      if (!common.kept[query]) continue;
      const StoredSitting*& latest = common.latest[query];
      latest = std::max(latest, results_.sitting(sittings[query]), std::less());
    }
  }

  const Results& results_;
  const Sampling& sampling_;
  const Metric& partner_measure_;
  bool minds_ranks_;
  std::map<const GraphRecord*, CommonQueries> graphs_;
  std::set<std::pair<const Series*, const Metric*>> required_;
};

}  // namespace

void Caveats::operator+=(const Caveats& other) {
  queries += other.queries;
  left_out += other.left_out;
  unranked += other.unranked;
  without_value.insert(other.without_value.begin(), other.without_value.end());
}

Caveats for_each_sample(const Results& results, const Comparison& cells, const Sampling& sampling,
                        const std::function<void(const TableCell&, int, const Sample&)>& visit) {
  Sampler sampler(results, sampling);
  std::vector<const TableCell*> included;
  std::set<std::string> without_value;
  for (const TableCell& cell : cells) {
    if (sampler.include(cell)) {
      included.push_back(&cell);
    } else if (!cell.series.empty()) {
      without_value.insert(cell.title());
    }
  }
  for (const TableCell* cell : included) {
    for (const auto& [rank, sample] : sampler.samples(*cell)) visit(*cell, rank, sample);
  }
  Caveats caveats = sampler.caveats();
  caveats.without_value = std::move(without_value);
  return caveats;
}

CellNumbers reduce_cells(const Results& results, const Comparison& cells, const Sampling& sampling,
                         Statistic statistic) {
  CellNumbers numbers{std::vector(cells.size(), no_value), std::vector<TimeOrigin>(cells.size())};
  const auto reduce = [&](const TableCell& cell, int, const Sample& sample) {
    numbers.values[&cell - cells.data()] = statistic.of(sample);
    numbers.origins[&cell - cells.data()] = sample.origin;
  };
  numbers.caveats = for_each_sample(results, cells, sampling, reduce);
  return numbers;
}

}  // namespace pathlab::detail
