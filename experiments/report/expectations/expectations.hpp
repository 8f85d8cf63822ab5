#pragma once

#include <pathlab/experiments/report/statistics/cells.hpp>
#include <pathlab/experiments/report/tables/table.hpp>

// This folder judges a suite's `expect`. Each entry is parsed before any search, into a function
// that is called once all rows are there. An entry claims a status (expectations.cpp), a relation
// between numbers (claims.cpp, relation.cpp), or agreement with a paper (published.cpp).
namespace pathlab::detail {

struct Judgement {
  bool holds = false;
  std::string found;           // the evidence, or the first counterexample
  std::optional<Table> table;  // for published values
};

// One entry of `expect`, checked against the suite and ready to be judged.
struct Expectation {
  std::string claim;
  std::function<Judgement(const Results&)> judge;
};

std::vector<Expectation> parse_expectations(const Value* section, const SeriesList& series);

// The kinds of expectation, and what they share.
Expectation parse_published(const Value& entry, const SeriesList& series);
Expectation parse_status_claim(const Value& entry, const SeriesList& series);
Expectation parse_number_claim(const Value& entry, const SeriesList& series);

struct Tolerance {
  double amount = 0;
  bool percent = false;

  // Reads "0.5%" or "2"; null allows no difference.
  static Tolerance parse(const Value* value);
  bool allows(double found, double expected) const;
  std::string text() const;
};

// Leaving out the rows that hit a limit or ended in a fault could make a false claim pass, and so
// could leaving the unproven ones out of a claim about the optimum. So unless the selection says
// which statuses it means, this names such a row. Empty if there is none.
std::string unfinished_rows(const Results& results, const std::vector<const Series*>& series,
                            const Sampling& sampling);

}  // namespace pathlab::detail
