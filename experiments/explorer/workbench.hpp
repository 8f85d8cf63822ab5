#pragma once

#include <optional>
#include <string>

#include <pathlab/experiments/explorer/replies.hpp>
#include <pathlab/experiments/explorer/request.hpp>

// This folder shows single searches. A Tracer records one step by step, for `solve` and for the
// page in page/. The server hands the page's requests to a Workbench, which answers them in JSON.
namespace pathlab::detail {

// Answers the page's requests, one at a time.
class Workbench {
 public:
  Workbench(const Registry& registry, OfferedSuite suite);

  // The registered components with their options, and the offered suite.
  std::string catalogue() const;
  // The maps, lists and words of a YAML file, unchecked. Its name is for messages.
  static std::string parse(const std::string& text, const std::string& name);
  // The grid that an image file shows, read as a suite would read it by default.
  static std::string picture(const std::string& bytes, const std::string& name);
  // Takes the text of a suite (see read_request), and the index of an offered graph or "". It may
  // be called while another request is being answered.
  ExplorerRequest read(const std::string& suite, const std::string& index) const;
  // The graph as it is to be drawn, with its queries.
  std::string graph(const ExplorerRequest& request);
  // What each of the suite's algorithms does on its query.
  std::string search(const ExplorerRequest& request, const Watch& watch = {});

 private:
  struct Loaded {
    Loaded(GraphEntry asked, const Registry& registry)
        : entry(std::move(asked)), graph(entry, {}, registry) {}

    GraphEntry entry;
    ConfiguredGraph graph;
    RowAuditor auditor{*graph.problem};
  };

  const GraphEntry* listed_graph(const std::string& index) const;
  Loaded& load(GraphEntry entry);
  void reuse_last_source(GraphEntry& entry);

  Registry registry_;
  OfferedSuite suite_;
  std::string launch_;
  std::string last_key_;
  Source last_source_;
  std::optional<Loaded> loaded_;
};

}  // namespace pathlab::detail
