#include <algorithm>
#include <iostream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <pathlab/experiments/cli/command.hpp>
#include <pathlab/experiments/instance/queries.hpp>
#include <pathlab/experiments/instance/space_instance.hpp>
#include <pathlab/experiments/instance/voxel_queries.hpp>
#include <pathlab/experiments/rules/rule_space.hpp>
#include <pathlab/experiments/suite/suite.hpp>

namespace pathlab::detail {
namespace {

std::string accepted_values(const Option& option) {
  std::vector<std::string> values = option.choices;
  if (option.type == Option::integer || option.type == Option::number) {
    const bool capped = option.most < Option{}.most;
    values.push_back(fmt::format("{} from {}{}",
                                 option.type == Option::integer ? "whole number" : "number",
                                 option.least, capped ? fmt::format(" to {}", option.most) : ""));
  }
  if (option.type == Option::size) values.emplace_back("size such as 2GB or 512MiB");
  if (option.type == Option::flag) values.insert(values.end(), {"true", "false"});
  if (option.type == Option::text) return "text";
  if (option.type == Option::command) return "list of words";
  if (option.type == Option::settings) return "map";
  if (option.type == Option::file) return "file";
  if (option.type == Option::files) return "list of files, globs and folders";
  if (option.type == Option::heuristic) return "heuristic";
  return values.empty() ? "list or map" : fmt::format("{}", fmt::join(values, ", "));
}

// The catalogue, as text or as the Markdown of the reference page.
class Catalogue {
 public:
  Catalogue(bool markdown, std::string only) : markdown_(markdown), only_(std::move(only)) {
    if (markdown_)
      std::cout << "# Reference\n\nThis page is the output of `pathlab list --markdown`.\n";
  }

  template <class Descriptor>
  void section(const std::string& title, const std::vector<Descriptor>& descriptors) {
    if (only_.empty())
      std::cout << (markdown_ ? "\n## " + title + "\n"
                              : "\n" + title + "\n" + std::string(title.size(), '=') + "\n");
    for (const Descriptor& descriptor : descriptors) {
      names_.push_back(descriptor.name);
      if (!only_.empty() && descriptor.name != only_) continue;
      std::string more;
      if constexpr (requires { descriptor.guarantee; }) more = "Guarantee: " + descriptor.guarantee;
      if constexpr (requires { descriptor.extensions; }) {
        if (!descriptor.extensions.empty())
          more = fmt::format("Extensions: {}", fmt::join(descriptor.extensions, " "));
      }
      component(descriptor.name, descriptor.summary, more, descriptor.options);
    }
  }

  void check_name() const {
    if (!only_.empty() && std::ranges::count(names_, only_) == 0)
      throw InputError(unknown_name("component", only_, names_));
  }

 private:
  void component(const std::string& name, const std::string& summary, const std::string& more,
                 const std::vector<Option>& options) const {
    std::cout << (markdown_ ? fmt::format("\n### {}\n\n{}\n", name, summary)
                            : fmt::format("\n{}: {}\n", name, summary));
    if (!more.empty()) std::cout << (markdown_ ? "\n" : "  ") << more << '\n';
    if (markdown_ && !options.empty())
      std::cout << "\n| option | values | default | meaning |\n|---|---|---|---|\n";
    for (const Option& option : options) {
      const std::string fallback = option.required ? "required" : option.fallback;
      std::cout << (markdown_ ? fmt::format("| `{}` | {} | {} | {} |\n", option.name,
                                            accepted_values(option), fallback, option.summary)
                              : fmt::format("    {:<16} {}\n    {:<16} ({}{}{})\n", option.name,
                                            option.summary, "", accepted_values(option),
                                            option.required    ? "; "
                                            : fallback.empty() ? ""
                                                               : "; default ",
                                            fallback));
    }
  }

  bool markdown_;
  std::string only_;
  std::vector<std::string> names_;
};

struct KeyGroup {
  std::string name;
  std::string summary;
  std::vector<Option> options;
};

Result list_components(const Arguments& arguments, const Registry& registry) {
  Catalogue catalogue(arguments.has("--markdown"), arguments.text("NAME"));
  catalogue.section<KeyGroup>(
      "Suite keys",
      {{"suite", "the top level of a suite", suite_options()},
       {"graph", "every graph, beside one of generator, file, edges and space",
        shared_graph_options()},
       {"queries", "a queries map", query_options()},
       {"space-queries", "the queries map of a state space", space_query_options()},
       {"voxel-queries", "the queries map of voxels", voxel_query_options()},
       {"own-space", "an external space, or one that has C++ rules", rules_kind().options},
       {"algorithm", "every algorithm, beside its own options", shared_algorithm_options()}});
  catalogue.section("Generators", registry.generators);
  catalogue.section("Formats", registry.formats);
  catalogue.section("State spaces", registry.spaces);
  catalogue.section("Algorithms", registry.algorithms);
  catalogue.section("Heuristics", registry.heuristics);
  catalogue.check_name();
  return Result::fine;
}

}  // namespace

Command list_command() {
  return {"list",
          "Show the generators, formats, spaces, algorithms and heuristics, with their options and "
          "guarantees",
          {"pathlab list", "pathlab list astar"},
          {{"NAME", "show only this one"}, {"--markdown", "write Markdown", Flag::toggle}},
          list_components};
}

}  // namespace pathlab::detail
