#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include <pathlab/experiments/store/records.hpp>

namespace pathlab::detail {

struct StoredSitting : Sitting {
  std::int64_t id = 0;
  std::string suite_key;
};

// Rounded down; absent for what was not timed.
std::optional<std::int64_t> median_ns(std::vector<std::int64_t> samples);

struct StoredRow {
  QueryRow query;
  RunRow run;
  std::int64_t sitting = 0;
  std::int64_t oracle_sitting = 0;  // the row's own, if the store does not know

  std::optional<std::int64_t> time_ns() const { return median_ns(run.samples_ns); }
  // Of a valid path for whose query no optimum is known.
  std::optional<double> best_known_ratio() const;
};

// A store as it was when opened. A run's next commit waits for the reader, so keep it briefly.
class StoreReader {
 public:
  explicit StoreReader(const std::filesystem::path& folder);
  ~StoreReader();

  const SuiteRecord& suite() const { return suite_; }
  // Of every suite that was run here, oldest first.
  std::vector<StoredSitting> sittings() const;
  // In the order of queries.
  void for_each_row(const ConfigurationRecord& configuration,
                    const std::function<void(const StoredRow&)>& visit) const;
  Footprint footprint(const ConfigurationRecord& configuration) const;
  std::optional<Picture> picture(const ConfigurationRecord& configuration) const;
  std::vector<ErrorMap> error_maps(const ConfigurationRecord& configuration) const;

 private:
  struct Snapshot;

  std::optional<Cost> best_known_cost(const ConfigurationRecord& configuration,
                                      std::uint32_t query) const;

  std::filesystem::path folder_;
  std::unique_ptr<Snapshot> snapshot_;
  SuiteRecord suite_;
};

}  // namespace pathlab::detail
