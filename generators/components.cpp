#include <algorithm>
#include <set>
#include <utility>

#include <pathlab/generators/arcs.hpp>
#include <pathlab/generators/components.hpp>
#include <pathlab/generators/disjoint_sets.hpp>
#include <pathlab/generators/node_copies.hpp>

namespace pathlab::detail {
namespace {

Components undirected_components(const Source& source) {
  const std::size_t count = node_count(source);
  DisjointSets sets(count);
  for_each_arc(source, [&](const Arc& arc) {
    if (arc.from < arc.to) sets.join(arc.from, arc.to);
  });
  Components components{.of_node = std::vector<NodeId>(count, no_node)};
  for (NodeId node = 0; node < count; ++node) {
    if (!is_open(source, node)) continue;
    NodeId& component = components.of_node[sets.find(node)];
    if (component == no_node) {
      component = static_cast<NodeId>(components.sizes.size());
      components.sizes.push_back(0);
    }
    components.of_node[node] = component;
    ++components.sizes[component];
  }
  return components;
}

// Tarjan's algorithm, on a stack of its own because a path may hold millions of nodes.
Components strong_components(const Network& network) {
  struct Visit {
    NodeId node;
    NodeId lowest;  // the earliest place in `unassigned` that the node is known to reach
    std::uint32_t next_arc = 0;
  };
  const OutArcs arcs(network);
  Components components{.of_node = std::vector<NodeId>(network.node_count, no_node)};
  std::vector<NodeId> unassigned;
  std::vector<NodeId> place(network.node_count, no_node);
  std::vector<Visit> path;
  const auto enter = [&](NodeId node) {
    place[node] = static_cast<NodeId>(unassigned.size());
    unassigned.push_back(node);
    path.push_back({node, place[node]});
  };
  const auto close_component = [&](NodeId first_place) {
    const auto component = static_cast<NodeId>(components.sizes.size());
    components.sizes.push_back(static_cast<NodeId>(unassigned.size()) - first_place);
    for (; unassigned.size() > first_place; unassigned.pop_back()) {
      components.of_node[unassigned.back()] = component;
    }
  };

  for (NodeId root = 0; root < network.node_count; ++root) {
    if (place[root] == no_node) enter(root);
    while (!path.empty()) {
      Visit& visit = path.back();
      if (visit.next_arc < arcs.degree(visit.node)) {
        const NodeId next = arcs.arc(visit.node, visit.next_arc++).to;
        if (place[next] == no_node) {
          enter(next);
        } else if (components.of_node[next] == no_node) {
          visit.lowest = std::min(visit.lowest, place[next]);
        }
        continue;
      }
      const Visit done = visit;
      path.pop_back();
      if (done.lowest == place[done.node]) {
        close_component(done.lowest);
      } else {
        path.back().lowest = std::min(path.back().lowest, done.lowest);
      }
    }
  }
  return components;
}

// A node that routes may start and end at, but not pass, lies on no cycle. Its arrival is put into
// the largest component that it has arcs both to and from.
void attach_arrivals(const Source& source, Components& components) {
  const auto& network = std::get<Network>(source.graph);
  const std::vector<NodeId> of_node = components.of_node;
  const auto first_copy = static_cast<NodeId>(original_count(source));
  std::set<std::pair<NodeId, NodeId>> departures;  // an arrival, and a component
  for (const Arc& arc : network.arcs) {
    const NodeId arrival = arc.from < first_copy ? arrival_at(source, arc.from) : arc.from;
    if (arrival != arc.from) departures.emplace(arrival, of_node[arc.to]);
  }
  for (const Arc& arc : network.arcs) {
    const NodeId component = of_node[arc.from];
    if (arc.to < first_copy || !departures.contains({arc.to, component})) continue;
    NodeId& own = components.of_node[arc.to];
    if (own == component || components.sizes[component] < components.sizes[own]) continue;
    --components.sizes[own];
    ++components.sizes[component];
    own = component;
  }
}

}  // namespace

Components components_of(const Source& source) {
  return may_have_one_way_arcs(source) ? strong_components(std::get<Network>(source.graph))
                                       : undirected_components(source);
}

Components components_of_originals(const Source& source) {
  Components components = components_of(source);
  std::vector<NodeId>& of_node = components.of_node;
  const auto first_copy = static_cast<NodeId>(original_count(source));
  if (first_copy == of_node.size()) return components;
  attach_arrivals(source, components);

  // Each original counts once in each component that it or a copy lies in.
  std::vector<NodeId> sizes = std::move(components.sizes);
  std::vector<NodeId> last_counted(sizes.size(), no_node);
  for (NodeId copy = first_copy; copy < of_node.size(); ++copy) {
    const NodeId original = original_of(source, copy);
    last_counted[of_node[original]] = original;
    if (std::exchange(last_counted[of_node[copy]], original) == original) --sizes[of_node[copy]];
  }
  for (NodeId copy = first_copy; copy < of_node.size(); ++copy) {
    NodeId& best = of_node[original_of(source, copy)];
    const NodeId other = of_node[copy];
    if (sizes[other] > sizes[best] || (sizes[other] == sizes[best] && other < best)) best = other;
  }

  // Components that are left with no original go, and the others keep their order.
  std::vector<NodeId> counts(sizes.size());
  for (NodeId node = 0; node < first_copy; ++node) ++counts[of_node[node]];
  components.sizes.clear();
  std::vector<NodeId> numbers;
  for (const NodeId count : counts) {
    numbers.push_back(static_cast<NodeId>(components.sizes.size()));
    if (count > 0) components.sizes.push_back(count);
  }
  for (NodeId node = 0; node < first_copy; ++node) of_node[node] = numbers[of_node[node]];
  for (NodeId copy = first_copy; copy < of_node.size(); ++copy)
    of_node[copy] = of_node[original_of(source, copy)];
  return components;
}

}  // namespace pathlab::detail
