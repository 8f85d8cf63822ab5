#pragma once

#include <cstdint>

#include <pathlab/generators/source.hpp>

namespace pathlab::detail {

enum class Joining {
  degree,   // within the radius that gives this mean degree
  radius,   // within this share of the side
  nearest,  // each point to this many nearest
};

struct GeometricRecipe {
  std::size_t nodes = 10'000;
  int dimensions = 2;  // or 3
  Joining joining = Joining::degree;
  double amount = 10;
  std::uint64_t seed = 1;
};

// The side of the square or cube: about 100,000 times the spacing of the points.
double geometric_side(std::size_t nodes, int dimensions);

// Uniform random points. An edge costs its length, rounded up.
Source generate_geometric(const GeometricRecipe& recipe);

}  // namespace pathlab::detail
