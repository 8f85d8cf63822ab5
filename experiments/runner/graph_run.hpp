#pragma once

#include <functional>
#include <vector>

#include <pathlab/experiments/store/records.hpp>
#include <pathlab/experiments/suite/configuration.hpp>

namespace pathlab::detail {

// What is still to do on one graph.
struct Work {
  std::vector<std::uint32_t> queries;
  std::vector<std::vector<bool>> wanted;  // by configuration, then by query; empty if none is
  std::uint64_t rows = 0;
};

struct Passes {
  int repetitions = 3;
  int jobs = 1;
  bool pictures = false;
};

// Solves, verifies and times the work in blocks of queries. `commit` is called for one at a time.
void run_graph(const ConfiguredGraph& graph, const GraphRecord& record, const Work& work,
               const Passes& passes, const std::function<void(const Block&)>& commit);

}  // namespace pathlab::detail
