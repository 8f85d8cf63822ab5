#include <unordered_set>

#include <fmt/format.h>

#include <pathlab/generators/node_names.hpp>
#include <pathlab/generators/queries/listed.hpp>
#include <pathlab/generators/queries/snapper.hpp>

namespace pathlab::detail {

std::vector<SourceQuery> resolve_queries(Source& source, const std::vector<ListedQuery>& listed) {
  const NodeFinder finder(source);
  const std::unordered_set<std::string_view> removed(source.removed.begin(), source.removed.end());
  Snapper snapper(source);
  std::vector<SourceQuery> queries;
  for (const ListedQuery& query : listed) {
    if (removed.contains(query.source) || removed.contains(query.target)) continue;
    const auto node_of = [&](const std::string& name, const std::optional<NearPoint>& near) {
      return near ? snapper.snap(*near, query.where) : finder.at(name, query.where);
    };
    const Query ends{node_of(query.source, query.near_source),
                     node_of(query.target, query.near_target)};
    queries.push_back({.ends = ends,
                       .listed_cost = query.cost,
                       .listed_tolerance = query.tolerance,
                       .bucket = query.bucket});
  }
  for (const std::string& note : snapper.notes()) source.notes.push_back(note);
  if (queries.size() == listed.size()) return queries;
  if (queries.empty()) {
    throw InputError(listed.front().where,
                     "every query has an end outside the largest component; remove 'component: "
                     "largest', or name other nodes");
  }
  source.notes.push_back(
      fmt::format("left out {} of {} queries, which have an end outside the largest component",
                  listed.size() - queries.size(), listed.size()));
  return queries;
}

}  // namespace pathlab::detail
