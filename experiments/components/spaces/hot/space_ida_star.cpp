#include <pathlab/algorithms/spaces/deepening/ida_star.hpp>
#include <pathlab/experiments/components/spaces/spaces.hpp>

namespace pathlab::detail {
namespace {

// IDA* counts for itself at next to no cost, so the timed and the counted pass are the same code.
class DeepeningSearcher final : public SpaceSearcher {
 public:
  using SpaceSearcher::SpaceSearcher;

 private:
  void set_up(const spaces::State& source, const spaces::State& target) override {
    source_ = source;
    target_ = target;
    estimate_ = made_from().heuristic(target);
  }

  Found search(Recorder* recorder) override {
    Deepened result =
        ida_star(made_from().setting.space(), source_, target_, estimate_, made_from().options);
    bytes_ = result.bytes;
    for (const Iteration& iteration : result.iterations) {
      if (recorder != nullptr)
        recorder->iterated(iteration.threshold, iteration.expanded, iteration.generated);
    }
    return {result.outcome, result.cost, std::move(result.path)};
  }

  std::size_t tear_down() override {
    estimate_ = nullptr;
    return std::exchange(bytes_, 0);
  }

  spaces::State source_;
  spaces::State target_;
  spaces::Estimate estimate_;
  std::size_t bytes_ = 0;
};

}  // namespace

std::unique_ptr<Searcher> ida_star_on_space(const SpaceSearch& from) {
  return std::make_unique<DeepeningSearcher>(from);
}

}  // namespace pathlab::detail
