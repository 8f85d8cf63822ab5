#include <cmath>
#include <cstdlib>
#include <numeric>

#include <fmt/format.h>

#include <pathlab/experiments/verify/plain_segments.hpp>

namespace pathlab::detail {

bool PlainSegments::squeezes(MapCorner corner, MapCorner one, MapCorner other) const {
  if (map_.squeeze) return false;
  const auto [x, y] = corner;
  const auto south_east = [](MapCorner way) { return way.x >= 0 && way.y >= 0; };
  const auto north_east = [](MapCorner way) { return way.x >= 0 && way.y <= 0; };
  if (!is_open(x, y - 1) && !is_open(x - 1, y)) return south_east(one) != south_east(other);
  if (!is_open(x, y) && !is_open(x - 1, y - 1)) return north_east(one) != north_east(other);
  return false;
}

bool PlainSegments::is_clear(MapCorner from, MapCorner to) const {
  const MapCorner way = to - from;
  const std::int64_t wide = std::abs(way.x);
  const std::int64_t high = std::abs(way.y);
  // So many columns and rows from the start, toward the end. Number -1 is behind the start.
  const auto is_open_at = [&](std::int64_t column, std::int64_t row) {
    return is_open(way.x >= 0 ? from.x + column : from.x - 1 - column,
                   way.y >= 0 ? from.y + row : from.y - 1 - row);
  };
  // Along the edges of cells, one side must be open.
  for (std::int64_t row = 0; wide == 0 && row < high; ++row) {
    if (!is_open_at(-1, row) && !is_open_at(0, row)) return false;
  }
  for (std::int64_t column = 0; column < wide; ++column) {
    if (high == 0 && !is_open_at(column, -1) && !is_open_at(column, 0)) return false;
    for (std::int64_t row = column * high / wide; row * wide < (column + 1) * high; ++row) {
      if (!is_open_at(column, row)) return false;
    }
  }
  const std::int64_t pieces = std::gcd(wide, high);
  for (std::int64_t piece = 1; piece < pieces; ++piece) {
    const MapCorner passed{from.x + way.x / pieces * piece, from.y + way.y / pieces * piece};
    if (squeezes(passed, from - to, way)) return false;
  }
  return true;
}

std::string PlainSegments::fault_of(std::span<const MapCorner> path) const {
  const auto name = [](MapCorner corner) { return fmt::format("{},{}", corner.x, corner.y); };
  for (std::size_t index = 1; index < path.size(); ++index) {
    const MapCorner from = path[index - 1];
    const MapCorner to = path[index];
    if (from == to) return fmt::format("its path has {} twice in a row", name(to));
    if (!is_clear(from, to))
      return fmt::format("its segment from {} to {} is blocked", name(from), name(to));
    const bool leaves_well =
        index == 1 ? may_end(from, to - from) : !squeezes(from, path[index - 2] - from, to - from);
    if (!leaves_well || (index + 1 == path.size() && !may_end(to, from - to))) {
      return fmt::format("its path squeezes between two blocked cells that touch at {}",
                         name(leaves_well ? to : from));
    }
  }
  return "";
}

long double plain_length(std::span<const MapCorner> path) {
  long double length = 0;
  for (std::size_t index = 1; index < path.size(); ++index) {
    const auto [x, y] = path[index] - path[index - 1];
    length += std::sqrt(static_cast<long double>(x * x + y * y));
  }
  return length;
}

}  // namespace pathlab::detail
