#include <algorithm>

#include <fmt/format.h>

#include <pathlab/experiments/store/naming_columns.hpp>
#include <pathlab/experiments/store/output_file.hpp>
#include <pathlab/experiments/store/solutions_csv.hpp>
#include <pathlab/generators/text/decimal.hpp>

namespace pathlab::detail {

void write_solutions_csv(const StoreReader& store, const std::filesystem::path& file) {
  const std::string headings = "query,solution,cost,bound,expanded,time_ns";
  const auto has_anytime = [](const GraphRecord& graph) {
    return std::ranges::any_of(graph.configurations, &ConfigurationRecord::anytime);
  };
  if (std::ranges::none_of(store.suite().graphs, has_anytime)) {
    remove_outdated_csv(file, headings);
    return;
  }
  const auto text = [](const auto& number) { return number ? fmt::to_string(*number) : ""; };
  const NamingColumns naming(store.suite());
  OutputFile csv(file);
  csv.write(naming.headings() + headings + '\n');
  for (const GraphRecord& graph : store.suite().graphs) {
    for (const ConfigurationRecord& configuration : graph.configurations) {
      if (!configuration.anytime) continue;
      const std::string names = naming.fields(graph, configuration);
      store.for_each_row(configuration, [&](const StoredRow& row) {
        for (std::size_t index = 0; index < row.run.solutions.size(); ++index) {
          const auto& [cost, bound, expanded, samples_ns] = row.run.solutions[index];
          csv.write(fmt::format("{}{},{},{},{},{},{}\n", names, row.run.query, index,
                                format_cost(cost, graph.unit), text(bound), expanded,
                                text(median_ns(samples_ns))));
        }
      });
    }
  }
  csv.finish();
}

}  // namespace pathlab::detail
