#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <future>
#include <limits>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include <pathlab/algorithms/heuristics/scramble.hpp>
#include <pathlab/algorithms/indexes/witness_search.hpp>
#include <pathlab/algorithms/kit/progress.hpp>

namespace pathlab {

struct ContractionOptions {
  int jobs = 1;  // threads, which change only the time
  // The work allowed: how many arcs may be looked at, for each node and arc of the graph.
  std::int64_t effort = 5000;
  std::function<void(std::size_t nodes_left)> progress;  // called after each round, if given
};

namespace detail {

// The preprocessing of a contraction hierarchy; hierarchy.hpp gives the source. It takes the nodes
// out of a graph, least important first, and adds shortcuts that keep the distances between the
// rest. Each round takes all nodes that are less important than their neighbours. No thread reads
// what another writes, so the result does not depend on the number of threads.
class Contraction {
 public:
  Contraction(RemainingGraph& graph, ContractionOptions options)
      : graph_(graph),
        options_(std::move(options)),
        nodes_(graph.node_count()),
        leaving_(graph.node_count()),
        remaining_(graph.node_count()) {
    std::iota(remaining_.begin(), remaining_.end(), 0);
    for (int job = 0; job < options_.jobs; ++job)
      workers_.push_back({{graph, leaving_}, std::vector<std::uint32_t>(graph.node_count())});
    std::int64_t size = 10'000;  // a small graph is always worth finishing
    for (const NodeId node : remaining_) size += 1 + std::ssize(graph.links(forward, node));
    steps_left_ = options_.effort * size;
    // Links are numbered with 32 bits.
    shortcuts_left_ = std::min<std::int64_t>(16 * size, no_node / 2 - size);
  }

  // Goes on until no node is left, or until finishing would take more than the effort allowed.
  void run() {
    weigh(remaining_);
    while (!remaining_.empty()) {
      const std::int64_t steps_before = steps_left_;
      const std::vector<NodeId> chosen = choose();
      if (chosen.empty()) break;
      const std::vector<NodeId> neighbours = contract(chosen);
      tidy(neighbours);
      weigh(neighbours);
      if (options_.progress) options_.progress(remaining_.size());
      // Contracting a node takes more work as the graph gets denser, so each remaining node will
      // take at least this round's average.
      const std::int64_t steps_for_each = (steps_before - steps_left_) / std::ssize(chosen);
      if (steps_for_each * std::ssize(remaining_) > steps_left_) break;
    }
  }

  // In the order in which they were contracted.
  const std::vector<NodeId>& contracted() const { return contracted_; }
  const std::vector<NodeId>& remaining() const { return remaining_; }

 private:
  using Link = RemainingGraph::Link;

  static constexpr float unaffordable = std::numeric_limits<float>::infinity();

  struct Node {
    float growth = 0;  // what contracting it would add, over what it would remove
    float depth = 0;   // the longest chain of contracted nodes below it
    bool contracted = false;
    bool changed = false;  // in this round
  };

  struct alignas(128) Worker {
    WitnessSearch search;
    std::vector<std::uint32_t> places;
    std::vector<Shortcut> shortcuts;
    std::int64_t steps = 0;
  };

  // Low growth keeps the hierarchy small, and low depth keeps its searches short.
  std::pair<float, std::uint64_t> importance(NodeId node) const {
    return {2 * nodes_[node].growth + nodes_[node].depth, detail::scramble(0, node)};
  }

  void for_each_link(NodeId node, auto&& visit) const {
    graph_.for_each_side(
        [&](Side side) { std::ranges::for_each(graph_.links(side, node), visit); });
  }

  // Puts the shortcuts that contracting the node would need in `worker.shortcuts`. Returns the
  // ratio of links added to links removed, plus the same ratio for the arcs that they stand for.
  float try_contracting(Worker& worker, NodeId node) const {
    constexpr std::size_t most_pairs = 250'000;
    constexpr float most_growth = 10;
    worker.shortcuts.clear();
    if (graph_.links(backward, node).size() * graph_.links(forward, node).size() > most_pairs)
      return unaffordable;
    worker.steps += worker.search.find_shortcuts(node, worker.shortcuts);
    if (worker.shortcuts.empty()) return 0;
    float removed = 0;
    float removed_hops = 0;
    float added_hops = 0;
    for_each_link(node, [&](const Link& link) {
      ++removed;
      removed_hops += link.hops;
    });
    for (const Shortcut& shortcut : worker.shortcuts) added_hops += shortcut.link.hops;
    const float growth = static_cast<float>(worker.shortcuts.size()) / removed;
    return growth > most_growth ? unaffordable : growth + added_hops / removed_hops;
  }

