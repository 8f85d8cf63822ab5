#include <pathlab/experiments/instance/checked_space.hpp>
#include <pathlab/experiments/instance/space_instance.hpp>
#include <pathlab/experiments/plugin/space_searcher.hpp>
#include <pathlab/experiments/verify/status.hpp>

namespace pathlab::detail {

Attempt SpaceSearcher::attempt(Query query, Recorder* recorder) {
  const spaces::State source = instance_.state_of(query.source);
  const spaces::State target = instance_.state_of(query.target);
  solution_clock_.solutions.clear();
  const QueryClock clock;
  if (!instance_.space().may_reach(source, target)) return {.nanoseconds = clock.nanoseconds()};

  Attempt attempt;
  WaitingChecks checks(recorder == nullptr);
  solution_clock_.clock = &clock;
  set_up(source, target);
  attempt.preparing_ns = clock.nanoseconds();
  Found found{Outcome::limit};
  try {
    found = search(recorder);
  } catch (const std::length_error&) {
    attempt.limit = "max_memory";
  } catch (const std::bad_alloc&) {
    attempt.limit = free_memory_limit;
  } catch (const std::logic_error& slip) {
    throw InputError(slip.what());
  } catch (...) {
    tear_down();  // the run goes on if a heuristic in another process fails
    throw;
  }
  if (recorder != nullptr) renumber(recorder->solutions());
  attempt.bytes = tear_down();
  attempt.nanoseconds = clock.nanoseconds();
  attempt.asked = clock.asked();
  solution_clock_.clock = nullptr;
  checks.check();

  most_bytes_ = std::max(most_bytes_, *attempt.bytes);
  path_.clear();
  for (const spaces::State& state : found.path) path_.push_back(instance_.node_of(state));
  attempt.answer = {found.outcome, found.cost, path_};
  attempt.solutions = solution_clock_.solutions;
  return attempt;
}

// Converts the solutions' paths from the search's node numbers, which last only for one query, to
// the instance's.
void SpaceSearcher::renumber(std::vector<kit::Solution>& solutions) const {
  for (kit::Solution& solution : solutions) {
    for (NodeId& node : solution.path) {
      const spaces::State state = state_of(node);
      node = state.size() == 0 ? no_node : instance_.node_of(state);
    }
  }
}

}  // namespace pathlab::detail
