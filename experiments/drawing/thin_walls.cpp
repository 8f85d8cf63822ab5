#include <algorithm>
#include <cmath>

#include <pathlab/experiments/drawing/thin_walls.hpp>

namespace pathlab::detail {
namespace {

// The first cell of each pixel along one axis, and then the number of cells.
std::vector<std::size_t> first_cells(std::size_t cells, double scale, std::size_t pixels) {
  std::vector<std::size_t> firsts(pixels + 1, cells);
  for (std::size_t cell = cells; cell-- > 0;)
    firsts[std::min<std::size_t>(std::lround(static_cast<double>(cell) * scale), pixels - 1)] =
        cell;
  return firsts;
}

}  // namespace

std::vector<std::size_t> thin_walls(const GridMap& map, double scale, const Picture& picture) {
  const std::vector<std::size_t> lefts = first_cells(map.width, scale, picture.width);
  const std::vector<std::size_t> tops = first_cells(map.height, scale, picture.height);
  std::vector<std::size_t> walls;
  std::size_t coloured = 0;
  for (std::size_t pixel = 0; pixel < picture.pixels.size(); ++pixel) {
    if (picture.pixels[pixel] == Picture::blank) continue;
    ++coloured;
    const std::size_t column = pixel % picture.width;
    const std::size_t row = pixel / picture.width;
    std::vector<bool> in_column(lefts[column + 1] - lefts[column]);
    std::vector<bool> in_row(tops[row + 1] - tops[row]);
    for (std::size_t y = 0; y < in_row.size(); ++y) {
      for (std::size_t x = 0; x < in_column.size(); ++x) {
        if (map.cells[(tops[row] + y) * map.width + lefts[column] + x] != Cell::blocked) continue;
        in_column[x] = true;
        in_row[y] = true;
      }
    }
    const auto in_all = [](const std::vector<bool>& lines) {
      return !lines.empty() && std::find(lines.begin(), lines.end(), false) == lines.end();
    };
    if (in_all(in_column) || in_all(in_row)) walls.push_back(pixel);
  }
  if (2 * walls.size() > coloured) walls.clear();
  return walls;
}

}  // namespace pathlab::detail
