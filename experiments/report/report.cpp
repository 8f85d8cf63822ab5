#include <algorithm>
#include <iostream>

#include <fmt/format.h>

#include <pathlab/experiments/report/expectations/expectations.hpp>
#include <pathlab/experiments/report/page/headline.hpp>
#include <pathlab/experiments/report/page/page.hpp>
#include <pathlab/experiments/report/report.hpp>
#include <pathlab/experiments/report/tables/summary.hpp>
#include <pathlab/experiments/report/tables/table_request.hpp>
#include <pathlab/experiments/report/text/escape.hpp>
#include <pathlab/experiments/report/text/numbers.hpp>
#include <pathlab/experiments/store/file_lock.hpp>
#include <pathlab/experiments/store/output_file.hpp>
#include <pathlab/experiments/store/paths_csv.hpp>
#include <pathlab/experiments/store/solutions_csv.hpp>
#include <pathlab/experiments/suite/document.hpp>
#include <pathlab/experiments/suite/suite.hpp>
#include <pathlab/generators/input_files.hpp>
#include <pathlab/generators/text/decimal.hpp>

namespace pathlab::detail {
namespace {

constexpr std::size_t summaries_on_terminal = 40;
constexpr const char* list_name = ".report-files";

struct Sections {
  std::vector<TableRequest> tables;
  std::vector<Expectation> expectations;
  std::vector<FigureRequest> figures;
  Presentation words;
};

Sections parse_sections(const Value& root, const SeriesList& series) {
  const Value* labels = root.find("labels");
  try {
    return {parse_tables(root.find("tables"), series, labels),
            parse_expectations(root.find("expect"), series),
            parse_figures(root.find("figures"), series, labels),
            Presentation({.kind = Value::map}, labels, series, {})};
  } catch (const InputError&) {
    // They may name a graph that did not fit in memory, which must not stop the other graphs.
    if (series.unloaded_graphs() == 0) throw;
    return {.tables = parse_tables(nullptr, series)};
  }
}

// A table or figure of an earlier report must not pass for a current one. The folder keeps a list
// of them, so that they can be removed without touching any file of the user's.
class ReportFolder {
 public:
  explicit ReportFolder(std::filesystem::path folder) : folder_(std::move(folder)) {
    std::ifstream earlier(folder_ / list_name);
    for (std::string line; std::getline(earlier, line);) {
      const std::filesystem::path file = line;
      if (file.parent_path() != "tables" && file.parent_path() != "figures") continue;
      refuse_if_input(folder_ / file);
      remove(folder_ / file);
    }
    refuse_if_input(folder_ / list_name);
    list_.open(folder_ / list_name);
  }

  std::filesystem::path listed(const std::string& name) {
    refuse_if_input(folder_ / name);
    list_ << name << '\n' << std::flush;
    create_directories((folder_ / name).parent_path());
    return folder_ / name;
  }

  void write(const std::string& name, std::string_view text) {
    OutputFile file(listed(name));
    file.write(text);
    file.finish();
  }

