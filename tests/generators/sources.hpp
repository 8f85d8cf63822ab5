#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <pathlab/generators/arcs.hpp>
#include <pathlab/generators/node_names.hpp>
#include <pathlab/generators/text/decimal.hpp>
#include <pathlab/tests/files.hpp>

namespace pathlab::testing {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

// As the user would see them: "a-b 1.5, b-c 2", with > for directed arcs.
inline std::string edges_of(const Source& source) {
  const auto& network = std::get<Network>(source.graph);
  std::string text;
  for (const Arc& arc : network.arcs) {
    text += (text.empty() ? "" : ", ") + detail::node_name(source, arc.from) +
            (network.directed ? ">" : "-") + detail::node_name(source, arc.to) + " " +
            detail::format_cost(arc.cost, network.unit);
  }
  return text;
}

// "a>b b>c"
inline std::string pairs_of(const Source& source, const std::vector<SourceQuery>& queries) {
  std::string text;
  for (const SourceQuery& query : queries) {
    text += (text.empty() ? "" : " ") + detail::node_name(source, query.ends.source) + ">" +
            detail::node_name(source, query.ends.target);
  }
  return text;
}

// Floyd and Warshall's algorithm, which has nothing in common with the code under test.
inline std::vector<std::vector<Cost>> all_distances(const Source& source) {
  const std::size_t count = detail::node_count(source);
  std::vector distances(count, std::vector(count, infinite_cost));
  for (std::size_t node = 0; node < count; ++node) distances[node][node] = 0;
  detail::for_each_arc(source, [&](const Arc& arc) {
    distances[arc.from][arc.to] = std::min(distances[arc.from][arc.to], arc.cost);
  });
  for (std::size_t via = 0; via < count; ++via) {
    for (auto& row : distances) {
      for (std::size_t to = 0; to < count && row[via] != infinite_cost; ++to) {
        if (distances[via][to] == infinite_cost) continue;
        row[to] = std::min(row[to], row[via] + distances[via][to]);
      }
    }
  }
  return distances;
}

}  // namespace pathlab::testing
