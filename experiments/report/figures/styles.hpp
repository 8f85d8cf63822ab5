#pragma once

#include <pathlab/experiments/report/statistics/cells.hpp>

namespace pathlab::detail {

// Each algorithm's look, the same in every figure. When there are more algorithms than colours,
// those that differ only in their weight share one.
class Styles {
 public:
  explicit Styles(const SeriesList& series);

  std::size_t colour(const Series& one) const { return look(one).colour; }
  std::size_t marker(const Series& one) const { return look(one).marker; }
  // The name of all that share this one's colour.
  const std::string& colour_name(const Series& one) const { return look(one).colour_name; }

 private:
  struct Look {
    std::size_t colour;
    std::size_t marker;
    std::string colour_name;
  };

  const Look& look(const Series& one) const { return looks_.at(one.configuration->algorithm_id); }

  std::map<std::string, Look> looks_;
};

}  // namespace pathlab::detail