  void weigh(std::span<const NodeId> nodes) {
    share_out(nodes.size(), [&](Worker& worker, std::size_t index) {
      nodes_[nodes[index]].growth = try_contracting(worker, nodes[index]);
    });
  }

  // The nodes to contract in this round. No two of them are neighbours.
  std::vector<NodeId> choose() {
    std::vector<NodeId> chosen;
    for (const NodeId node : remaining_) {
      const auto own = importance(node);
      const auto is_above = [&](const Link& link) { return own < importance(link.head); };
      bool least = nodes_[node].growth != unaffordable;
      graph_.for_each_side([&](Side side) {
        least = least && std::ranges::all_of(graph_.links(side, node), is_above);
      });
      if (least) chosen.push_back(node);
    }
    steps_left_ -= std::ssize(remaining_);
    return chosen;
  }

  // Returns the nodes whose links have changed.
  std::vector<NodeId> contract(std::span<const NodeId> chosen) {
    std::vector<std::vector<Shortcut>> shortcuts(chosen.size());
    for (const NodeId node : chosen) leaving_[node] = 1;
    share_out(chosen.size(), [&](Worker& worker, std::size_t index) {
      Node& node = nodes_[chosen[index]];
      node.growth = try_contracting(worker, chosen[index]);
      if (node.growth != unaffordable) shortcuts[index] = worker.shortcuts;
    });
    std::vector<NodeId> neighbours;
    for (std::size_t index = 0; index < chosen.size(); ++index) {
      const NodeId node = chosen[index];
      leaving_[node] = 0;
      if (std::ssize(shortcuts[index]) > shortcuts_left_) nodes_[node].growth = unaffordable;
      if (nodes_[node].growth == unaffordable) continue;
      shortcuts_left_ -= std::ssize(shortcuts[index]);
      for (const Shortcut& shortcut : shortcuts[index]) graph_.add(shortcut.tail, shortcut.link);
      nodes_[node].contracted = true;
      contracted_.push_back(node);
      for_each_link(node, [&](const Link& link) {
        Node& next = nodes_[link.head];
        next.depth = std::max(next.depth, nodes_[node].depth + 1);
        if (!std::exchange(next.changed, true)) neighbours.push_back(link.head);
      });
    }
    for (const NodeId node : neighbours) nodes_[node].changed = false;
    std::erase_if(remaining_, [&](NodeId node) { return nodes_[node].contracted; });
    return neighbours;
  }

  // Removes parallel links, and links to contracted nodes. This is done once a round, since doing
  // it for each shortcut would take too long at a node with many links.
  void tidy(std::span<const NodeId> nodes) {
    share_out(nodes.size(), [&](Worker& worker, std::size_t index) {
      graph_.for_each_side([&](Side side) {
        RemainingGraph::Links& links = graph_.links(side, nodes[index]);
        worker.steps += std::ssize(links);
        RemainingGraph::tidy(links, worker.places,
                             [&](NodeId head) { return nodes_[head].contracted; });
      });
    });
  }

  // Calls task(worker, index) for each index below the count, on all threads, and subtracts their
  // work from the steps left.
  void share_out(std::size_t count, const std::function<void(Worker&, std::size_t)>& task) {
    const std::size_t chunk = 1 + count / (32 * workers_.size());
    std::atomic<std::size_t> next = 0;
    const auto serve = [&](Worker& worker) {
      for (std::size_t first = next.fetch_add(chunk); first < count;
           first = next.fetch_add(chunk)) {
        for (std::size_t index = first; index < std::min(first + chunk, count); ++index)
          task(worker, index);
        kit::report_progress("building a contraction hierarchy", contracted_.size(), nodes_.size());
      }
    };
    std::vector<std::future<void>> others;
    for (std::size_t job = 1; job < std::min(workers_.size(), count); ++job)
      others.push_back(std::async(std::launch::async, serve, std::ref(workers_[job])));
    serve(workers_.front());
    for (std::future<void>& other : others) other.get();
    for (Worker& worker : workers_) steps_left_ -= std::exchange(worker.steps, 0);
  }

  RemainingGraph& graph_;
  ContractionOptions options_;
  std::vector<Node> nodes_;
  std::vector<std::uint8_t> leaving_;
  std::vector<NodeId> remaining_;
  std::vector<NodeId> contracted_;
  std::vector<Worker> workers_;
  std::int64_t steps_left_;
  std::int64_t shortcuts_left_;
};

}  // namespace detail
}  // namespace pathlab
