#include <pathlab/generators/synthetic/martelli.hpp>

namespace pathlab::detail {

Source generate_martelli(int n) {
  const auto two_to = [](NodeId exponent) { return Cost{1} << exponent; };
  const auto last = static_cast<NodeId>(n);
  Network network{.node_count = last + 1, .directed = true, .first_number = 0};
  std::vector<Cost> estimates{0, 0};
  network.arcs.push_back({1, 0, two_to(last - 1) + last - 2});
  for (NodeId from = 2; from <= last; ++from) {
    estimates.push_back(two_to(from - 1) + 2 * from - 3);
    for (NodeId to = 1; to < from; ++to) {
      network.arcs.push_back({from, to, two_to(from - 2) + from - two_to(to - 1) - to});
    }
  }
  return {.graph = std::move(network), .queries = {{{last, 0}}}, .estimates = std::move(estimates)};
}

}  // namespace pathlab::detail
