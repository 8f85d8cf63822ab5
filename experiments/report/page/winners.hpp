#pragma once

#include <pathlab/experiments/report/data/results.hpp>

namespace pathlab::detail {

// Who won on what, on one family of graphs.
struct Winners {
  struct Line {
    std::string on;      // "fastest"
    std::string who;     // empty if nobody won
    std::string remark;  // by how much, or why nobody did
  };

  std::string family;
  std::vector<Line> lines;
};

// By the rules that make a table's number bold. Families with one algorithm have none.
std::vector<Winners> find_winners(const Results& results);

}  // namespace pathlab::detail
