#pragma once

#include <functional>
#include <string>

#include <pathlab/experiments/store/shard.hpp>
#include <pathlab/experiments/store/store.hpp>

// Made-up suites and rows, so that the store and reports are tested without any search.
namespace pathlab::testing {

using namespace pathlab::detail;

inline GraphRecord example_graph(const std::string& id, std::uint64_t queries,
                                 std::vector<ConfigurationRecord> algorithms) {
  for (ConfigurationRecord& algorithm : algorithms) {
    if (algorithm.algorithm_id.empty()) algorithm.algorithm_id = algorithm.algorithm;
    algorithm.key = id + '/' + algorithm.algorithm_id;
  }
  return {.key = id,
          .graph = id,
          .graph_id = id,
          .unit = 10,
          .nodes = 100,
          .arcs = 400,
          .bytes = 4000,
          .query_count = queries,
          .configurations = std::move(algorithms)};
}

inline SuiteRecord example_suite(std::uint64_t queries = 4) {
  return {.key = "example",
          .name = "example",
          .file = "example.yaml",
          .text = "figures: false\n",
          .resolved = "{}",
          .graphs = {example_graph(
              "grid", queries,
              {{.algorithm = "dijkstra", .bound = 1},
               {.algorithm = "astar", .columns = {{"algorithm.weight", "1"}}, .bound = 1}})}};
}

inline Sitting example_sitting(int day = 1, int shard = 0, int shard_count = 1) {
  return {.started = "2025-01-0" + std::to_string(day) + "T00:00:00Z",
          .build = "build",
          .details = {{"host", "example"}},
          .shard = shard,
          .shard_count = shard_count};
}

using RowEdit = std::function<void(const GraphRecord&, const ConfigurationRecord&, RunRow&)>;

// Query q costs 2.5, and the nth algorithm expands 120 (q + 1) / n nodes at 1000 ns each.
inline Block example_block(const GraphRecord& graph, std::uint32_t first, std::uint32_t end,
                           const RowEdit& edit = {}) {
  Block block{.graph_key = graph.key};
  for (std::uint32_t query = first; query < end; ++query) {
    block.queries.push_back({.query = query,
                             .source = "0," + std::to_string(query),
                             .target = "t",
                             .rank = 1 + query % 2,
                             .optimal_cost = 25,
                             .oracle_ns = 7000});
  }
  for (const ConfigurationRecord& configuration : graph.configurations) {
    Block::Runs& runs = block.runs.emplace_back();
    runs.configuration_key = configuration.key;
    runs.footprint.workspace_bytes = 1000 * end;
    for (std::uint32_t query = first; query < end; ++query) {
      const std::int64_t expanded = std::int64_t{120} * (query + 1) / block.runs.size();
      runs.rows.push_back({.query = query,
                           .status = Status::optimal,
                           .cost = 25,
                           .path_edges = 2,
                           .expanded = expanded,
                           .necessary = expanded - 1,
                           .reexpanded = 0,
                           .generated = 4 * expanded,
                           .peak_open = 9,
                           .memory_bytes = 16 * expanded,
                           .samples_ns = {9000 * expanded, 1000 * expanded, 900 * expanded}});
      if (edit) edit(graph, configuration, runs.rows.back());
    }
  }
  return block;
}

inline void store_example(const std::filesystem::path& folder, const SuiteRecord& suite,
                          const RowEdit& edit = {}, const Sitting& sitting = example_sitting()) {
  Store store(folder, false);
  store.begin(suite, sitting);
  const Shard shard{sitting.shard, sitting.shard_count};
  std::uint64_t earlier_queries = 0;
  for (const GraphRecord& graph : suite.graphs) {
    Block block = example_block(graph, 0, graph.query_count, edit);
    const auto is_foreign = [&](const auto& row) {
      return !shard.owns(earlier_queries + row.query);
    };
    std::erase_if(block.queries, is_foreign);
    for (Block::Runs& runs : block.runs) std::erase_if(runs.rows, is_foreign);
    store.commit(block);
    earlier_queries += graph.query_count;
  }
}

}  // namespace pathlab::testing
