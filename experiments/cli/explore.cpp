#include <csignal>
#include <iostream>

#include <pathlab/experiments/cli/suite_argument.hpp>
#include <pathlab/experiments/explorer/server.hpp>

namespace pathlab::detail {
namespace {

Result explore_in_browser(const Arguments& arguments, const Registry& registry) {
  const auto port = static_cast<int>(arguments.integer("--port", 0, 0, 65535));
  std::vector<GraphEntry> graphs;
  if (arguments.has("SUITE")) graphs = read_suite(arguments, registry).graphs;
  if (std::erase_if(graphs, [](const GraphEntry& graph) { return graph.space != nullptr; }) > 0) {
    if (graphs.empty())
      throw InputError("the explorer cannot draw a state space, and this suite has nothing else");
    std::cerr << "The suite's state spaces cannot be drawn, and are left out.\n";
  }
  Workbench workbench(registry, std::move(graphs));
  // Ctrl-C is the ordinary way out, and there are no stored results to speak of.
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_DFL);
  serve_explorer(workbench, port, [](int bound) {
    std::cerr << "Open this address in a browser; Ctrl-C stops the explorer.\n";
    std::cout << "http://127.0.0.1:" << bound << "/\n" << std::flush;
  });
  return Result::fine;
}

}  // namespace

Command explore_command() {
  std::vector<Flag> flags = suite_flags({{"--port", "the port on 127.0.0.1 (default: any free)"}});
  flags.front() = {"SUITE", "a suite whose graphs the page should offer too"};
  return {"explore",
          "Serve a page on which you draw graphs and watch searches step by step",
          {"pathlab explore", "pathlab explore quickstart --port 8000"},
          flags,
          explore_in_browser};
}

}  // namespace pathlab::detail
