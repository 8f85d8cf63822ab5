#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <pathlab/algorithms/graph/types.hpp>

namespace pathlab::detail {

// A goal test stands among the states as its name after this mark.
inline constexpr std::string_view test_mark{"\0goal test\0", 11};
inline bool is_test(std::string_view goal) { return goal.starts_with(test_mark); }
inline std::string name_of_test(const std::string& goal) { return goal.substr(test_mark.size()); }

// Numbers texts from 0, in the order in which they come.
class TextTable {
 public:
  TextTable() = default;
  TextTable(TextTable&&) = default;
  TextTable& operator=(TextTable&&) = default;

  // Above every number that has been given out.
  std::size_t size() const { return texts_.size(); }
  std::size_t bytes() const { return bytes_ + allocated_bytes(texts_, unused_); }
  bool has(NodeId node) const { return node < size() && texts_[node] != nullptr; }
  // Valid until the text is forgotten.
  const std::string& operator[](NodeId node) const { return *texts_[node]; }

  NodeId find(const std::string& text) const {
    const auto found = numbers_.find(text);
    return found == numbers_.end() ? no_node : found->second;
  }

  // Adds the text if it is new.
  NodeId number(const std::string& text) {
    const auto [place, is_new] = numbers_.try_emplace(text, static_cast<NodeId>(size()));
    if (!is_new) return place->second;
    if (unused_.empty()) {
      texts_.emplace_back();
    } else {
      place->second = unused_.back();
      unused_.pop_back();
    }
    texts_[place->second] = &place->first;
    bytes_ += bytes_of(text);
    return place->second;
  }

  // The other numbers go to texts that come later.
  void keep_only(const std::vector<bool>& is_kept) {
    for (NodeId node = 0; node < size(); ++node) {
      if (is_kept[node] || !has(node)) continue;
      bytes_ -= bytes_of(*texts_[node]);
      numbers_.erase(numbers_.find(*texts_[node]));
      texts_[node] = nullptr;
      unused_.push_back(node);
    }
  }

 private:
  // An entry of the map and its bucket, and a block of its own for a text that is not short.
  static std::size_t bytes_of(const std::string& text) {
    return 76 + (text.size() < 16 ? 0 : (text.size() + 24) / 16 * 16);
  }

  std::unordered_map<std::string, NodeId> numbers_;
  std::vector<const std::string*> texts_;
  std::vector<NodeId> unused_;
  std::size_t bytes_ = 0;
};

}  // namespace pathlab::detail
