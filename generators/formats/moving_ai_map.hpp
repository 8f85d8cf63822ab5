#pragma once

#include <array>
#include <filesystem>
#include <optional>

#include <pathlab/generators/maps/map_builder.hpp>

namespace pathlab::detail {

// What each letter of a .map file or a painted grid stands for.
class MapLetters {
 public:
  // The legend adds to the usual letters, or changes them.
  explicit MapLetters(const Legend& legend);

  // Adds a cell for each letter. `where` is the place of the first, if that has a column.
  void add_row(std::string_view row, Location where, MapBuilder& builder) const;

 private:
  std::array<std::optional<Ground>, 256> grounds_;
};

// A .map file of the Moving AI Lab's benchmarks.
Source read_map(const std::filesystem::path& path, const GridRules& rules = {},
                const Legend& legend = {});

}  // namespace pathlab::detail
