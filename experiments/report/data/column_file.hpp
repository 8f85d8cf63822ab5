#pragma once

#include <cstdint>
#include <fstream>
#include <vector>

namespace pathlab::detail {

// Numbers in a nameless temporary file. All are appended before any is read.
class ColumnFile {
 public:
  ColumnFile();

  void append(double value);
  void read(std::uint64_t first, std::vector<double>& values) const;

 private:
  mutable std::fstream file_;
};

// A stretch of such a file, read a page at a time. It is quick when indices rise.
class Column {
 public:
  Column(const ColumnFile& file, std::uint64_t first, std::size_t size)
      : file_(&file), first_(first), size_(size) {}
  // The same value throughout.
  Column(double value, std::size_t size) : size_(size), page_(size, value) {}

  std::size_t size() const { return size_; }
  double operator[](std::size_t index) const {
    if (index < page_start_ || index >= page_start_ + page_.size()) turn_to(index);
    return page_[index - page_start_];
  }

 private:
  void turn_to(std::size_t index) const;

  const ColumnFile* file_ = nullptr;
  std::uint64_t first_ = 0;
  std::size_t size_;
  mutable std::size_t page_start_ = 0;
  mutable std::vector<double> page_;
};

}  // namespace pathlab::detail
