#pragma once

#include <pathlab/experiments/report/figures/figures.hpp>
#include <pathlab/experiments/report/tables/table.hpp>
#include <pathlab/experiments/report/text/presentation.hpp>

// This folder writes report.html and report.tex, and the headline with which every report starts.
namespace pathlab::detail {

// Everything that a report says, in no format yet.
struct Report {
  Presentation words;  // the suite's labels
  std::vector<std::string> headline;
  bool trouble = false;
  std::optional<Table> expectations;
  std::vector<Table> published;
  std::vector<Table> summary;
  std::vector<Table> tables;
  std::vector<Drawing> drawings;
  std::vector<std::string> figure_notes;
  std::string
      edited_suite;  // the text of the one that gave the tables and figures, if not the run's
};

// Who won on what, on each family of graphs, by the rules that make a table's number bold. It is
// HTML, and empty if no family has two algorithms.
std::string winners_section(const Results& results, const Presentation& words);

// One page that needs no other file and runs no script.
std::string report_page(const Report& report, const Results& results);

// The first line of report.tex, by which it is told from a file of the user's.
inline constexpr std::string_view latex_report_mark =
    "% Written by pathlab, and again with each report.";

// A two-column article of the headline and these floats, such as "tables/speed.tex".
std::string latex_report(const std::string& title, const std::vector<std::string>& headline,
                         const std::vector<std::string>& floats);

}  // namespace pathlab::detail
