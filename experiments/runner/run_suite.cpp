#include <chrono>
#include <set>

#include <fmt/format.h>

#include <pathlab/experiments/cache/disk_cache.hpp>
#include <pathlab/experiments/report/data/families.hpp>
#include <pathlab/experiments/runner/error_maps.hpp>
#include <pathlab/experiments/runner/graph_run.hpp>
#include <pathlab/experiments/runner/machine.hpp>
#include <pathlab/experiments/runner/pictures.hpp>
#include <pathlab/experiments/runner/progress.hpp>
#include <pathlab/experiments/runner/reuse_account.hpp>
#include <pathlab/experiments/runner/run_suite.hpp>
#include <pathlab/experiments/runner/unlisted_code.hpp>
#include <pathlab/experiments/store/store.hpp>

namespace pathlab::detail {
namespace {

// The first graph of each of the first families: the report shows no more than that.
std::vector<bool> pictured_graphs(const std::vector<GraphRecord>& graphs) {
  constexpr std::size_t most = 12;
  std::set<std::string> families;
  std::vector<bool> pictured;
  for (const std::string& family : family_names(graphs))
    pictured.push_back(families.size() < most && families.insert(family).second);
  return pictured;
}

// Each remark once, however many graphs it holds on.
void announce_weak_promises(const ConfiguredGraph& graph, std::set<std::string>& said,
                            Progress& progress) {
  for (const Configuration& configuration : graph.configurations) {
    if (configuration.algorithm.promise.remark.empty()) continue;
    const std::string text =
        fmt::format("{}: {}", configuration.entry->id, configuration.promise_text());
    if (said.insert(text).second) progress.note(text);
  }
}

// A transaction waits for the disk, which can take far longer than the searches on a small graph.
// So several such graphs share one.
class BlockWriter {
 public:
  explicit BlockWriter(Store& store) : store_(store) {}

  void add(const Block& block, bool may_wait) {
    waiting_.push_back(block);
    if (!may_wait || Clock::now() > written_ + std::chrono::milliseconds(250)) write();
  }
  void write() {
    if (waiting_.empty()) return;
    store_.commit(std::exchange(waiting_, {}));
    written_ = Clock::now();
  }

 private:
  using Clock = std::chrono::steady_clock;

  Store& store_;
  std::vector<Block> waiting_;
  Clock::time_point written_;
};

// Such rows need no check against each other.
bool has_all_optima(const Block& block) {
  return std::ranges::all_of(block.queries,
                             [](const QueryRow& row) { return row.reference == Reference::boost; });
}

Sitting sitting_with(const RunSettings& settings) {
  Sitting sitting = new_sitting();
  sitting.jobs = settings.jobs;
  sitting.shard = settings.shard.index;
  sitting.shard_count = settings.shard.count;
  return sitting;
}

}  // namespace

std::vector<std::string> run_suite(const Suite& suite, SuitePlan& plan,
                                   const RunSettings& settings) {
  const std::vector<GraphRecord>& graphs = plan.record().graphs;
  Store store(settings.folder, settings.fresh);
  ReuseAccount account(store.current_suite());
  store.begin(plan.record(), sitting_with(settings));
  if (settings.fresh || settings.retime) ignore_earlier_runs_in_cache();
  const std::vector<std::string> unlisted = set_aside_rows_of_unlisted_code(store, plan, settings);

  std::vector<std::uint64_t> earlier_queries{0};
  for (const GraphRecord& graph : graphs) {
    account.add(graph, missing_work(store, graph, earlier_queries.back(), settings));
    earlier_queries.push_back(earlier_queries.back() + graph.query_count);
  }
  Progress progress(account.rows_to_run(), settings.jobs);
  if (const std::string text = account.text(); !text.empty()) progress.note(text);

  std::set<std::string> said;
  std::uint64_t solved = 0;
  std::uint64_t searches = 0;
  std::vector<bool> pictured = pictured_graphs(graphs);
  std::map<std::size_t, WantedPictures> wanted = wanted_pictures(suite.root, plan.record());
  std::erase_if(wanted, [&](const auto& entry) {
    return pictured[entry.first] && !entry.second.takes &&
           *entry.second.configurations.rbegin() < pictured_configurations;
  });
  for (const auto& entry : wanted) pictured[entry.first] = false;
  const auto wanted_maps = wanted_error_maps(suite.root, plan.record());
  const auto draw_wanted = [&](std::size_t index, const ConfiguredGraph& graph, const Work& work) {
    if (wanted.contains(index))
      draw_wanted_pictures(wanted.at(index), graph, graphs[index], work, store);
    for (auto [maps, end] = wanted_maps.equal_range(index); maps != end; ++maps)
      draw_wanted_error_maps(maps->second, graph, graphs[index], store);
  };
  KnownOptima known(store, graphs);
  const StoredOptima none;
  BlockWriter writer(store);
  std::multiset<std::string> keys;
  for (const GraphRecord& graph : graphs) keys.insert(graph.key);
  const auto run_missing = [&](std::size_t index) {
    const GraphRecord& record = graphs[index];
    const Work work = missing_work(store, record, earlier_queries[index], settings);
    if (work.rows == 0) {
      if (wanted.contains(index) || wanted_maps.contains(index))
        draw_wanted(index, *plan.take(index), work);
      return;
    }
    const auto graph = plan.take(index);
    announce_weak_promises(*graph, said, progress);
    progress.begin(record.graph_id);
    Optima optima(*graph->problem, work.queries,
                  plan.is_unlisted(record) ? none : known.of(record));
    // Pictures, and a second entry for the same graph, look for its rows in the store.
    const bool is_read_back =
        wanted.contains(index) || wanted_maps.contains(index) || keys.count(record.key) > 1;
    run_graph(
        {*graph, record, work, optima, progress, suite.repetitions, settings.jobs, pictured[index]},
        [&](const Block& block) {
          plan.check_depends(*graph, index);
          const bool is_whole_graph = block.queries.size() == work.queries.size();
          writer.add(block, is_whole_graph && !is_read_back && has_all_optima(block));
          known.add(record, block.queries);
          for (const Block::Runs& runs : block.runs) progress.advance(runs.rows.size());
        });
    draw_wanted(index, *graph, work);
    solved += optima.solved();
    searches += optima.searches();
  };

  std::vector<std::string> too_large;
  try {
    for (std::size_t index = 0; index < graphs.size(); ++index) {
      if (graphs[index].configurations.empty() || !plan.if_it_fits([&] { run_missing(index); }))
        too_large.push_back(graphs[index].graph_id);
      known.leave(graphs[index]);
      store.cross_check(graphs[index]);
    }
  } catch (...) {
    writer.write();
    throw;
  }
  writer.write();
  if (!unlisted.empty()) store.mark_unfinished(unlisted, false);
  if (account.rows_to_run() > 0)
    progress.note(fmt::format("queries put to Boost: {}; its searches: {}", solved, searches));
  return too_large;
}

}  // namespace pathlab::detail
