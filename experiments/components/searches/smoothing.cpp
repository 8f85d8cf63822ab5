#include <functional>
#include <memory>
#include <utility>

#include <pathlab/algorithms/any_angle/taut_path.hpp>
#include <pathlab/experiments/components/searches/any_angle.hpp>
#include <pathlab/experiments/components/searches/search_options.hpp>
#include <pathlab/experiments/plugin/needs.hpp>
#include <pathlab/experiments/plugin/query_clock.hpp>
#include <pathlab/experiments/plugin/searcher.hpp>

namespace pathlab::detail {
namespace {

// Pulls another search's path taut, and adds that to the query's time.
class SmoothingSearcher final : public Searcher {
 public:
  SmoothingSearcher(std::unique_ptr<Searcher> search, const CornerMap& map)
      : search_(std::move(search)), map_(map), taut_(map) {}

  Attempt attempt(Query query, Recorder* recorder) override {
    Attempt tried = search_->attempt(query, recorder);
    if (tried.answer.outcome != Outcome::found) return tried;
    const QueryClock clock;
    tried.answer.path = taut_.pull(tried.answer.path);
    tried.answer.cost = map_.cost_of(tried.answer.path);
    tried.nanoseconds += clock.nanoseconds();
    return tried;
  }

  std::optional<std::size_t> workspace_bytes() const override {
    const std::optional<std::size_t> bytes = search_->workspace_bytes();
    return bytes ? std::optional(*bytes + taut_.bytes()) : std::nullopt;
  }
  RecordSizes record_sizes() const override { return search_->record_sizes(); }
  void limit_memory(std::size_t bytes) override { search_->limit_memory(bytes); }

 private:
  std::unique_ptr<Searcher> search_;
  const CornerMap& map_;
  TautPath taut_;
};

using MakeSearcher = decltype(AlgorithmPlan::make);

MakeSearcher smoothed(const MakeSearcher& make, const CornerMap& map) {
  return [make, &map](const AnyHeuristic& heuristic) {
    return std::make_unique<SmoothingSearcher>(make(heuristic), map);
  };
}

}  // namespace

void offer_smoothing(AlgorithmDescriptor& algorithm) {
  const bool is_taut = algorithm.needs == Need::any_angle && algorithm.guarantee == "optimal";
  if (is_taut || algorithm.needs == Need::grid || algorithm.anytime) return;
  algorithm.options.push_back(
      {"smooth", Option::flag, "with 'moves: any', pull the path taut around the obstacles"});
  algorithm.plan = [plain = algorithm.plan](const Instance& instance, Options& options,
                                            Guarantee guarantee) {
    if (!option_is(options, "smooth", "true")) return plain(instance, options, guarantee);
    require(Need::any_angle, instance, options, "smooth");
    const CornerMap& map = *instance.corners();
    AlgorithmPlan plan = plain(instance, options, guarantee);
    if (plan.make) plan.make = smoothed(plan.make, map);
    if (!plan.preprocess) return plan;
    plan.preprocess = [preprocess = plan.preprocess, &map](const kit::Resources& resources) {
      kit::Preprocessed index = preprocess(resources);
      index.make = smoothed(index.make, map);
      return index;
    };
    return plan;
  };
}

}  // namespace pathlab::detail
