#include <algorithm>

#include <fmt/format.h>

#include <pathlab/experiments/report/page/page.hpp>
#include <pathlab/experiments/report/tables/contests.hpp>
#include <pathlab/experiments/report/text/escape.hpp>

namespace pathlab::detail {
namespace {

constexpr std::size_t winners_on_page = 12;
// In the order of the table's metrics.
constexpr const char* contest_names[] = {"most solved", "fewest expansions", "fastest"};
constexpr const char* contest_table =
    "metric: [{metric: solved, statistic: sum}, expanded, time_ns]";

bool gave_longer_paths(const TableCell& cell, const Results& results) {
  return std::ranges::any_of(cell.series, [&](const Series* one) {
    const Tally& tally = results.totals[one->position].tally;
    return tally[Status::suboptimal] != 0 ||
           (tally[Status::unproven] != 0 && one->configuration->bound != 1);
  });
}

// Who won, if anybody, and by how much or why nobody did.
std::pair<std::string, std::string> describe_contest(const Contest& contest, const Metric& measure,
                                                     const Results& results,
                                                     const Presentation& words) {
  const TableValue& leader = *contest.ranked.front();
  if (!contest.doubt.empty()) return {"", "no clear winner, as " + contest.doubt};

  std::vector<std::string> names;
  std::vector<std::string> inexact;
  const TableValue* next = nullptr;
  for (const TableValue* one : contest.ranked) {
    if (one->value != leader.value) {
      next = one;
      break;
    }
    names.push_back(words.label(one->cell->title()).text);
    if (gave_longer_paths(*one->cell, results)) inexact.push_back(names.back());
  }
  if (next == nullptr) return {"", "all are equal"};

  const auto amount = [&](const TableValue& number) {
    if (measure.counts_unsolved) return number.coverage.text();
    return Scale::quantity(usual_unit(results, measure), number.value) + mark_of(number.origin);
  };
  std::string remark = fmt::format("{} against {} for {}", amount(leader), amount(*next),
                                   words.label(next->cell->title()).text);
  if (leader.left_out != 0)
    remark += fmt::format(", on the {} of {} queries that all solved",
                          with_decimals(leader.rows, 0), with_decimals(leader.coverage.planned, 0));
  if (!inexact.empty())
    remark += fmt::format("; the paths{} are not all optimal",
                          names.size() > 1 ? " of " + short_list(inexact) : "");
  return {short_list(names), remark};
}

}  // namespace

std::string winners_section(const Results& results, const Presentation& words) {
  if (results.series.all().empty()) return {};
  const TableRequest request = built_in_table(contest_table, results.series);
  const TableValues values = table_values(request, results);
  std::vector<std::pair<std::string, std::string>> families;  // each with its lines
  for (const Contest& contest : contests_in(values, request, results)) {
    const TableValue& leader = *contest.ranked.front();
    const Metric& measure = *request.measures[leader.measure].metric;
    if (measure.counts_unsolved && !contest.ranked.back()->coverage.has_unsolved) continue;
    const std::string family = leader.cell->title("family");
    if (families.empty() || families.back().first != family) families.emplace_back(family, "");
    const auto [who, remark] = describe_contest(contest, measure, results, words);
    families.back().second +=
        fmt::format("<p>{}: <strong>{}</strong> <span>{}</span></p>\n",
                    contest_names[leader.measure], html_escaped(who), html_escaped(remark));
  }
  if (families.empty()) return "";
  const std::size_t shown = std::min(families.size(), winners_on_page);
  std::string html = "<h2>Who won, by the mean per query</h2>\n<div class=\"winners\">\n";
  for (const auto& [family, lines] : std::span(families).first(shown))
    html +=
        fmt::format("<div><h3>{}</h3>\n{}</div>\n", html_escaped(words.label(family).text), lines);
  html += "</div>\n";
  if (shown == families.size()) return html;
  return html + fmt::format("<p>The summary has {}.</p>\n",
                            counted(families.size() - shown, "more family", "more families"));
}

}  // namespace pathlab::detail
