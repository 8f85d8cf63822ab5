#include <algorithm>
#include <sstream>

#include <fmt/format.h>

#include <pathlab/experiments/bundle/bundle.hpp>
#include <pathlab/experiments/bundle/disguise.hpp>
#include <pathlab/experiments/bundle/instructions.hpp>
#include <pathlab/experiments/bundle/packed_suite.hpp>
#include <pathlab/experiments/external/launch.hpp>
#include <pathlab/experiments/external/shared_files.hpp>
#include <pathlab/experiments/report/report.hpp>
#include <pathlab/experiments/store/output_file.hpp>
#include <pathlab/experiments/store/store.hpp>
#include <pathlab/experiments/suite/commands.hpp>
#include <pathlab/experiments/suite/digest.hpp>
#include <pathlab/experiments/suite/document.hpp>
#include <pathlab/experiments/suite/naming.hpp>
#include <pathlab/generators/input_files.hpp>

namespace pathlab::detail {
namespace {

namespace fs = std::filesystem;

// Each file that the suite reads, with its checksum.
Columns inputs_of(const Suite& suite) {
  Columns inputs;
  for (const GraphEntry& graph : suite.graphs) content_digest(graph.options.values(), inputs);
  for (const AlgorithmEntry& algorithm : suite.algorithms)
    content_digest(algorithm.options.values(), inputs);
  return inputs;
}

class Bundler {
 public:
  Bundler(const BundleRequest& request, fs::path top)
      : request_(request),
        top_(std::move(top)),
        record_(StoreReader(request.results).suite()),
        suite_(parse_suite(record_.text, record_.file, request.surroundings)),
        packed_(suite_, request.surroundings) {
    check_unchanged();
    if (!request.anonymous) return;
    std::vector<fs::path> folders = request.surroundings.folders;
    folders.insert(folders.end(), {".", request.results});
    for (const auto& [place, input] : packed_.inputs()) folders.push_back(input.file.parent_path());
    disguise_.emplace(StoreReader(request.results).sittings(), folders);
  }

  void fill() {
    const std::string suite_file = "suite/" + file_safe(cleaned(record_.name)) + ".yaml";
    const std::string text = suite_text();
    write(suite_file, text);
    add_inputs(fmt::format("{}  {}\n", digest(text), suite_file));
    add_results(cleaned_record(parse_packed(text, suite_file)));
    const auto has_command = [](const SuiteEntry& entry) {
      return holds_command(entry.options.values());
    };
    write("README.md",
          bundle_readme(suite_file, std::ranges::any_of(suite_.algorithms, has_command),
                        exists(top_ / "data.sha256") ? request_.data_source : ""));
    write("rerun.sh", rerun_script(suite_file));
    permissions(top_ / "rerun.sh", fs::perms{0755});
  }

 private:
  void check_unchanged() const {
    std::set<std::string> stored;
    for (const GraphRecord& graph : record_.graphs) {
      for (const auto& [file, checksum] : graph.inputs) stored.insert(checksum);
    }
    for (const auto& [place, input] : packed_.inputs()) {
      if (stored.contains(input.checksum)) continue;
      throw InputError({input.file},
                       "the results were not made from this file as it is now; run the suite "
                       "again, or say where its files are with --base and --data");
    }
  }

  std::string cleaned(const std::string& text) const {
    return disguise_ ? disguise_->applied(packed_.respelt(text)) : packed_.respelt(text);
  }

  Value cleaned(Value value) const {
    value.key = cleaned(value.key);
    value.text = cleaned(value.text);
    for (Value& item : value.items) item = cleaned(std::move(item));
    return value;
  }

  // As it was typed, if that will do. Comments may name anybody.
  std::string suite_text() const {
    const Value root = cleaned(suite_.root);
    return !disguise_ && to_json(root) == to_json(suite_.root) ? suite_.text : to_yaml(root);
  }

  void write(const fs::path& name, const std::string& text) const {
    create_directories((top_ / name).parent_path());
    OutputFile file(top_ / name);
    file.write(text);
    file.finish();
  }

