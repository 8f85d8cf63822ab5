#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <pathlab/algorithms/graph/types.hpp>
#include <pathlab/experiments/verify/status.hpp>

// This folder keeps results: a Store writes them to results.sqlite, a StoreReader reads them back,
// and RunsCsv prints them. These are the records that pass through. Keys are digests of content.
namespace pathlab::detail {

using Columns = std::map<std::string, std::string>;

// One algorithm on one graph.
struct ConfigurationRecord {
  std::string key;  // covers the graph's key; entries that differ only in name share one
  std::string algorithm;
  std::string algorithm_id;
  Columns columns;                 // "algorithm.weight" -> "1.5"
  std::optional<double> bound;     // the promised cost over the optimum; absent if none is promised
  std::vector<std::string> notes;  // for the summary: the heuristic's scale, why there is no bound
  std::vector<std::string> counters;  // the algorithm's own
  std::string code;                   // a digest of the code that it runs; empty in format 1
  std::optional<Columns> sweep;       // see SuiteEntry::sweep; absent in format 1
  bool keeps_paths = false;
  bool anytime = false;
  bool is_reusable = true;    // false if it runs code that may have changed without changing `key`
  bool partly_timed = false;  // its times leave out work that a heuristic does for each query
  bool is_audited = false;    // its rows have what `audit: true` adds, if it has a heuristic
  std::string queue;          // as the summary names it; empty for its own, and before format 3

  bool operator==(const ConfigurationRecord&) const = default;
};

struct GraphRecord {
  std::string key;  // covers content, options, seed, queries and input checksums
  std::string graph;
  std::string graph_id;
  bool part = false;  // one of the several graphs that a single file brings
  Columns columns;    // "graph.nodes" -> "1000"
  Columns inputs;     // each file read -> its SHA-256
  Cost unit = 1;      // a stored cost over this is the user's
  std::uint64_t nodes = 0;
  std::uint64_t arcs = 0;
  std::uint64_t bytes = 0;
  std::uint64_t query_count = 0;
  std::vector<std::string> notes;
  std::vector<ConfigurationRecord> configurations;  // in the suite's order
  std::string content;       // a digest of the graph itself, by which its optima are found again
  std::string structure;     // a digest of the options that have no column; empty in format 1
  bool has_buckets = false;  // some of its queries come from a scenario
  std::string repeats;       // the id of a graph with the same arcs and queries, but another seed
  // For each query, how far its listed length may be from the optimum. Empty if none is listed.
  std::vector<double> listed_tolerances;
  Cost cost_tolerance = 0;  // as Problem::tolerance

  bool operator==(const GraphRecord&) const = default;
};

// The current suite. Rows of earlier suites and builds stay stored, but are not reported.
struct SuiteRecord {
  std::string key;  // the same in all shards of one suite and build
  std::string name;
  std::string file;
  std::string text;      // as typed; reports take `tables` and `expect` from it
  std::string resolved;  // JSON, with sweeps expanded and defaults filled in
  std::uint64_t seed = 1;
  std::vector<GraphRecord> graphs;

  bool operator==(const SuiteRecord&) const = default;
};

// One invocation of `run`. Times are comparable within a sitting.
struct Sitting {
  std::string started;  // ISO 8601, UTC
  std::string build;    // the program's SHA-256
  Columns details;      // version, compiler, processor, system, host
  int jobs = 1;
  int shard = 0;
  int shard_count = 1;
};

struct QueryRow {
  std::uint32_t query = 0;
  std::string source;
  std::string target;
  std::optional<int> rank;
  std::optional<double> listed_cost;
  std::optional<Cost> optimal_cost;
  std::optional<std::int64_t> oracle_ns;  // its share, where queries shared a search
  Reference reference = Reference::boost;
  std::string key;  // names the query within its graph's content; not read back
  std::optional<int> bucket;
  std::string oracle_sitting;  // the token of the sitting that timed Boost; empty for this one
  // Without an optimum: the cheapest valid path of the suite's rows. Worked out when rows are read.
  std::optional<Cost> best_known_cost;
};

struct TimedOptimum {
  Optimum optimum;
  std::int64_t nanoseconds = 0;
  std::string sitting;  // as in QueryRow
};
using StoredOptima = std::map<std::string, TimedOptimum>;  // by the query's key

// Whose clock timed an outside solver: its own, or ours around the whole exchange.
inline constexpr const char* own_clock = "own";
inline constexpr const char* round_trip_clock = "round trip";
// Follows either, where the solver seemed to remember its answers.
inline constexpr const char* first_asking_only = " (first asking)";

// What an anytime search had at one moment. Each has a lower cost or bound than the one before.
struct SolutionRow {
  Cost cost = 0;
  std::optional<double> bound;  // claimed then; absent if the configuration promises nothing
  std::int64_t expanded = 0;
  std::vector<std::int64_t> samples_ns;  // from the start of the query
};

struct RunRow {
  std::uint32_t query = 0;
  Status status = Status::invalid;
  std::string fault;  // why the status is `wrong` or `failed`, or how a limit was passed
  std::string limit;  // for that status, which one: an option's name, or `free_memory`
  std::string clock;  // one of those above, for an outside solver's row that has times
  std::optional<Cost> cost;
  std::optional<std::int64_t> path_edges, expanded, necessary, reexpanded, generated, peak_open,
      memory_bytes, lower_bound, heuristic_calls, heuristic_ns, space_ns;
  std::vector<std::int64_t> samples_ns;                 // `time_ns` is their median
  std::map<std::string, double, std::less<>> counters;  // the algorithm's own, by name
  std::string path;  // a JSON array of the nodes' names; empty unless the suite keeps paths
  std::vector<SolutionRow> solutions;  // the last one's cost is the row's, also at a limit
  std::vector<std::int64_t> heuristic_samples_ns;  // not stored; `heuristic_ns` is their median
  std::vector<std::int64_t> space_samples_ns;      // the same for `space_ns`
  // The rest is the audit's. The culprit's two numbers are in the user's units.
  std::optional<double> accuracy, inadmissible_share, inconsistent_share, rank_correlation;
  std::string culprit, culprit_cause;
  std::optional<double> culprit_estimate, culprit_distance;
};

enum class Unit { count, nanoseconds, bytes, cost, ratio, cost_ratio, share };
enum class Best { lowest, highest, neither };
// Only a search that asks a heuristic or a state space in another process has some numbers.
enum class Asked { nobody, heuristic, space };

template <class Number>
struct RowNumber {
  const char* name;
  const char* heading;
  Unit unit;
  Best best;
  std::optional<Number> RunRow::* field;
  Asked asked = Asked::nobody;