 private:
  std::filesystem::path folder_;
  std::ofstream list_;
};

// Returns how many failed.
std::uint64_t judge_all(const std::vector<Expectation>& expectations, const Results& results,
                        Report& report) {
  Table table{"expectations", "Expectations", 3, {{"claim"}, {"verdict"}, {"found"}}};
  table.records = {{"claim", "holds", "found"}};
  std::uint64_t failed = 0;
  for (const auto& [claim, judge] : expectations) {
    const auto [holds, found, published] = judge(results);
    failed += holds ? 0 : 1;
    table.rows.push_back({{claim}, {holds ? "holds" : "FAILS", !holds}, {found}});
    table.records.push_back({claim, holds ? "true" : "false", found});
    if (!published) continue;
    report.published.push_back(*published);
    report.published.back().name = report.published.size() == 1
                                       ? "published"
                                       : fmt::format("published-{}", report.published.size());
  }
  report.expectations = table;
  report.headline.push_back(
      failed == 0
          ? counted(expectations.size(), "expectation holds.", "expectations hold.")
          : fmt::format("{} of {} FAILED.", failed, counted(expectations.size(), "expectation")));
  return failed;
}

void write_tables(const Report& report, ReportFolder& folder) {
  std::string text;
  std::string markdown;
  for (const Table& table : report.summary) {
    text += as_text(table) + '\n';
    markdown += as_markdown(table) + '\n';
  }
  for (const std::string& line : report.headline) {
    text += on_one_line(line) + '\n';
    markdown += "- " + markdown_escaped(line) + '\n';
  }
  folder.write("tables/summary.txt", text);
  folder.write("tables/summary.md", markdown);
  if (report.expectations) {
    folder.write("tables/expectations.md", as_markdown(*report.expectations));
    folder.write("tables/expectations.csv", as_csv(*report.expectations));
  }
  for (const auto* tables : {&report.published, &report.tables}) {
    for (const Table& table : *tables) {
      const std::string stem = "tables/" + table.name;
      folder.write(stem + ".txt", as_text(table));
      folder.write(stem + ".md", as_markdown(table));
      folder.write(stem + ".tex", as_latex(table));
      folder.write(stem + ".tabular.tex", as_tabular(table));
      folder.write(stem + ".csv", as_csv(table));
    }
  }
}

// The summary's means, unrounded and in the form of any table's CSV.
void write_summary_csv(const Results& results, ReportFolder& folder) {
  if (results.series.all().empty()) return;
  const TableRequest request = built_in_table(
      "metric: [expanded, necessary, memory_bytes, time_ns, cost_ratio]", results.series);
  folder.write("tables/summary.csv", as_csv(make_table(request, results)));
}

void draw_figures(const Figures& figures, ReportFolder& folder, Report& report) {
  report.drawings = figures.drawings;
  report.figure_notes = figures.notes;
  for (const Drawing& drawing : figures.drawings)
    folder.write("figures/" + drawing.name + ".svg", drawing.svg);
  if (figures.plots.empty()) return;
  std::filesystem::path place;
  for (const Plot& plot : figures.plots) {
    const std::string stem = "figures/" + plot.name;
    folder.write(stem + ".dat", plot_data(plot));
    folder.write(stem + ".gp", plot_script(plot));
    folder.write(stem + ".tex", plot_latex(plot));
    folder.listed(stem + ".pdf");
    place = folder.listed(stem + ".svg").parent_path();
  }
  if (const std::string problem = run_gnuplot(place, figures.plots); !problem.empty()) {
    report.figure_notes.push_back(
        fmt::format("{} missing: {} and run `pathlab report`.",
                    counted(figures.plots.size(), "figure is", "figures are"), problem));
    return;
  }
  for (const Plot& plot : figures.plots) {
    std::ifstream svg(place / (plot.name + ".svg"));
    report.drawings.push_back(
        {plot.name, plot.full_caption(), {std::istreambuf_iterator<char>(svg), {}}});
  }
}

// A paper's own source may well be called report.tex, so only ours is written over.
void write_latex_report(const Report& report, const std::string& title,
                        const std::filesystem::path& place) {
  std::string first_line(latex_report_mark);
  if (std::ifstream earlier(place / "report.tex"); earlier) std::getline(earlier, first_line);
  if (first_line != latex_report_mark) return;
  std::vector<std::string> floats;
  for (const auto* tables : {&report.published, &report.tables}) {
    for (const Table& table : *tables) floats.push_back("tables/" + table.name + ".tex");
  }
  for (const Drawing& drawing : report.drawings) {
    if (drawing.parts.empty()) floats.push_back("figures/" + drawing.name + ".tex");
  }
  OutputFile file(place / "report.tex");
  file.write(latex_report(title, report.headline, floats));
  file.finish();
}

void print_report(const Report& report, bool with_tables, std::ostream& terminal) {
  const auto print = [&](std::span<const Table> tables) {
    for (const Table& table : tables) terminal << as_text(table) << '\n';
  };
  print(std::span(report.summary).first(std::min(report.summary.size(), summaries_on_terminal)));
  if (report.summary.size() > summaries_on_terminal)
    terminal << "tables/summary.txt has the other graphs.\n\n";
  if (with_tables) print(report.tables);
  print(report.published);
  if (report.expectations) {
    for (const auto& row : report.expectations->rows) {
      terminal << fmt::format("{}  {}\n       {}\n", row[1].text, on_one_line(row[0].text),
                              on_one_line(row[2].text));
    }
    terminal << '\n';
  }
  for (const std::string& line : report.headline) terminal << on_one_line(line) << '\n';
}

// The last lines on the terminal. Whoever asks a single query wants its answer.
void print_ending(const Results& results, const std::filesystem::path& place,
                  std::ostream& terminal) {
  for (const auto& [cost, algorithms] : results.only_answers) {
    terminal << (cost ? "The path costs " + format_cost(*cost, results.suite.graphs[0].unit)
                      : "There is no path")
             << " (" << on_one_line(short_list(algorithms)) << ").\n";
  }
  terminal << "The results are in " << place.string() << "; start with report.html.\n";
}

}  // namespace

std::vector<std::string> check_report_sections(const Value& suite_root, const SuiteRecord& suite) {
  const SeriesList series(suite, suite_root.find("bins"));
  const Value* repetitions = suite_root.find("repetitions");
  const bool timed = repetitions == nullptr || as_number(repetitions->text) != 0;
  std::vector<std::string> warnings;
  for (const TableRequest& request : parse_sections(suite_root, series).tables) {
    for (const std::string& fault : foreseen_faults(request, timed))
      warnings.push_back(fmt::format("table '{}': {}", request.name, fault));
  }
  return warnings;
}

std::map<std::size_t, WantedPictures> wanted_pictures(const Value& suite_root,
                                                      const SuiteRecord& suite) {
  if (suite_root.find("figures") == nullptr) return {};
  const SeriesList series(suite, suite_root.find("bins"));
  return pictures_for(parse_sections(suite_root, series).figures, series, suite);
}

std::multimap<std::size_t, WantedPictures> wanted_error_maps(const Value& suite_root,
                                                             const SuiteRecord& suite) {
  if (suite_root.find("figures") == nullptr && suite_root.find("audit") == nullptr) return {};
  const SeriesList series(suite, suite_root.find("bins"));
  return error_maps_for(parse_sections(suite_root, series).figures, series, suite);
}

Value with_edited_report(Value stored, const Value& edited) {
  std::vector<Option> declared = suite_options();
  for (Option& option : declared) option.required = false;
  single_options(edited, declared);
  for (const char* section : {"tables", "figures", "expect", "bins", "labels"}) {
    if (edited.find("graphs") != nullptr) stored.erase(section);
    if (const Value* value = edited.find(section)) stored.set(section, *value);
  }
  for (const char* section : {"graphs", "queries", "algorithms", "seed", "repetitions", "audit"}) {
    const Value* value = edited.find(section);
    if (value == nullptr ||
        (stored.find(section) != nullptr && to_json(*stored.find(section)) == to_json(*value)))
      continue;
    std::cerr << fmt::format("{}'{}' is not as it was run, and only `pathlab run` heeds that\n",
                             value->where.prefix(), section);
  }
  return stored;
}

Findings write_report(const std::filesystem::path& folder, std::ostream& terminal,
                      const std::filesystem::path& out, const std::filesystem::path& edited_suite) {
  const std::filesystem::path& place = out.empty() ? folder : out;
  std::optional<StoreReader> store(folder);
  Value root = parse_document(store->suite().text, store->suite().file);
  const std::string edited = edited_suite.empty() ? "" : read_suite_text(edited_suite);
  if (!edited_suite.empty()) root = with_edited_report(root, parse_document(edited, edited_suite));
  const FileLock one_report_at_a_time(place / ".report-lock", FileLock::wait);
  const Results results(*store, place / "runs.csv", root.find("bins"));
  write_paths_csv(*store, place / "paths.csv");
  write_solutions_csv(*store, place / "solutions.csv");
  store.reset();  // so that a run may go on
  const Sections sections = parse_sections(root, results.series);

  Findings findings{.wrong = results.total.count(is_fault), .missing_rows = results.missing_rows()};
  if (findings.missing_rows != 0) findings.what_is_missing = what_is_missing(results);
  Report report{.words = sections.words,
                .headline = headline(results),
                .summary = summary_tables(results, sections.words),
                .edited_suite = edited};
  for (const TableRequest& request : sections.tables)
    report.tables.push_back(make_table(request, results));
  if (findings.missing_rows == 0 && !sections.expectations.empty()) {
    findings.failed_expectations = judge_all(sections.expectations, results, report);
  }
  report.trouble =
      findings.broken() || findings.missing_rows != 0 || results.listed_lengths.any_differs();
  print_report(report, root.find("tables") != nullptr, terminal);
  terminal.flush();

  ReportFolder files(place);
  write_tables(report, files);
  write_summary_csv(results, files);
  draw_figures(make_figures(sections.figures, results), files, report);
  files.write("report.html", report_page(report, results));
  write_latex_report(report, results.suite.name, place);
  for (const std::string& note : report.figure_notes) std::cerr << note << '\n';
  print_ending(results, place, terminal);
  return findings;
}

}  // namespace pathlab::detail
