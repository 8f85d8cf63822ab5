#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <pathlab/generators/input_error.hpp>
#include <pathlab/generators/source.hpp>

// The formats in this folder give nodes and edges attributes by name. Each reader knows only its
// syntax, and hands what it finds to an AttributedGraph or to AttributedEdges, which decide what
// the attributes mean. So one graph gives the same costs in all of them.
namespace pathlab::detail {

// What the suite says about such a file. Whatever is absent follows the file.
struct AttributeOptions {
  std::optional<std::string> weight;  // an edge attribute, or "none" for weights of 1
  std::optional<bool> directed;
  std::optional<Geometry> geometry;
};

struct Attribute {
  std::string name;
  std::string text;
};

// A list, such as a position, is its name repeated.
using Attributes = std::vector<Attribute>;

// The first of `names` that there is, as spelled or else in other letter case. Null for none.
const Attribute* find_attribute(const Attributes& attributes,
                                const std::vector<std::string_view>& names);

// Makes the error for a position in a file. Only its reader knows what positions count: lines,
// bytes or list items.
using ErrorAt = std::function<InputError(std::size_t position, const std::string& message)>;
ErrorAt errors_by_line(const std::string& file);

struct FilePlace {
  [[noreturn]] void fail(const std::string& message) const { throw error_at(position, message); }

  const ErrorAt& error_at;
  std::size_t position;
};

}  // namespace pathlab::detail
