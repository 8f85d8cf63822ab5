#pragma once

#include <filesystem>
#include <optional>

#include <pathlab/generators/source.hpp>

namespace pathlab::detail {

struct MatrixOptions {
  std::optional<bool> directed;  // by default, unless the matrix is symmetric
  bool weighted = true;          // false makes every weight 1
};

// A square matrix in the Matrix Market format. The entry in row i and column j is an arc from node
// i to node j, counting from 1.
Source read_matrix_market(const std::filesystem::path& file, const MatrixOptions& options = {});

}  // namespace pathlab::detail