  // Links stand for the files until they are archived.
  void add_inputs(std::string checksums) const {
    std::string left_out;
    for (const auto& [place, input] : packed_.inputs()) {
      if (input.is_data && !request_.data_source.empty()) {
        const fs::path data = absolute(request_.surroundings.folders.at(1)).lexically_normal();
        left_out += fmt::format("{}  {}\n", input.checksum,
                                cleaned(input.file.lexically_relative(data).string()));
        continue;
      }
      if (disguise_) disguise_->refuse_traces_in(input.file);
      const fs::path name = "suite" / fs::path(cleaned(place.string()));
      create_directories((top_ / name).parent_path());
      create_symlink(input.file, top_ / name);
      checksums += fmt::format("{}  {}\n", input.checksum, name.string());
    }
    write("suite.sha256", checksums);
    if (!left_out.empty()) write("data.sha256", left_out);
  }

  // A reviewer must get the same experiment, so the packed suite is read as theirs would be.
  Suite parse_packed(const std::string& text, const std::string& file) const {
    Surroundings surroundings = request_.surroundings;
    surroundings.folders.at(0) = top_ / "suite";
    if (request_.data_source.empty()) surroundings.folders.at(1) = top_ / "data";
    Suite suite = parse_suite(text, file, surroundings);
    std::set<std::string> checksums;
    for (const auto& [found, checksum] : inputs_of(suite)) checksums.insert(checksum);
    for (const auto& [place, input] : packed_.inputs()) {
      if (checksums.contains(input.checksum)) continue;
      throw InputError({input.file},
                       "a bundle's suite would not find this file; name it by a path below the "
                       "suite's folder, and run the suite again");
    }
    return suite;
  }

  SuiteRecord cleaned_record(const Suite& packed) const {
    const auto clean = [&](auto&... texts) { ((texts = cleaned(texts)), ...); };
    const auto clean_entry = [&](auto& entry) {
      for (auto& [name, value] : entry.columns) clean(value);
      for (std::string& note : entry.notes) clean(note);
    };
    std::map<std::string, std::string> places;  // by checksum
    for (const auto& [place, input] : packed_.inputs()) places[input.checksum] = place;

    SuiteRecord record = record_;
    clean(record.name);
    record.file = packed.file;
    record.text = packed.text;
    record.resolved = resolved_json(packed);
    for (GraphRecord& graph : record.graphs) {
      clean(graph.graph, graph.graph_id);
      clean_entry(graph);
      for (const auto& [file, checksum] : std::exchange(graph.inputs, {})) {
        if (places.contains(checksum)) graph.inputs[cleaned(places[checksum])] = checksum;
      }
      for (ConfigurationRecord& configuration : graph.configurations) {
        clean(configuration.algorithm, configuration.algorithm_id);
        clean_entry(configuration);
        if (!configuration.sweep) continue;
        for (auto& [option, part] : *configuration.sweep) clean(part);
      }
    }
    return record;
  }

  // Only the current suite's rows, and a report that is made from those alone.
  void add_results(const SuiteRecord& record) const {
    const fs::path folder = top_ / "results";
    {
      Store store(folder, false);
      store.absorb(record, request_.results);
      if (disguise_) {
        store.rewrite([&](const std::string& text) { return cleaned(text); },
                      [&](const std::string& host) { return disguise_->alias_of_host(host); });
      }
    }
    std::ostringstream unseen;
    const Findings findings = write_report(folder, unseen);
    if (findings.missing_rows != 0) {
      throw InputError({request_.results},
                       "only whole results can be bundled. " + findings.what_is_missing);
    }
  }

  const BundleRequest& request_;
  fs::path top_;
  SuiteRecord record_;
  Suite suite_;
  PackedSuite packed_;
  std::optional<Disguise> disguise_;
};

}  // namespace

void write_bundle(const BundleRequest& request) {
  const fs::path archive = absolute(request.archive);
  create_directories(archive.parent_path());
  const ScratchFolder scratch(archive.parent_path());
  const std::string top = request.anonymous ? "bundle" : file_safe(plain_stem(archive));
  Bundler(request, scratch.path() / top).fill();
  refuse_if_input(archive);
  // The flags keep the owner's name, and the files' dates, out of the archive.
  if (!run_tool({"tar", "--create", "--gzip", "--file=.archive", "--dereference", "--sort=name",
                 "--owner=0", "--group=0", "--numeric-owner", "--mtime=2000-01-01", "--mode=go-w",
                 "--exclude=.lock", "--exclude=.report-lock", top},
                scratch.path())
           .succeeded) {
    throw std::runtime_error("tar failed; mend the cause that it printed");
  }
  rename(scratch.path() / ".archive", archive);
}

}  // namespace pathlab::detail
