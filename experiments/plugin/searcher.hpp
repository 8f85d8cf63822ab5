#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <pathlab/algorithms/search/recorder.hpp>

namespace pathlab {
namespace detail {

struct AskingTally;

// When an anytime search had one of its solutions.
struct TimedSolution {
  Cost cost;
  Fraction bound;
  std::int64_t nanoseconds;  // from the start of the query
};

// What a solver in another process says of itself, since no observer can follow it.
struct Testimony {
  std::optional<double> cost;  // in the user's units
  std::string fault;           // why what it gave cannot even be read as a path
  std::optional<std::int64_t> expanded, generated;
  std::map<std::string, double, std::less<>> counters;
  bool by_own_clock = false;
};

// What one try at a query gave. None of it has been checked, and it lasts until the next try.
struct Attempt {
  Answer answer;  // with a testimony, its cost is not known
  std::int64_t nanoseconds = 0;
  std::int64_t preparing_ns = 0;             // of a counted pass: the part before the search itself
  std::string limit;                         // as in RunRow, if memory ended it
  std::optional<std::size_t> bytes;          // what the query took, if that was measured
  std::span<const TimedSolution> solutions;  // of a timed pass
  const Testimony* testimony = nullptr;
  std::shared_ptr<const AskingTally> asked;  // null without a heuristic in another process
  std::optional<std::int64_t> space_ns;      // the part spent in a state space's own process
};

}  // namespace detail

// A search with its types hidden: one virtual call for each query, and none inside it. There are
// four kinds: GraphSearcher, SpaceSearcher, LazySearcher and OutsideSolver.
class Searcher {
 public:
  virtual ~Searcher() = default;

  // The pass is counted by the recorder, or without one is timed.
  virtual detail::Attempt attempt(Query query, Recorder* recorder) = 0;
  virtual std::optional<std::size_t> workspace_bytes() const = 0;
  virtual RecordSizes record_sizes() const { return {}; }

  // For a search whose memory grows with the query.
  virtual void limit_memory(std::size_t /*bytes*/) {}
  // The time from its start until it could take a query.
  virtual std::int64_t startup_ns() const { return 0; }
  // Whether it pays that again for each pass through the queries that it was told to expect.
  virtual bool restarts_for_each_pass() const { return false; }
  // These queries come next, in this order, and perhaps several times over.
  virtual void expect(const std::vector<Query>& /*queries*/) {}
  // Why an answer that was given has turned out to be invalid; empty if it has not.
  virtual std::string late_fault(Query /*query*/) { return {}; }
};

}  // namespace pathlab
