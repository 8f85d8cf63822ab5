#include <csignal>
#include <iostream>

#include <fmt/format.h>

#include <pathlab/experiments/cli/suite_argument.hpp>
#include <pathlab/experiments/explorer/server.hpp>
#include <pathlab/experiments/problem/voxel_problem.hpp>
#include <pathlab/experiments/suite/document.hpp>

namespace pathlab::detail {
namespace {

// A suite that the explorer saved may hold a bad value. It is opened unchecked, so that the user
// can correct it on the page.
OfferedSuite unchecked_suite(const std::filesystem::path& file, const InputError& error) {
  const std::string text = read_suite_text(file);
  if (!text.starts_with("# Saved by pathlab explore")) throw error;
  OfferedSuite suite{.name = file.filename(), .root = parse_document(text, file)};
  std::cerr << error.what() << '\n';
  return suite;
}

OfferedSuite offered_suite(const Arguments& arguments, const Registry& registry) {
  if (!arguments.has("SUITE")) return {};
  const std::filesystem::path file = locate_suite(arguments.text("SUITE"));
  Suite suite;
  try {
    suite = read_suite(arguments, registry);
  } catch (const InputError& error) {
    return unchecked_suite(file, error);
  }
  const auto is_space = [](const GraphEntry& graph) { return graph.space != nullptr; };
  if (std::erase_if(suite.graphs, is_space) > 0) {
    if (suite.graphs.empty())
      throw InputError("the explorer cannot draw a state space, and this suite has nothing else");
    std::cerr << "The suite's state spaces cannot be drawn, and are left out.\n";
  }
  const auto has_voxels = [](const GraphEntry& graph) { return graph.kind->name == voxel_kind; };
  if (std::erase_if(suite.graphs, has_voxels) > 0) {
    if (suite.graphs.empty())
      throw InputError("the explorer cannot draw voxels; `pathlab solve --picture` can");
    std::cerr << "The suite's voxels cannot be drawn, and are left out.\n";
  }
  return {std::move(suite.graphs), file.filename(), std::move(suite.root)};
}

Result explore_in_browser(const Arguments& arguments, const Registry& registry) {
  std::optional<int> port;
  if (arguments.has("--port")) port = static_cast<int>(arguments.integer("--port", 0, 0, 65535));
  Workbench workbench(registry, offered_suite(arguments, registry));
  // Ctrl-C is the usual way to end the explorer, so it needs no message about stored results.
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_DFL);
  serve_explorer(workbench, port, [](const std::string& address) {
    std::cerr << "Open this address in a browser; Ctrl-C stops the explorer.\n";
    std::cout << address << '\n' << std::flush;
  });
  return Result::fine;
}

}  // namespace

Command explore_command() {
  std::vector<Flag> flags = suite_flags(
      {{"--port", fmt::format("the port on 127.0.0.1, or 0 for any (default: {} if it is free)",
                              usual_explorer_port)}});
  flags.front() = {"SUITE", "a saved drawing or any other suite, on which the page starts"};
  return {"explore",
          "Serve a page on which you draw graphs and watch searches step by step",
          {"pathlab explore", "pathlab explore quickstart --port 8000"},
          flags,
          explore_in_browser};
}

}  // namespace pathlab::detail
