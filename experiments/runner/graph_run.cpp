#include <algorithm>
#include <future>
#include <mutex>

#include <pathlab/experiments/drawing/canvas.hpp>
#include <pathlab/experiments/runner/contender.hpp>
#include <pathlab/experiments/runner/graph_run.hpp>
#include <pathlab/generators/node_names.hpp>

namespace pathlab::detail {
namespace {

constexpr std::size_t pictured_configurations = 12;

// What the threads on one graph share, and only read.
struct Arena {
  const ConfiguredGraph& graph;
  const GraphRecord& record;
  const Work& work;
  int repetitions;
  Oracle oracle;
  std::vector<const BuiltHeuristic*> heuristics;  // null for a configuration with nothing to do
  std::optional<std::uint32_t> pictured_query;
};

// One thread's searches.
class Worker {
 public:
  explicit Worker(const Arena& arena)
      : arena_(arena), instance_(*arena.graph.instance), referee_(instance_, arena.oracle) {
    for (std::size_t index = 0; index < arena.heuristics.size(); ++index) {
      if (arena.heuristics[index] == nullptr) continue;
      entrants_.push_back(
          {index, {instance_, arena.graph.configurations[index], *arena.heuristics[index]}});
    }
  }

  // Each pass takes one algorithm through the whole block, so none finds a cache that another has
  // warmed on the same query. Which algorithm goes first rotates.
  Block measure(std::span<const std::uint32_t> queries) {
    Block block{.graph_key = arena_.record.key};
    for (const std::uint32_t query : queries) block.queries.push_back(ask_oracle(query));
    for (Entrant& entrant : entrants_) block.runs.push_back(count(entrant, block.queries));
    for (int repetition = 0; repetition < arena_.repetitions; ++repetition, ++rotation_) {
      for (std::size_t turn = 0; turn < entrants_.size(); ++turn) {
        const std::size_t index = (turn + rotation_) % entrants_.size();
        for (RunRow& row : block.runs[index].rows) {
          if (row.status != Status::invalid)
            entrants_[index].contender.time(ends_of(row.query), row);
        }
      }
    }
    std::erase_if(block.runs, [](const Block::Runs& runs) { return runs.rows.empty(); });
    return block;
  }

 private:
  struct Entrant {
    std::size_t configuration;
    Contender contender;
  };

  Query ends_of(std::uint32_t query) const { return instance_.source().queries[query].ends; }

  QueryRow ask_oracle(std::uint32_t query) {
    const Source& source = instance_.source();
    const SourceQuery& listed = source.queries[query];
    QueryRow row{query, node_name(source, listed.ends.source),
                 node_name(source, listed.ends.target), listed.rank, listed.listed_cost};
    if (instance_.is_valid(listed.ends)) {
      row.oracle_ns = time_ns([&] { row.optimal_cost = referee_.oracle.solve(listed.ends); });
    }
    return row;
  }

  Block::Runs count(Entrant& entrant, const std::vector<QueryRow>& queries) {
    Block::Runs runs{.configuration_key = arena_.record.configurations[entrant.configuration].key};
    for (const QueryRow& asked : queries) {
      if (!arena_.work.wanted[entrant.configuration][asked.query]) continue;
      const Query ends = ends_of(asked.query);
      RunRow row{.status = Status::invalid};
      if (asked.query == arena_.pictured_query && entrant.configuration < pictured_configurations) {
        if (!clean_canvas_) clean_canvas_.emplace(instance_);
        Canvas canvas = *clean_canvas_;
        row = entrant.contender.count(ends, asked.optimal_cost, referee_, &canvas);
        if (row.status != Status::wrong)
          runs.picture = canvas.finish(asked.query, entrant.contender.path());
      } else if (instance_.is_valid(ends)) {
        row = entrant.contender.count(ends, asked.optimal_cost, referee_);
      }
      row.query = asked.query;
      runs.rows.push_back(std::move(row));
    }
    runs.footprint = entrant.contender.footprint();
    return runs;
  }

  const Arena& arena_;
  const Instance& instance_;
  Referee referee_;
  std::vector<Entrant> entrants_;
  std::optional<Canvas> clean_canvas_;
  std::size_t rotation_ = 0;
};

// A block should be long enough to hide its commit, and short enough to lose.
std::size_t next_block_size(std::size_t size, std::int64_t elapsed_ns) {
  if (elapsed_ns < 200'000'000) return std::min<std::size_t>(2 * size, 2048);
  return elapsed_ns > 4'000'000'000 ? std::max<std::size_t>(size / 2, 4) : size;
}

}  // namespace

void run_graph(const ConfiguredGraph& graph, const GraphRecord& record, const Work& work,
               const Passes& passes, const std::function<void(const Block&)>& commit) {
  Arena arena{graph, record, work, passes.repetitions, Oracle(graph.instance->source())};
  HeuristicCache heuristics;
  for (std::size_t index = 0; index < work.wanted.size(); ++index) {
    arena.heuristics.push_back(
        work.wanted[index].empty() ? nullptr : &heuristics.get(graph.configurations[index]));
  }
  if (passes.pictures) arena.pictured_query = Canvas::telling_query(*graph.instance, arena.oracle);

  std::mutex mutex;
  std::span<const std::uint32_t> left = work.queries;
  const auto jobs = std::min(static_cast<std::size_t>(passes.jobs), left.size());
  const auto take = [&](std::size_t wanted) {
    const std::scoped_lock lock(mutex);
    // Near the end, blocks shrink so that all threads finish together.
    const std::size_t share =
        jobs == 1 ? left.size() : std::max<std::size_t>(left.size() / (2 * jobs), 4);
    const auto taken = left.first(std::min({wanted, share, left.size()}));
    left = left.subspan(taken.size());
    return taken;
  };
  const auto serve = [&] {
    try {
      Worker worker(arena);
      std::size_t size = 16;
      for (auto queries = take(size); !queries.empty(); queries = take(size)) {
        Block block;
        size = next_block_size(size, time_ns([&] { block = worker.measure(queries); }));
        const std::scoped_lock lock(mutex);
        commit(block);
      }
    } catch (...) {
      const std::scoped_lock lock(mutex);
      left = {};
      throw;
    }
  };
  std::vector<std::future<void>> others;
  while (others.size() + 1 < jobs) others.push_back(std::async(std::launch::async, serve));
  serve();
  for (std::future<void>& other : others) other.get();
}

}  // namespace pathlab::detail
