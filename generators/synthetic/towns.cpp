#include <cmath>
#include <numbers>

#include <pathlab/generators/synthetic/point_index.hpp>
#include <pathlab/generators/synthetic/towns.hpp>

namespace pathlab::detail {
namespace {

constexpr double square_metres_per_node = 55'000;
// Sizes count junctions.
constexpr double smallest_town = 30;
constexpr double largest_town = 30'000;
constexpr double largest_quarter = 250;
constexpr std::size_t towns_per_city = 20;
constexpr int placing_tries = 100;

// Largest first, so that cities find room.
std::vector<double> town_sizes(double nodes, Random& random) {
  const double most = std::clamp(nodes / 4, smallest_town, largest_town);
  std::vector<double> sizes;
  double left = nodes;
  while (left >= 1) {
    sizes.push_back(std::min(left, smallest_town / random.between(smallest_town / most, 1)));
    left -= sizes.back();
  }
  std::ranges::sort(sizes, std::greater<>());
  return sizes;
}

// The first quarter lies anywhere, and each further one beside an earlier one.
void grow_town(double size, Towns& towns, Land& land, Random& random) {
  const double quarters = std::ceil(size / largest_quarter);
  const double radius = block_length * std::sqrt(size / quarters / std::numbers::pi);
  const std::size_t first = towns.centres.size();
  const auto propose = [&]() -> Point {
    if (towns.centres.size() == first) {
      return {random.between(radius, land.side() - radius),
              random.between(radius, land.side() - radius)};
    }
    const Point beside = towns.centres[first + random.below(towns.centres.size() - first)];
    const Point way = random_direction(random);
    return {beside.x + 1.6 * radius * way.x, beside.y + 1.6 * radius * way.y};
  };
  for (int quarter = 0; quarter < quarters; ++quarter) {
    for (int attempt = 0; attempt < placing_tries; ++attempt) {
      const Point centre = propose();
      if (!land.is_free(centre)) continue;
      towns.centres.push_back({std::floor(centre.x), std::floor(centre.y)});
      towns.radii.push_back(radius);
      land.take(centre, 1.15 * radius);
      break;
    }
  }
}

}  // namespace

Land::Land(std::size_t nodes)
    : plots_across_(static_cast<std::size_t>(
          3 + std::sqrt(static_cast<double>(nodes) * square_metres_per_node) / plot_side)),
      taken_(plots_across_ * plots_across_) {}

void Land::take(Point centre, double radius) {
  const int reach = static_cast<int>(radius / plot_side);
  for (int down = -reach; down <= reach; ++down) {
    for (int right = -reach; right <= reach; ++right) {
      const Point point{centre.x + right * plot_side, centre.y + down * plot_side};
      if (contains(point) && squared_distance(point, centre) <= radius * radius) {
        taken_[plot_of(point)] = true;
      }
    }
  }
}

std::vector<Point> Land::scatter(std::size_t count, Random& random) const {
  std::vector<std::uint32_t> free_plots;
  for (std::uint32_t plot = 0; plot < taken_.size(); ++plot) {
    if (!taken_[plot]) free_plots.push_back(plot);
  }
  const auto within = [&](std::size_t plot) {
    return std::floor((static_cast<double>(plot) + random.between(0.1, 0.9)) * plot_side);
  };
  std::vector<Point> points;
  random.choose(count, free_plots.size(), [&](std::size_t index) {
    const std::size_t plot = free_plots[index];
    points.push_back({within(plot % plots_across_), within(plot / plots_across_)});
  });
  return points;
}

// By rejection, because sine and cosine differ between maths libraries.
Point random_direction(Random& random) {
  while (true) {
    const Point step{random.between(-1, 1), random.between(-1, 1)};
    const double length = std::sqrt(squared_distance(step, {}));
    if (length > 0.1 && length <= 1) return {step.x / length, step.y / length};
  }
}

Towns found_towns(std::size_t nodes, Land& land, Random& random) {
  const std::vector<double> sizes = town_sizes(static_cast<double>(nodes), random);
  const std::size_t cities = std::min(sizes.size() / 3, 2 + sizes.size() / towns_per_city);
  Towns towns;
  for (const double size : sizes) {
    const std::size_t first = towns.centres.size();
    grow_town(size, towns, land, random);
    if (towns.cities.size() < cities && towns.centres.size() > first) {
      towns.cities.push_back(towns.centres[first]);
    }
  }
  // Later steps go through the quarters in order, and so stay in one region at a time.
  const std::vector<NodeId> numbers = sort_spatially(towns.centres);
  const std::vector<double> radii = towns.radii;
  for (std::size_t old = 0; old < radii.size(); ++old) towns.radii[numbers[old]] = radii[old];
  return towns;
}

}  // namespace pathlab::detail
