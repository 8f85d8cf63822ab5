#pragma once

#include <pathlab/experiments/report/figures/figures.hpp>
#include <pathlab/experiments/report/tables/table.hpp>

// This folder writes report.html, and the headline with which every report starts.
namespace pathlab::detail {

// Everything that a report says, in no format yet.
struct Report {
  std::vector<std::string> headline;
  bool trouble = false;
  std::optional<Table> expectations;
  std::vector<Table> published;
  std::vector<Table> summary;
  std::vector<Table> tables;
  std::vector<Drawing> drawings;
  std::vector<std::string> figure_notes;
};

// One page that needs no other file and runs no script.
std::string report_page(const Report& report, const Results& results);

}  // namespace pathlab::detail
