#include <algorithm>
#include <cstdlib>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <pathlab/experiments/bundle/audit_files.hpp>
#include <pathlab/experiments/bundle/bundle.hpp>
#include <pathlab/experiments/bundle/compressed.hpp>
#include <pathlab/experiments/bundle/instructions.hpp>
#include <pathlab/experiments/bundle/original_run.hpp>
#include <pathlab/experiments/bundle/restatement.hpp>
#include <pathlab/experiments/bundle/trace_search.hpp>
#include <pathlab/experiments/external/launch.hpp>
#include <pathlab/experiments/external/shared_files.hpp>
#include <pathlab/experiments/report/figures/plot.hpp>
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

// A link stands for a file until that is archived.
void link_file(const fs::path& file, const fs::path& link) {
  create_directories(link.parent_path());
  create_symlink(absolute(file), link);
}

// Fills the folder `top`, which starts empty. `trial` is a second folder, which is not archived.
class Bundler {
 public:
  Bundler(const BundleRequest& request, fs::path top, fs::path trial)
      : request_(request),
        top_(std::move(top)),
        trial_(std::move(trial)),
        run_(request),
        disguise_(request.anonymous ? std::make_unique<Disguise>(run_.author(request)) : nullptr),
        restated_(run_.packed, disguise_.get()) {}

  std::string fill() {
    contents_.suite_file = "suite/" + file_safe(restated_.text(run_.record.name)) + ".yaml";
    // Tables may name ids, which are known only once the suite has been read.
    link_trial_inputs();
    restated_.learn_ids(run_.suite, read_as_reviewer(suite_text()));
    const Suite suite = read_as_reviewer(suite_text());
    check_all_are_found(suite);
    add_inputs(suite.text);
    add_store(restated_.record(run_.record, suite, checksums_), top_ / "results");
    add_report();
    add_audit();
    add_gaps();
    add_instructions();
    if (!disguise_) return account_for_author(contents_);
    const Author& author = disguise_->author();
    refuse_traces(top_, author);
    std::vector<std::string> sought(author.names.begin(), author.names.end());
    sought.insert(sought.end(), author.folders.begin(), author.folders.end());
    return fmt::format("{}Searched it, and found none of: {}. Add other names with --hide.\n",
                       account_for_author(contents_), fmt::join(sought, ", "));
  }

 private:
  void write(const fs::path& name, const std::string& text) const {
    create_directories((top_ / name).parent_path());
    OutputFile file(top_ / name);
    file.write(text);
    file.finish();
  }

  // As it was typed, if that will do. Comments may name anybody.
  std::string suite_text() const {
    const Value root = restated_.suite(run_.suite.root);
    return !disguise_ && to_json(root) == to_json(run_.suite.root) ? run_.suite.text
                                                                   : to_yaml(root);
  }

  bool is_left_to_data(const PackedSuite::Input& input) const {
    return input.is_data && !request_.data_source.empty();
  }

  // With the files that are only named too, as for a reviewer who has been given those.
  void link_trial_inputs() const {
    create_directories(trial_);
    for (const auto& [place, input] : run_.packed.inputs())
      link_file(input.file, trial_ / restated_.text(place));
  }

  Suite read_as_reviewer(const std::string& text) const {
    Surroundings surroundings = request_.surroundings;
    surroundings.folders = {trial_, trial_};
    return parse_suite(text, contents_.suite_file, surroundings);
  }

  void check_all_are_found(const Suite& suite) const {
    Columns found;
    for (const GraphEntry& graph : suite.graphs) content_digest(graph.options.values(), found);
    for (const AlgorithmEntry& entry : suite.algorithms)
      content_digest(entry.options.values(), found);
    std::set<std::string> checksums;
    for (const auto& [file, checksum] : found) checksums.insert(checksum);
    for (const auto& [place, input] : run_.packed.inputs()) {
      if (!input.is_packed || !input.keys_rows || checksums.contains(input.checksum)) continue;
      throw InputError({input.file},
                       "a bundle's suite would not find this file; name it by a path below the "
                       "suite's folder, and run the suite again");
    }
  }

  // Returns the checksum of what it packed.
  std::string add_input(const PackedSuite::Input& input, const std::string& name,
                        const std::string& suite) const {
    // A folder in `depends` may hold the suite itself.
    const bool is_suite = input.checksum == digest(run_.record.text);
    if (name == contents_.suite_file && !is_suite)
      throw InputError({input.file}, "the suite would take this file's place; give it a 'name'");
    if (!is_suite && !(disguise_ && is_gzip(input.file))) {
      link_file(input.file, top_ / name);
      return input.checksum;
    }
    const std::string bytes = is_suite ? suite : with_blank_gzip_header(bytes_in(input.file));
    write(name, bytes);
    return digest(bytes);
  }

  void add_inputs(const std::string& suite) {
    write(contents_.suite_file, suite);
    std::string packed = fmt::format("{}  {}\n", digest(suite), contents_.suite_file);
    std::string left_out;
    contents_.hidden_files = run_.packed.hidden_files();
    for (const auto& [place, input] : run_.packed.inputs()) {
      if (!input.is_packed) continue;
      if (is_left_to_data(input)) {
        checksums_[place] = input.checksum;
        const fs::path data = absolute(request_.surroundings.folders.at(1)).lexically_normal();
        left_out += fmt::format("{}  {}\n", input.checksum,
                                restated_.text(input.file.lexically_relative(data)));
        continue;
      }
      const std::string name = "suite/" + restated_.text(place);
      checksums_[place] = add_input(input, name, suite);
      if (name == contents_.suite_file) continue;
      packed += fmt::format("{}  {}\n", checksums_[place], name);
      contents_.files.push_back(name);
    }
    write("suite.sha256", packed);
    if (left_out.empty()) return;
    write("data.sha256", left_out);
    contents_.data_source = request_.data_source;
  }

