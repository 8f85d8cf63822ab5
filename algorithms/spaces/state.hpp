#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <numeric>
#include <stdexcept>
#include <string>

namespace pathlab::spaces {

// A short row of small numbers, such as the tiles of a board.
class State {
 public:
  static constexpr std::size_t capacity = 120;

  State() = default;
  // All zeros.
  explicit State(std::size_t size) : size_(size) {
    if (size > capacity) throw std::invalid_argument("a state holds at most 120 numbers");
  }
  State(std::initializer_list<std::uint8_t> numbers) : State(numbers.size()) {
    std::ranges::copy(numbers, begin());
  }
  // 0 1 2 ...
  static State in_order(std::size_t size) {
    State state(size);
    std::iota(state.begin(), state.end(), std::uint8_t{0});
    return state;
  }

  std::size_t size() const { return size_; }
  std::uint8_t& operator[](std::size_t index) { return numbers_[index]; }
  std::uint8_t operator[](std::size_t index) const { return numbers_[index]; }
  // Zeros follow the last number, up to the capacity.
  std::uint8_t* begin() { return numbers_.data(); }
  std::uint8_t* end() { return begin() + size_; }
  const std::uint8_t* begin() const { return numbers_.data(); }
  const std::uint8_t* end() const { return begin() + size_; }

  // Where a number stands.
  std::size_t find(std::uint8_t number) const {
    return static_cast<std::size_t>(std::find(begin(), end(), number) - begin());
  }
  // Of a permutation: where each number stands.
  State inverse() const {
    State places(size_);
    for (std::size_t place = 0; place < size_; ++place)
      places[numbers_[place]] = static_cast<std::uint8_t>(place);
    return places;
  }

  std::string text() const {
    std::string words;
    for (const int number : *this)
      words.append(words.empty() ? "" : " ").append(std::to_string(number));
    return words;
  }

  bool operator==(const State& other) const { return std::ranges::equal(*this, other); }

 private:
  std::array<std::uint8_t, capacity> numbers_{};
  std::size_t size_ = 0;
};

}  // namespace pathlab::spaces
