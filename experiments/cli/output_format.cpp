#include <algorithm>

#include <pathlab/experiments/cli/output_format.hpp>
#include <pathlab/experiments/suite/validate.hpp>

namespace pathlab::detail {

OutputFormat output_format(const Arguments& arguments, const std::vector<std::string>& of_data) {
  const std::string name = arguments.text("--format", "text");
  if (name == "text") return {name, as_text};
  if (name == "markdown") return {name, as_markdown};
  if (name == "latex") return {name, as_latex};
  if (std::ranges::count(of_data, name) != 0) return {name};
  std::vector<std::string> known{"text", "markdown", "latex"};
  known.insert(known.end(), of_data.begin(), of_data.end());
  throw InputError(unknown_name("format", name, known));
}

}  // namespace pathlab::detail