  // With only that suite's rows.
  void add_store(const SuiteRecord& record, const fs::path& folder) const {
    Store store(folder, false);
    store.absorb(record, request_.results);
    if (!disguise_) return;
    store.rewrite(
        [&](const std::string& text) { return restated_.text(text); },
        [&](const std::string& fault) { return restated_.text(without_quotation(fault)); },
        [&](const std::string& host) { return disguise_->alias_of_host(host); });
  }

  void add_report() const {
    std::ostringstream unseen;
    const Findings findings = write_report(top_ / "results", unseen);
    if (findings.missing_rows != 0) {
      throw InputError({request_.results},
                       "only whole results can be bundled. " + findings.what_is_missing);
    }
  }

  void add_audit() {
    const std::vector<fs::path> files = audit_files(request_.results);
    if (files.empty()) return;
    if (!holds_audit_of(request_.results, run_.record.key)) {
      contents_.audit =
          "Left out the audit, which is not of these results; run `pathlab audit` again.";
      return;
    }
    for (const GraphRecord& graph : run_.record.graphs) {
      for (const ConfigurationRecord& configuration : graph.configurations) {
        if (configuration.is_reusable || !configuration.columns.contains("algorithm.heuristic"))
          continue;
        contents_.audit = fmt::format(
            "Left out the audit: without `depends`, nothing shows that it is of the code that {} "
            "ran.",
            configuration.algorithm_id);
        return;
      }
    }
    const bool figures_show_author = disguise_ && restated_.changes_ids();
    contents_.audit =
        figures_show_author
            ? "Packed the audit, but not its figures, whose titles would give you away."
            : "Packed the audit.";
    std::vector<Plot> redrawn;  // for the time zone in their dates
    for (const fs::path& file : files) {
      const fs::path name = "results" / file;
      if (file.extension() == ".csv") {
        write(name, restated_.text_with_ids(bytes_in(request_.results / file)));
      } else if (!disguise_ ||
                 (!figures_show_author && is_one_of(file.extension().string(), {".dat", ".gp"}))) {
        link_file(request_.results / file, top_ / name);
        if (disguise_ && file.extension() == ".gp") redrawn.emplace_back().name = file.stem();
      }
    }
    if (redrawn.empty()) return;
    const std::string problem = run_gnuplot(top_ / "results/audit-figures", redrawn);
    if (!problem.empty()) contents_.audit += fmt::format(" Its figures are missing: {}.", problem);
  }

  void add_gaps() {
    const Gaps found = find_gaps(run_.suite, request_.surroundings, run_.packed, disguise_.get());
    const auto restated = [&](const std::set<std::string>& texts) {
      std::set<std::string> result;
      for (const std::string& text : texts) result.insert(restated_.text(text));
      return result;
    };
    contents_.programs = restated(found.programs);
    for (const Gap& gap : found.gaps) {
      contents_.gaps.push_back({restated_.text(gap.name), gap.is_python_function, gap.is_unlisted,
                                restated(gap.unpacked_files), restated(gap.hidden_paths)});
    }
    if (!found.rest) return;
    // Fewer entries may have shorter ids.
    Restatement part = restated_;
    const Suite suite = read_as_reviewer(to_yaml(part.suite(found.rest->root)));
    part.learn_ids(*found.rest, suite);
    write(fs::path(part_folder) / "suite.yaml", suite.text);
    add_store(part.record(run_.record, suite, checksums_), top_ / part_folder);
    contents_.has_part = true;
  }

  void add_instructions() {
    const auto has_command = [](const SuiteEntry& entry) {
      return holds_command(entry.options.values());
    };
    contents_.runs_commands = std::ranges::any_of(run_.suite.algorithms, has_command) ||
                              std::ranges::any_of(run_.suite.graphs, has_command);
    contents_.needs_own_program = run_.needs_own_program(request_.surroundings);
    write("README.md", bundle_readme(contents_));
    write("rerun.sh", rerun_script(contents_));
    permissions(top_ / "rerun.sh", fs::perms{0755});
  }

  const BundleRequest& request_;
  fs::path top_, trial_;
  OriginalRun run_;
  std::unique_ptr<Disguise> disguise_;  // null unless the bundle is anonymous
  Restatement restated_;
  Columns checksums_;  // of the packed files, by their places
  BundleContents contents_;
};

}  // namespace

std::string write_bundle(const BundleRequest& request) {
  const fs::path archive = absolute(request.archive);
  // Not beside the archive, where a folder in `depends` might find it.
  const ScratchFolder scratch(fs::temp_directory_path());
  const std::string top = request.anonymous ? "bundle" : file_safe(plain_stem(archive));
  // gnuplot would write the author's time zone into each PDF.
  if (request.anonymous) setenv("TZ", "UTC0", 1);
  std::string account = Bundler(request, scratch.path() / top, scratch.path() / ".trial").fill();
  refuse_if_input(archive);
  create_directories(archive.parent_path());
  const ScratchFolder draft(archive.parent_path());
  // The flags keep the owner's name, and the files' dates and modes, out of the archive.
  if (!run_tool({"tar", "--create", "--gzip", "--format=gnu", "--force-local",
                 "--file=" + (draft.path() / "archive").string(), "--dereference", "--sort=name",
                 "--owner=0", "--group=0", "--numeric-owner", "--mtime=@946684800",
                 "--mode=u+rw,go=rX", "--exclude=.lock", "--exclude=.report-lock", top},
                scratch.path())
           .succeeded) {
    throw std::runtime_error("tar failed; mend the cause that it printed");
  }
  rename(draft.path() / "archive", archive);
  return account;
}

}  // namespace pathlab::detail
