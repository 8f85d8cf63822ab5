#include <ostream>

#include <pathlab/experiments/report/escape.hpp>
#include <pathlab/experiments/report/report.hpp>
#include <pathlab/experiments/report/summary.hpp>

namespace pathlab::detail {

void check_report_sections(const Value& suite_root, const SuiteRecord&) {
  for (const char* section : {"tables", "expect"}) {
    if (const Value* value = suite_root.find(section)) value->fail("this is not supported yet");
  }
}

Findings write_report(const std::filesystem::path& folder, std::ostream& terminal,
                      const std::filesystem::path& out) {
  const Results results(folder, (out.empty() ? folder : out) / "runs.csv");
  for (const Table& table : summary_tables(results)) terminal << as_text(table) << '\n';
  for (const std::string& line : verdict_lines(results)) terminal << on_one_line(line) << '\n';
  return {.wrong = results.total[Status::wrong], .missing_rows = results.total.missing};
}

}  // namespace pathlab::detail
