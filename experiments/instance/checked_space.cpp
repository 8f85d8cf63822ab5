#include <algorithm>
#include <array>

#include <fmt/format.h>

#include <pathlab/experiments/instance/checked_space.hpp>
#include <pathlab/experiments/verify/plain_moves.hpp>
#include <pathlab/generators/puzzles/puzzles.hpp>

namespace pathlab::detail {
namespace {

void check_state_of_space(const spaces::State& state, const spaces::Shape& shape) {
  const std::string fault = state_fault({state.begin(), state.end()}, shape);
  if (fault.empty()) return;
  throw InputError(
      fmt::format("this space makes '{}', which does not fit its shape: {}", state.text(), fault));
}

void check_moves_of_space(const spaces::Space& space, const spaces::State& state) {
  const spaces::Shape shape = space.shape();
  std::vector<spaces::Move> moves;
  space.add_moves(state, moves);
  std::vector<spaces::Move> back;
  for (const spaces::Move& move : moves) {
    check_state_of_space(move.next, shape);
    back.clear();
    space.add_moves(move.next, back);
    const auto undoes = [&](const auto& other) {
      return other.next == state && other.cost == move.cost;
    };
    const bool in_range = move.cost >= shape.cheapest && move.cost <= shape.dearest;
    if (in_range && std::ranges::any_of(back, undoes)) continue;
    throw InputError(fmt::format(
        "this space's move from '{}' to '{}' {}", state.text(), move.next.text(),
        in_range
            ? "has no opposite move of the same cost; a space with one-way moves is a spaces::Rules"
            : "costs less than its shape's cheapest, or more than its dearest"));
  }
}

class CheckedSpace final : public spaces::Space {
 public:
  explicit CheckedSpace(std::shared_ptr<const Space> space) : space_(std::move(space)) {}

  void add_moves(const spaces::State& state, std::vector<spaces::Move>& moves) const override {
    if (WaitingChecks::current != nullptr) {
      WaitingChecks::current->add(*space_, state);
    } else {
      check_moves_of_space(*space_, state);
    }
    space_->add_moves(state, moves);
  }

  spaces::Shape shape() const override { return space_->shape(); }
  spaces::State goal() const override { return space_->goal(); }
  bool may_reach(const spaces::State& from, const spaces::State& to) const override {
    return space_->may_reach(from, to);
  }
  std::string move_name(const spaces::State& from, const spaces::State& to) const override {
    return space_->move_name(from, to);
  }

 private:
  std::shared_ptr<const Space> space_;
};

}  // namespace

std::shared_ptr<const spaces::Space> checked_space(std::shared_ptr<const spaces::Space> space) {
  const spaces::Shape shape = space ? space->shape() : spaces::Shape{};
  if (shape.length < 1 || shape.length > spaces::State::capacity || shape.values < 2 ||
      shape.values > 256 || shape.cheapest < 1 || shape.dearest < shape.cheapest ||
      shape.dearest > 1'000'000 ||
      (shape.permutation && std::cmp_not_equal(shape.values, shape.length))) {
    throw InputError(
        "this space is malformed: its shape needs a length from 1 to 120, values from 2 to 256 (as "
        "many as the length, for a permutation), and costs from 1 to 1000000");
  }
  if (!plain_rules(*space).name.empty()) return space;
  // A short walk finds most mistakes before the run.
  spaces::State state = space->goal();
  check_state_of_space(state, shape);
  for (std::uint64_t step = 0; step < 2000 / shape.length; ++step) {
    check_moves_of_space(*space, state);
    state = walked_pairs(*space, state, 1, 1, step).front().source;
  }
  return std::make_shared<CheckedSpace>(std::move(space));
}

void WaitingChecks::add(const spaces::Space& unchecked, const spaces::State& state) {
  if (is_timed_) return;
  if (!states_) {
    space_ = &unchecked;
    states_.emplace(packing_.emplace(unchecked.shape()).words());
  }
  std::array<Packing::Word, spaces::State::capacity / 8> packed{};
  packing_->pack(state, packed.data());
  states_->number(packed.data(), states_->hash(packed.data()));
  constexpr std::size_t most_bytes = 128'000'000;
  if (states_->bytes() > most_bytes) check();
}

void WaitingChecks::check() {
  if (!states_) return;
  spaces::State state(space_->shape().length);
  for (NodeId node = 0; node < states_->size(); ++node) {
    packing_->unpack((*states_)[node], state);
    check_moves_of_space(*space_, state);
  }
  states_.reset();
}

}  // namespace pathlab::detail
