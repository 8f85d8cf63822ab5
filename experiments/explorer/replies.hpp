#pragma once

#include <string>
#include <vector>

#include <pathlab/algorithms/kit/progress.hpp>
#include <pathlab/experiments/explorer/trace.hpp>

// What the page is told, as JSON. page/types.d.ts describes it.
namespace pathlab::detail {

using Watch = kit::ProgressWatcher::Watch;

// The suite on the command line.
struct OfferedSuite {
  std::vector<GraphEntry> graphs;
  std::string name;  // empty for none
  Value root;
};

// `launch` tells one run of the program from the next.
std::string catalogue_reply(const Registry& registry, const OfferedSuite& suite,
                            const std::string& launch);
std::string document_reply(const Value& root);
std::string graph_reply(const ConfiguredGraph& graph);
// A map that was read from an image, with a long query that has a path.
std::string picture_reply(const Source& source);
// Runs the searches. `watch`, if any, is told of their progress.
std::string search_reply(Tracer& tracer, const std::vector<Configuration>& configurations,
                         RowAuditor& auditor, const Watch& watch);
std::string progress_reply(std::string_view task, double share_done);
std::string error_reply(std::string_view message);

}  // namespace pathlab::detail
