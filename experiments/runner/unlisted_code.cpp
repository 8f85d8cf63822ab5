#include <algorithm>
#include <iostream>

#include <fmt/format.h>

#include <pathlab/experiments/runner/graph_run.hpp>
#include <pathlab/experiments/runner/unlisted_code.hpp>
#include <pathlab/experiments/store/reader.hpp>

namespace pathlab::detail {
namespace {

constexpr std::size_t queries_asked_again = 5;

// A configuration, by its indexes in the suite's record.
struct Place {
  std::size_t graph;
  std::size_t configuration;
};

struct StoredAnswer {
  Place place;
  RunRow row;
};

const ConfigurationRecord& record_at(const SuitePlan& plan, Place place) {
  return plan.record().graphs[place.graph].configurations[place.configuration];
}

// A few of an algorithm's answers, spread evenly. A wrong one is among them if there is any, since
// the user may have stopped the run to fix just that.
std::vector<StoredAnswer> sample_of_answers(const StoreReader& store, const SuitePlan& plan,
                                            const std::vector<Place>& places) {
  const auto for_each_answer = [&](const auto& visit) {
    for (const Place place : places) {
      store.for_each_row(record_at(plan, place), [&](const StoredRow& row) {
        const Status status = row.run.status;
        if (status != Status::invalid && status != Status::limit && status != Status::failed)
          visit(place, row.run);
      });
    }
  };
  std::size_t count = 0;
  for_each_answer([&](Place, const RunRow&) { ++count; });
  const std::size_t stride = (count + queries_asked_again - 1) / queries_asked_again;
  std::vector<StoredAnswer> sample;
  bool has_wrong = false;
  for_each_answer([&](Place place, const RunRow& row) {
    const bool is_first_wrong = row.status == Status::wrong && !std::exchange(has_wrong, true);
    if (--count % stride == 0 || is_first_wrong) sample.push_back({place, row});
  });
  return sample;
}

bool is_same_answer(const RunRow& one, const RunRow& other) {
  const auto is_same = [&](const RowCount& count) {
    return count.is_time() || one.*count.field == other.*count.field;
  };
  return one.status == other.status && one.cost == other.cost && one.counters == other.counters &&
         one.accuracy == other.accuracy && std::ranges::all_of(row_counts, is_same);
}

// By more than a busy machine explains.
bool takes_other_time(const RunRow& one, const RunRow& other) {
  if (one.samples_ns.empty() || other.samples_ns.empty()) return false;
  const auto [less, more] = std::minmax({*median_ns(one.samples_ns), *median_ns(other.samples_ns)});
  return more > 3 * less + 2'000'000;
}

// The answers are all on one graph, and in the order of their queries.
bool gives_same_answers(std::span<const StoredAnswer> answers, SuitePlan& plan,
                        std::size_t& other_times) {
  const Place place = answers.front().place;
  const GraphRecord& record = plan.record().graphs[place.graph];
  Work work{.wanted = std::vector<std::vector<bool>>(record.configurations.size())};
  work.wanted[place.configuration].assign(record.query_count, true);
  for (const StoredAnswer& answer : answers) work.queries.push_back(answer.row.query);

  const auto graph = plan.take(place.graph);
  Optima optima(*graph->problem, work.queries, {});
  Progress progress(answers.size(), 1);
  progress.begin(record.graph_id);
  bool same = true;
  auto stored = answers.begin();
  const auto repetitions =
      static_cast<int>(std::min<std::size_t>(stored->row.samples_ns.size(), 3));
  run_graph({*graph, record, work, optima, progress, repetitions}, [&](const Block& block) {
    for (const RunRow& row : block.runs.front().rows) {
      if (takes_other_time(row, stored->row)) ++other_times;
      same = is_same_answer(row, (stored++)->row) && same;
    }
  });
  return same;
}

bool may_resume(const std::string& algorithm, const std::vector<StoredAnswer>& sample,
                SuitePlan& plan) {
  if (sample.empty()) return false;
  std::cerr << fmt::format("{} was cut short; asking it {} of its stored queries again\n",
                           algorithm, sample.size());
  std::size_t other_times = 0;
  for (auto first = sample.begin(); first != sample.end();) {
    const auto last = std::find_if(first, sample.end(), [&](const StoredAnswer& answer) {
      return answer.place.graph != first->place.graph;
    });
    bool same = false;
    plan.if_it_fits([&] { same = gives_same_answers({first, last}, plan, other_times); });
    if (!same || 2 * other_times > sample.size()) {
      std::cerr << fmt::format("{} now gives other {}, so it starts afresh\n", algorithm,
                               same ? "times" : "costs or counts");
      return false;
    }
    first = last;
  }
  return true;
}

}  // namespace

std::vector<std::string> set_aside_rows_of_unlisted_code(Store& store, SuitePlan& plan,
                                                         const RunSettings& settings) {
  std::vector<std::string> keys;
  std::map<std::string, std::vector<std::uint32_t>> stale;  // queries, by configuration key
  std::map<std::string, std::vector<Place>> cut_short;      // by algorithm
  std::uint64_t earlier_queries = 0;
  for (std::size_t index = 0; index < plan.record().graphs.size(); ++index) {
    const GraphRecord& graph = plan.record().graphs[index];
    const std::vector<std::size_t> chosen = chosen_configurations(graph, settings);
    for (std::size_t place = 0; place < graph.configurations.size(); ++place) {
      const ConfigurationRecord& record = graph.configurations[place];
      if (record.is_reusable) continue;
      if (std::ranges::count(chosen, place) > 0) {
        keys.push_back(record.key);
        if (store.is_unfinished(record.key))
          cut_short[record.algorithm_id].push_back({index, place});
      } else if (chosen.empty() || !plan.is_unlisted(graph)) {
        continue;
      }
      const std::vector<std::int64_t> sittings = store.sittings_of(record.key, graph.query_count);
      for (std::uint32_t query = 0; query < graph.query_count; ++query) {
        if (sittings[query] != 0 && settings.shard.owns(earlier_queries + query))
          stale[record.key].push_back(query);
      }
    }
    earlier_queries += graph.query_count;
  }
  if (keys.empty()) return keys;

  std::map<std::string, std::vector<StoredAnswer>> samples;
  if (!cut_short.empty()) {
    const StoreReader reader(settings.folder);
    for (const auto& [algorithm, places] : cut_short)
      samples[algorithm] = sample_of_answers(reader, plan, places);
  }
  for (const auto& [algorithm, sample] : samples) {
    if (!may_resume(algorithm, sample, plan)) continue;
    for (const Place place : cut_short[algorithm]) stale.erase(record_at(plan, place).key);
  }
  store.set_aside(stale);
  store.mark_unfinished(keys, true);
  return keys;
}

}  // namespace pathlab::detail
