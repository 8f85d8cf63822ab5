#pragma once

#include <optional>
#include <string>
#include <vector>

#include <pathlab/experiments/suite/suite.hpp>

// This folder shows single searches. A Tracer records one step by step, for `solve` and for the
// page in page/. The server hands the page's requests to a Workbench, which answers them in JSON.
namespace pathlab::detail {

// Answers the page's requests in JSON, one at a time. page/types.d.ts describes the replies.
class Workbench {
 public:
  Workbench(const Registry& registry, std::vector<GraphEntry> listed)
      : registry_(registry), listed_(std::move(listed)) {}

  // The registered components with their options, and the listed graphs.
  std::string catalogue() const;
  // These take the text of a suite (see read_request), and the index of a listed graph or "".
  // The graph as it is to be drawn, with a query worth watching.
  std::string graph(const std::string& suite, const std::string& index);
  // What each of the suite's algorithms does on its query.
  std::string search(const std::string& suite, const std::string& index);

 private:
  const GraphEntry* listed_graph(const std::string& index) const;
  void reuse_last_source(GraphEntry& entry);

  const Registry& registry_;
  std::vector<GraphEntry> listed_;
  std::string last_key_;
  Source last_source_;
};

}  // namespace pathlab::detail