  bool is_time() const { return unit == Unit::nanoseconds; }
};

// A count that a row of any algorithm may have.
using RowCount = RowNumber<std::int64_t>;

// Each line is a column of the store and of runs.csv, a metric of reports, and, unless it is a
// time, a count that `compare` watches.
inline constexpr RowCount row_counts[] = {
    {"path_edges", "path edges", Unit::count, Best::neither, &RunRow::path_edges},
    {"expanded", "expanded", Unit::count, Best::lowest, &RunRow::expanded},
    {"necessary", "necessary", Unit::count, Best::lowest, &RunRow::necessary},
    {"lower_bound", "lower bound", Unit::count, Best::neither, &RunRow::lower_bound},
    {"reexpanded", "re-expanded", Unit::count, Best::lowest, &RunRow::reexpanded},
    {"generated", "generated", Unit::count, Best::lowest, &RunRow::generated},
    {"peak_open", "peak open", Unit::count, Best::lowest, &RunRow::peak_open},
    {"memory_bytes", "memory", Unit::bytes, Best::lowest, &RunRow::memory_bytes},
    {"heuristic_calls", "estimates asked", Unit::count, Best::lowest, &RunRow::heuristic_calls,
     Asked::heuristic},
    {"heuristic_ns", "time asking", Unit::nanoseconds, Best::lowest, &RunRow::heuristic_ns,
     Asked::heuristic},
    {"space_ns", "time in the space", Unit::nanoseconds, Best::lowest, &RunRow::space_ns,
     Asked::space},
};

// Each line is a column of the store, and of an audited suite's runs.csv, and a metric of reports.
inline constexpr RowNumber<double> row_measures[] = {
    {"accuracy", "accuracy", Unit::ratio, Best::neither, &RunRow::accuracy},
    {"inadmissible_share", "inadmissible nodes", Unit::share, Best::lowest,
     &RunRow::inadmissible_share},
    {"inconsistent_share", "inconsistent arcs", Unit::share, Best::lowest,
     &RunRow::inconsistent_share},
    {"rank_correlation", "rank correlation", Unit::ratio, Best::highest, &RunRow::rank_correlation},
};

struct Footprint {
  std::optional<std::int64_t> workspace_bytes;
  std::int64_t preprocessing_ns = 0;
  std::int64_t preprocessing_bytes = 0;
  bool is_cached =
      false;  // some of that time was measured in an earlier run, and read from a cache
};

// What one search explored, as a raster with the first row on top.
struct Picture {
  enum Pixel : std::uint8_t { blank, unexplored, explored_forward, explored_backward };
  // On a map with costs, a pixel also has a shade, 0 for the cheapest ground, in multiples of this.
  static constexpr int shade_step = 16;
  static constexpr int shades = 8;

  std::uint32_t query = 0;
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<Pixel> pixels;
  std::vector<Point> path;  // in pixels, from the source; (0, 0) is the first pixel's centre

  // A part of the pixels, which shows voxels as they are seen along one axis.
  struct View {
    std::string across, down;  // the names of the other axes
    Point corner;
    Point size;
    std::vector<Point> path;
  };
  std::vector<View> views;  // with these, `path` is empty
};

// A heuristic's weighted estimate over the true distance, at every node, for one query.
struct ErrorMap {
  // The bands that the accuracies fall in. Each includes its end, and a last one has none.
  static constexpr double band_ends[] = {0.25, 0.5, 0.75, 0.9, 1, 1.1, 1.25, 1.5, 2};
  // A pixel is blank, or `unexplored` where no path leads to the goal, or this plus its band.
  static constexpr std::uint8_t first_band = 2;

  Picture picture;  // with the path that was found
  std::vector<Point> best_path;
  std::vector<Point> culprit;  // one, or none
  std::string remark;          // on the culprit, or on the side if that is backward
};

// Some queries of one graph, committed together or not at all.
struct Block {
  struct Runs {
    std::string configuration_key;
    std::vector<RunRow> rows;
    Footprint footprint;  // the store keeps the largest workspace it is given
    std::optional<Picture> picture;
  };

  std::string graph_key;
  std::vector<QueryRow> queries;
  std::vector<Runs> runs;
};

}  // namespace pathlab::detail
