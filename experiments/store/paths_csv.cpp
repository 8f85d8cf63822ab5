#include <algorithm>

#include <nlohmann/json.hpp>

#include <pathlab/experiments/store/naming_columns.hpp>
#include <pathlab/experiments/store/output_file.hpp>
#include <pathlab/experiments/store/paths_csv.hpp>

namespace pathlab::detail {
namespace {

bool has_paths(const GraphRecord& graph) {
  return std::ranges::any_of(graph.configurations, &ConfigurationRecord::keeps_paths);
}

}  // namespace

std::string encode_path(const std::vector<std::string>& names) {
  return nlohmann::json(names).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void write_paths_csv(const StoreReader& store, const std::filesystem::path& file) {
  if (std::ranges::none_of(store.suite().graphs, has_paths)) {
    remove_outdated_csv(file, "query,path");
    return;
  }
  const NamingColumns naming(store.suite());
  OutputFile csv(file);
  csv.write(naming.headings() + "query,path\n");
  for (const GraphRecord& graph : store.suite().graphs) {
    for (const ConfigurationRecord& configuration : graph.configurations) {
      const std::string names = naming.fields(graph, configuration);
      store.for_each_row(configuration, [&](const StoredRow& row) {
        csv.write(names + std::to_string(row.run.query) + ',' + csv_field(row.run.path) + '\n');
      });
    }
  }
  csv.finish();
}

}  // namespace pathlab::detail
