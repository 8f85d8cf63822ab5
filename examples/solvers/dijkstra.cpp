// Dijkstra's algorithm as a solver for pathlab. It uses no library, not even pathlab's, and reports
// its own time. Build it with: c++ -std=c++17 -O2 dijkstra.cpp -o dijkstra
#include <chrono>
#include <cstdint>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <queue>
#include <sstream>
#include <string>
#include <vector>

namespace {

using Graph = std::vector<std::vector<std::pair<int, std::int64_t>>>;  // arcs as (head, weight)

// Enough JSON for pathlab's few flat keys. Use a real parser once you take `options`.
std::istringstream value_of(const std::string& line, const std::string& key) {
  return std::istringstream(line.substr(line.find('"' + key + "\":") + key.size() + 3));
}

Graph read_graph(const std::string& name) {
  Graph graph;
  std::ifstream file(name);
  for (std::string kind, rest; file >> kind; std::getline(file, rest)) {
    int tail = 0, head = 0;
    std::int64_t weight = 0;
    if (kind == "p" && file >> rest >> head) graph.resize(head + 1);
    if (kind == "a" && file >> tail >> head >> weight) graph[tail].emplace_back(head, weight);
  }
  return graph;
}

// The path, from the target back to the source; empty if there is none.
std::vector<int> search(const Graph& graph, int source, int target, int& expanded) {
  using Entry = std::pair<std::int64_t, int>;
  std::vector<std::int64_t> distances(graph.size(), INT64_MAX);
  std::vector<int> parents(graph.size());
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  queue.emplace(distances[source] = 0, source);
  while (!queue.empty()) {
    const auto [distance, node] = queue.top();
    queue.pop();
    if (distance > distances[node]) continue;
    ++expanded;
    if (node == target) {
      std::vector<int> path{target};
      while (path.back() != source) path.push_back(parents[path.back()]);
      return path;
    }
    for (const auto& [head, weight] : graph[node]) {
      if (distance + weight >= distances[head]) continue;
      parents[head] = node;
      queue.emplace(distances[head] = distance + weight, head);
    }
  }
  return {};
}

}  // namespace

int main() {
  std::string line, file;
  std::getline(std::cin, line);
  value_of(line, "graph") >> std::quoted(file);
  const Graph graph = read_graph(file);
  std::cout << R"({"ready": true})" << '\n' << std::flush;

  while (std::getline(std::cin, line)) {
    int source = 0, target = 0, expanded = 0;
    value_of(line, "source") >> source;
    value_of(line, "target") >> target;
    const auto start = std::chrono::steady_clock::now();
    const std::vector<int> path = search(graph, source, target, expanded);
    const std::chrono::nanoseconds elapsed = std::chrono::steady_clock::now() - start;

    std::string nodes;
    for (auto node = path.rbegin(); node != path.rend(); ++node)
      nodes += (nodes.empty() ? "[" : ", ") + std::to_string(*node);
    std::cout << R"({"path": )" << (path.empty() ? "null" : nodes + "]") << R"(, "expanded": )"
              << expanded << R"(, "time_ns": )" << elapsed.count() << "}\n"
              << std::flush;
  }
}
