#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include <pathlab/generators/formats/weighted_arcs.hpp>
#include <pathlab/generators/limits.hpp>

namespace pathlab::detail {
namespace {

constexpr int most_decimals = 15;
// Leaves room for a heuristic's weight of about a thousand.
constexpr double roomy_cost = cost_limit >> 10;

}  // namespace

void WeightedArcs::add(NodeId from, NodeId to, Decimal weight) {
  if (arcs_.size() == arc_limit) throw InputError(origin_, past_limit(arc_limit, "arcs"));
  arcs_.push_back({from, to, weight.digits});
  exponents_.push_back(static_cast<std::int16_t>(weight.exponent));
  decimals_ = std::max(decimals_, -weight.exponent);
  shortened_ |= weight.shortened;
}

// A path leaves each node at most once.
double WeightedArcs::dearest_path_bound(const Network& network) const {
  std::vector<double> dearest(network.node_count);
  for (std::size_t index = 0; index < arcs_.size(); ++index) {
    const double value = weight(index).value();
    const Arc& arc = arcs_[index];
    dearest[arc.from] = std::max(dearest[arc.from], value);
    if (!network.directed) dearest[arc.to] = std::max(dearest[arc.to], value);
  }
  return std::accumulate(dearest.begin(), dearest.end(), 0.0);
}

// All or none: among weights that need rounding anyway, a long run of zeros is chance.
void WeightedArcs::read_as_meant(Source& source, int affordable_decimals) {
  int decimals = 0;
  for (std::size_t index = 0; index < arcs_.size(); ++index) {
    decimals = std::max(decimals, -weight(index).meant().exponent);
    if (decimals > affordable_decimals) return;
  }
  std::string example;
  double largest = 0;
  for (std::size_t index = 0; index < arcs_.size(); ++index) {
    const Decimal typed = weight(index);
    const Decimal meant = typed.meant();
    if (meant.digits == typed.digits) continue;
    if (example.empty()) example = typed.text() + " as " + meant.text();
    largest = std::max(largest, meant.value());
    arcs_[index].cost = meant.digits;
    exponents_[index] = static_cast<std::int16_t>(meant.exponent);
  }
  if (example.empty()) return;
  decimals_ = decimals;
  shortened_ = false;
  // meant() rounds to 13 digits.
  const int kept_decimals = std::min(18, 12 - static_cast<int>(std::floor(std::log10(largest))));
  std::get<Network>(source.graph).rounded_unit = *Decimal{1, kept_decimals}.times(1);
  source.notes.push_back("read weights without a script's error in the last digits, such as " +
                         example);
}

void WeightedArcs::move_into(Source& source) {
  auto& network = std::get<Network>(source.graph);
  if (!network.directed && 2 * size() > arc_limit) {
    throw InputError(origin_, past_limit(arc_limit, "arcs"));
  }
  const double bound = dearest_path_bound(network);
  // The margin covers the rounding of this sum and of the weights.
  if (bound * (1 + 1e-7) >= static_cast<double>(cost_limit)) {
    throw InputError(origin_, fmt::format("these weights could overflow: a path might cost {:.3g}, "
                                          "and the limit is {:.3g}; use a larger unit",
                                          bound, static_cast<double>(cost_limit)));
  }
  int affordable = most_decimals;
  while (affordable > 0 && bound * Decimal{1, affordable}.value() > roomy_cost) --affordable;
  if (decimals_ > affordable) read_as_meant(source, affordable);
  const int decimals = std::min(decimals_, affordable);
  network.unit = *Decimal{1, decimals}.times(1);
  if (decimals < decimals_ && bound * static_cast<double>(network.unit) < 1e6) {
    throw InputError(origin_, fmt::format("these weights are too small to keep in {} decimals; "
                                          "use a smaller unit",
                                          most_decimals));
  }

  std::size_t rounded = 0;
  std::size_t vanished = 0;
  for (std::size_t index = 0; index < arcs_.size(); ++index) {
    const Decimal typed = weight(index);
    arcs_[index].cost = (*typed.times(2 * network.unit) + 1) / 2;
    rounded += typed.exponent < -decimals ? 1 : 0;
    vanished += typed.digits != 0 && arcs_[index].cost == 0 ? 1 : 0;
  }
  if (rounded > 0 || shortened_) {
    network.rounded_unit = *Decimal{1, affordable}.times(1);
    source.notes.push_back(fmt::format(
        "rounded weights to {} so that costs add exactly; each arc is off by at most {}{}",
        counted(decimals, "decimal"), Decimal{5, -decimals - 1}.text(),
        vanished > 0 ? fmt::format(", and {} became 0", counted(vanished, "weight")) : ""));
  }
  network.arcs = std::move(arcs_);
}

}  // namespace pathlab::detail
