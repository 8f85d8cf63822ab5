#include <algorithm>

#include <fmt/format.h>

#include <pathlab/experiments/report/figures/picture.hpp>
#include <pathlab/experiments/report/page/page.hpp>
#include <pathlab/experiments/report/text/escape.hpp>
#include <pathlab/experiments/report/text/numbers.hpp>

namespace pathlab::detail {
namespace {

constexpr std::size_t summaries_on_page = 200;

constexpr const char* how_to_read =
    R"(<p class="note"><strong>Bold</strong> in a table marks the best
algorithm on the same graphs and queries. Nothing is bold where unsolved queries could change the
winner, or where times are too close to tell apart. A <em>ratio</em> divides an algorithm's number by its baseline's, which in the summary is the
first row: 0.25 is a quarter of the effort, and less is better. <em>solved</em> n/N counts the queries
that got an answer, and means cover those that all solved.</p>
)";

constexpr const char* page_style = R"(
body { font: 15px/1.5 system-ui, sans-serif; color: #1c2128; max-width: 72rem; margin: 2rem auto;
       padding: 0 1.5rem; }
h1 { font-size: 1.7rem; margin-bottom: 1rem; }
h2 { font-size: 1.25rem; margin-top: 2.5rem; border-bottom: 1px solid #d0d7de; }
h3 { font-size: 1rem; margin: 1.6rem 0 .4rem; }
.headline { padding: .6rem 1rem; border-left: 5px solid #009e73; background: #edf8f4; }
.headline.trouble { border-color: #d55e00; background: #fdf1e8; }
.headline p { margin: .2rem 0; }
.headline p:first-child { font-weight: 600; }
/* A table that is too wide scrolls under its names. A shadow marks the cut edge. Where the browser
   can follow the scrolling, the numbers fade out there, and a line says that there are more. */
.wide { overflow-x: auto; margin-bottom: .4rem; --cue: none; --veil: none;
        background: linear-gradient(#fff, #fff) right / 1.5rem 100% no-repeat local,
                    linear-gradient(to left, #1c212866, #1c212800) right / 1.5rem 100% no-repeat; }
.wide::before { content: "scroll sideways for more columns \2192"; display: var(--cue);
                position: sticky; left: 0; color: #57606a; font-size: .85rem; }
@supports (animation-timeline: scroll()) {
  .wide { background: none; animation: cut-edge linear both; animation-timeline: scroll(self x); }
}
@keyframes cut-edge {
  0% { --veil: none; }
  0%, 99% { --cue: block; mask: linear-gradient(to left, #0000, #000 2.5rem); }
  1%, 100% { --veil: block; }
  100% { --cue: block; mask: none; }
}
.name { position: sticky; left: 0; background: #fff; box-shadow: inset -1px 0 #d0d7de; }
.name::after { content: ""; display: var(--veil); position: absolute; inset: 0 auto 0 100%;
               width: 1.5rem; background: linear-gradient(to right, #fff, #fff0); }
table { border-collapse: collapse; border-block: 2px solid #1c2128; font-size: .9rem;
        font-variant-numeric: tabular-nums; }
th, td { padding: .2rem .7rem; text-align: right; white-space: nowrap; vertical-align: top; }
thead { border-bottom: 1px solid #1c2128; }
.label { text-align: left; white-space: normal; }
.group { text-align: center; background: linear-gradient(#8c959f, #8c959f) no-repeat bottom /
         calc(100% - 1rem) 1px; }
.block { border-top: 1px solid #d0d7de; }
tbody tr:hover { background: #f6f8fa; }
.note, figcaption { color: #57606a; font-size: .85rem; margin: .1rem 0; }
figure { display: inline-block; vertical-align: top; margin: 1rem 1rem 1rem 0; max-width: 100%; }
figure img { max-width: 100%; vertical-align: top; }
figure img.legend { display: block; }
figcaption { max-width: 460px; overflow-wrap: anywhere; }
figcaption code { display: block; }
pre { background: #f6f8fa; padding: 1rem; overflow-x: auto; font-size: .85rem; }
details { margin: .5rem 0; }
details pre { white-space: pre-wrap; overflow-wrap: anywhere; }
.winners { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(20rem, 100%), 1fr));
           gap: .8rem 2rem; margin-bottom: 1rem; overflow-wrap: anywhere; }
.winners h3 { margin: 0; }
.winners p { margin: .2rem 0; }
.winners span { display: block; color: #57606a; font-size: .85rem; }
@media (max-width: 50rem) {
  .name { --width: min(8rem, 26vw * min(var(--names), 2) / var(--names)); box-sizing: border-box;
          left: calc(var(--place) * var(--width)); min-width: var(--width); max-width: var(--width);
          overflow-wrap: anywhere; }
}
@media (max-width: 30rem) { body { padding: 0 .6rem; } th, td { padding: .2rem .4rem; } }
)";

std::string paragraphs(const std::vector<std::string>& lines) {
  std::string html;
  for (const std::string& line : lines) html += fmt::format("<p>{}</p>\n", html_escaped(line));
  return html;
}

std::string folded(std::string_view summary, std::string_view text) {
  return fmt::format("<details><summary>{}</summary><pre>{}</pre></details>\n", summary,
                     html_escaped(text));
}

// As images, because gnuplot gives the parts of every SVG the same ids.
std::string figure_html(const Drawing& drawing) {
  const std::string name = html_escaped(drawing.name);
  const auto image = [&](const std::string& svg, bool is_legend) {
    return fmt::format(R"(<img alt="{}"{} src="{}">)", name, is_legend ? R"( class="legend")" : "",
                       data_address("image/svg+xml", svg));
  };
  std::string images = drawing.parts.empty() ? image(drawing.svg, false) : "";
  for (const std::string& part : drawing.parts)
    images += image(part, &part == &drawing.parts.back());
  return fmt::format("<figure>{}<figcaption>{} <code>{}.svg</code></figcaption></figure>\n", images,
                     html_escaped(drawing.caption), name);
}

// One table for each build and machine, however many sittings ran on it.
std::vector<Table> provenance(const Results& results) {
  std::map<Columns, std::vector<const StoredSitting*>> by_machine;
  for (const StoredSitting& sitting : results.sittings) {
    Columns details = sitting.details;
    details["build (SHA-256)"] = sitting.build;
    details["jobs"] = std::to_string(sitting.jobs);
    by_machine[details].push_back(&sitting);
  }
  std::vector<Table> tables;
  for (const auto& [details, sittings] : by_machine) {
    Table& table = tables.emplace_back();
    table.title =
        fmt::format("{}, from {}", counted(sittings.size(), "sitting"), sittings.front()->started);
    table.label_columns = 2;
    table.headings = {{"detail"}, {"value"}};
    for (const auto& [name, value] : details) table.rows.push_back({{name}, {value}});
  }
  return tables;
}

std::string checksums(const SuiteRecord& suite) {
  Columns inputs;
  for (const GraphRecord& graph : suite.graphs)
    inputs.insert(graph.inputs.begin(), graph.inputs.end());
  std::string text;
  for (const auto& [file, digest] : inputs) text += fmt::format("{}  {}\n", digest, file);
  return text.empty() ? "" : folded("Input files (SHA-256)", text);
}

}  // namespace

std::string report_page(const Report& report, const Results& results) {
  std::string html = fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0} · pathlab</title>
<style>{1}</style>
<h1>{0}</h1>
<div class="headline{2}">
{3}</div>
)",
                                 html_escaped(results.suite.name), page_style,
                                 report.trouble ? " trouble" : "", paragraphs(report.headline));
  const auto section = [&](std::string_view title, std::span<const Table> tables) {
    if (!tables.empty()) html += fmt::format("<h2>{}</h2>\n", title);
    for (const Table& table : tables) html += as_html(table);
  };
  html += winners_section(results, report.words) + how_to_read;
  if (report.expectations) html += as_html(*report.expectations);
  section("Published results", report.published);
  section("Summary",
          std::span(report.summary).first(std::min(report.summary.size(), summaries_on_page)));
  if (report.summary.size() > summaries_on_page)
    html += paragraphs({"tables/summary.txt has the other graphs."});
  section("Tables", report.tables);

  if (!report.drawings.empty() || !report.figure_notes.empty()) html += "<h2>Figures</h2>\n";
  html += paragraphs(report.figure_notes);
  for (const Drawing& drawing : report.drawings) html += figure_html(drawing);

  html += fmt::format("<h2>Suite</h2>\n<pre>{}</pre>\n", html_escaped(results.suite.text));
  html += folded("With sweeps expanded and defaults filled in", results.suite.resolved);
  if (!report.edited_suite.empty())
    html += folded("The edited suite that these tables and figures follow", report.edited_suite);
  html += checksums(results.suite);
  section("Build and machine", provenance(results));
  return html + "</html>\n";
}

}  // namespace pathlab::detail
