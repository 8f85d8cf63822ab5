// Expectations that set our numbers beside a table from a paper.

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/ranges.h>

#include <pathlab/experiments/report/expectations/expectations.hpp>
#include <pathlab/experiments/report/text/numbers.hpp>
#include <pathlab/experiments/suite/validate.hpp>

namespace pathlab::detail {
namespace {

struct PublishedValue {
  double value;
  int decimals;  // as typed
  Tolerance tolerance;
  Statistic statistic;
  Sampling sampling;
  TableCell cell;              // with partners, for a ratio
  double plus;                 // what the paper counts and we do not
  std::string why_it_differs;  // empty unless it is known to
  bool is_saving = false;      // query by query, the percentage by which ours is below its partner
};

struct PublishedTable {
  std::string title;
  std::string citation;
  std::string corner;
  std::vector<std::string> row_titles;
  std::vector<std::string> column_titles;
  std::vector<std::vector<std::optional<PublishedValue>>> values;
};

// The expectation, each column and each row may all say what a cell is.
Options check_level(const Value& level, std::vector<Option> declared) {
  declared.insert(declared.end(), {{.name = "where", .type = Option::structure},
                                   {.name = "metric"},
                                   {.name = "statistic"},
                                   {.name = "over", .type = Option::structure},
                                   {.name = "plus"},
                                   {.name = "tolerance"}});
  return single_options(level, declared);
}

// Pairs each query with the divisor's, so that both sides of the ratio cover the same ones.
void parse_divisor(const Value& over, PublishedValue& paper, const SeriesList& series) {
  const Option declared[] = {{.name = "where", .type = Option::structure},
                             {.name = "metric", .fallback = paper.sampling.measure->name},
                             {.name = "as",
                              .type = Option::choice,
                              .fallback = "ratio",
                              .choices = {"ratio", "percent-less"}}};
  const Options options = single_options(over, declared);
  paper.is_saving = options.text("as") == "percent-less";
  const Selection other(over.find("where"), series);
  if (other.names_graphs() || other.names_queries() || other.names("status"))
    other.fail(over, "a divisor has the value's own graphs and queries, so name only an algorithm");
  paper.sampling.partner_measure = &series.metrics().parse(options.value("metric"));
  for (const Series* one : paper.cell.series)
    paper.cell.partners.push_back(partner_of(*one, other, series, over));
  if (paper.sampling.partner_measure == paper.sampling.measure &&
      paper.cell.partners == paper.cell.series) {
    over.fail(fmt::format("this divides '{}' by itself", paper.cell.title()));
  }
}

PublishedValue parse_value(const Value& number, const Value& entry, const Value& column,
                           const Value& row, const SeriesList& series) {
  Value settings;
  Selection where;
  for (const Value* level : {&entry, &column, &row}) {
    where = where.overridden_by(Selection(level->find("where"), series));
    for (const char* key : {"metric", "statistic", "over", "plus", "tolerance"}) {
      if (level->find(key) != nullptr) settings.set(key, *level->find(key));
    }
  }
  const Value* name = settings.find("metric");
  const Value* statistic = settings.find("statistic");
  if (name == nullptr) number.fail("this value needs a 'metric' in its row, column or expectation");
  const Comparison cells = split_or_fail(series, where, {"algorithm_id"}, number).front();
  if (cells.size() > 1) {
    number.fail(
        fmt::format("this value could be of '{}' or of '{}'; add a condition that leaves one",
                    cells[0].labels.at("algorithm_id"), cells[1].labels.at("algorithm_id")));
  }
  const std::size_t point = number.text.find('.');
  PublishedValue paper{
      .value = parse_number(number),
      .decimals = point == std::string::npos ? 0 : static_cast<int>(number.text.size() - point - 1),
      .tolerance = Tolerance::parse(settings.find("tolerance")),
      .statistic = statistic != nullptr ? Statistic::parse(*statistic) : Statistic{},
      .sampling = {&series.metrics().parse(*name), where},
      .cell = cells.front(),
      .plus = settings.find("plus") != nullptr ? parse_number(*settings.find("plus")) : 0};
  if (const Value* over = settings.find("over")) parse_divisor(*over, paper, series);
  return paper;
}

// Why `ours` cannot be set beside the paper's value; empty if it can.
std::string why_incomparable(const PublishedValue& paper, double ours, const Results& results) {
  for (const std::vector<const Series*>& side : {paper.cell.series, paper.cell.partners}) {
    if (std::string why = unfinished_rows(results, side, paper.sampling); !why.empty()) return why;
  }
  if (std::isfinite(ours)) return "";
  if (paper.cell.partners.empty()) return "no row has a value of " + paper.sampling.measure->name;
  return fmt::format("no query has both {} and a divisor's {} above 0",
                     paper.sampling.measure->name, paper.sampling.partner_measure->name);
}

std::string difference_text(double ours, double published) {
  if (std::isnan(ours)) return no_entry;
  if (published == 0) return fmt::format("{:+g}", ours);
  const std::string text = fmt::format("{:+.2f}%", 100 * (ours - published) / published);
  return text.ends_with("0.00%") && text.size() == 6 ? "0.00%" : text;
}

double saving_of(const PublishedValue& paper, const Results& results) {
  std::vector<double> savings;
  const auto add = [&](const TableCell& /*cell*/, QueryGroup /*group*/, const Sample& sample) {
    for (std::size_t row = 0; row < sample.values.size(); ++row) {
      const double partner = sample.partners[row];
      if (partner > 0) savings.push_back(100 * (1 - sample.values[row] / partner));
    }
  };
  for_each_sample(results, {paper.cell}, paper.sampling, add);
  return paper.statistic.of(savings);
}

// Our side of each value. Times are marked as in any other table.
std::map<const PublishedValue*, CellNumbers> our_numbers(const PublishedTable& published,
                                                         const Results& results) {
  std::map<const PublishedValue*, CellNumbers> numbers;
  std::vector<TimeOrigin*> origins;
  for (const auto& row : published.values) {
    for (const std::optional<PublishedValue>& paper : row) {
      if (!paper) continue;
      CellNumbers& ours = numbers[&*paper];
      ours = reduce_cells(results, {paper->cell}, paper->sampling, paper->statistic);
      if (paper->is_saving) ours.values.front() = saving_of(*paper, results);
      origins.push_back(&ours.origins.front());
    }
  }
  mark_earlier(origins);
  return numbers;
}

// Says which tolerance holds where: by rows, by columns, or else value by value.
std::string tolerance_note(const PublishedTable& published) {
  for (const auto& [by_row, by_column] : {std::pair{true, false}, {false, true}, {true, true}}) {
    std::map<std::string, std::vector<std::string>> places;  // by tolerance
    std::map<std::string, std::string> tolerances;           // by place
    bool is_ambiguous = false;
    for (std::size_t row = 0; row < published.values.size(); ++row) {
      for (std::size_t column = 0; column < published.column_titles.size(); ++column) {
        if (!published.values[row][column]) continue;
        const std::string tolerance = published.values[row][column]->tolerance.text();
        const std::string place = fmt::format("{}{}{}", by_row ? published.row_titles[row] : "",
                                              by_row && by_column ? ", " : "",
                                              by_column ? published.column_titles[column] : "");
        const auto [known, is_new] = tolerances.emplace(place, tolerance);
        is_ambiguous |= known->second != tolerance;
        if (is_new) places[tolerance].push_back(place);
      }
    }
    if (is_ambiguous) continue;
    const auto parts = mapped(places, [&](const auto& entry) {
      if (places.size() == 1) return entry.first;
      return fmt::format("{} for {}", entry.first, fmt::join(entry.second, "; "));
    });
    return fmt::format("Tolerance: {}.", fmt::join(parts, ". "));
  }
  return "The tolerances are in the table's CSV.";
}

Judgement judge_published(const PublishedTable& published, const Results& results) {
  Table table{.title = published.title, .headings = {{published.corner}}};
  table.records = {{"row", "column", "published", "ours", "tolerance", "holds"}};
  for (const std::string& title : published.column_titles) {
    table.headings.insert(table.headings.end(),
                          {{"paper", title}, {"ours", title}, {"diff.", title}});
  }
  std::vector<std::string> misses;
  std::size_t known_to_differ = 0;
  std::map<bool, std::set<std::string>> divisors;  // of ratios, and of savings
  const auto numbers = our_numbers(published, results);
  std::vector<std::string> marks;
  bool under_load = false;
  for (std::size_t row = 0; row < published.values.size(); ++row) {
    const std::string& row_title = published.row_titles[row];
    auto& entries = table.rows.emplace_back(1, Table::Entry{row_title});
    std::map<std::uint64_t, std::vector<std::string>> columns_by_left_out;
    for (std::size_t column = 0; column < published.column_titles.size(); ++column) {
      const std::optional<PublishedValue>& paper = published.values[row][column];
      if (!paper) {
        entries.resize(entries.size() + 3);
        continue;
      }
      const std::string& column_title = published.column_titles[column];
      under_load |= results.under_load(*paper->sampling.measure);
      const auto& [values, origins, caveats] = numbers.at(&*paper);
      const double ours = values.front() + paper->plus;
      const std::string unfinished = why_incomparable(*paper, ours, results);
      const bool close = unfinished.empty() && (paper->tolerance.allows(ours, paper->value) ||
                                                equal_but_for_rounding(ours, paper->value));
      const std::string ours_text = with_decimals(ours, paper->decimals);
      const std::string paper_text = with_decimals(paper->value, paper->decimals);
      entries.insert(entries.end(),
                     {{paper_text},
                      {ours_text + noted_mark(origins.front(), marks)},
                      {difference_text(ours, paper->value) + (close ? "" : " (!)")}});
      table.records.push_back({row_title, column_title, record_number(paper->value),
                               record_number(ours), paper->tolerance.text(),
                               close ? "true" : "false"});
      if (caveats.left_out != 0) columns_by_left_out[caveats.left_out].push_back(column_title);
      if (!paper->cell.partners.empty()) {
        divisors[paper->is_saving].insert(fmt::format("{} of {}",
                                                      paper->sampling.partner_measure->heading,
                                                      paper->cell.partners.front()->title()));
      }
      if (close) continue;
      if (const std::string& why = paper->why_it_differs; unfinished.empty() && !why.empty()) {
        ++known_to_differ;
        table.notes.push_back(fmt::format("{}, {} differs: {}{}", row_title, column_title, why,
                                          why.ends_with('.') ? "" : "."));
        continue;
      }
      misses.push_back(fmt::format(
          "{}, {}: {}", row_title, column_title,
          unfinished.empty() ? fmt::format("{} against {}", ours_text, paper_text) : unfinished));
    }
    for (const auto& [left_out, titles] : columns_by_left_out) {
      table.notes.push_back(fmt::format("{}, {} leaves out {} without a value.", row_title,
                                        fmt::join(titles, " / "), count_of_queries(left_out)));
    }
  }
  for (const auto& [is_saving, names] : divisors) {
    table.notes.push_back(
        fmt::format("{}: {}.", is_saving ? "Values are percent less than" : "Ratios are over",
                    fmt::join(names, "; ")));
  }
  table.notes.push_back(tolerance_note(published));
  table.notes.insert(table.notes.end(), marks.begin(), marks.end());
  if (under_load) table.notes.emplace_back(parallel_load_note);
  table.notes.push_back("Source: " + published.citation);
  const std::string values = counted(table.records.size() - 1, "published value");
  if (misses.empty() && known_to_differ == 0) return {true, values + " within tolerance", table};
  if (misses.empty()) {
    const std::size_t reproduced = table.records.size() - 1 - known_to_differ;
    return {reproduced > 0,
            fmt::format("{} of {} within tolerance, and {} known to differ", reproduced, values,
                        known_to_differ),
            table};
  }
  return {
      false,
      fmt::format("{} of {} missed; {}", misses.size() + known_to_differ, values, misses.front()),
      table};
}

}  // namespace

Expectation parse_published(const Value& entry, const SeriesList& series) {
  const Option title{.name = "title", .summary = "its heading", .required = true};
  const Options options = check_level(
      entry, {{.name = "claim", .summary = "the table's title", .required = true},
              {.name = "citation", .summary = "where the values were published", .required = true},
              {.name = "published", .type = Option::structure}});
  const Option declared[] = {
      {.name = "corner"},
      {.name = "columns", .type = Option::structure, .summary = "a list", .required = true},
      {.name = "rows", .type = Option::structure, .summary = "a list", .required = true}};
  const Options grid = single_options(options.value("published"), declared);

  PublishedTable table{options.text("claim"), options.text("citation"),
                       grid.has("corner") ? grid.text("corner") : ""};
  table.citation.erase(table.citation.find_last_not_of('\n') + 1);
  const std::vector<Value> columns = one_or_many(grid.value("columns"));
  for (const Value& column : columns) {
    table.column_titles.push_back(check_level(column, {title}).text("title"));
  }
  bool any = false;
  for (const Value& row : one_or_many(grid.value("rows"))) {
    const Options row_options = check_level(row, {title,
                                                  {.name = "values", .type = Option::structure},
                                                  {.name = "differs", .type = Option::structure}});
    const std::vector<Value> numbers = one_or_many(row_options.value("values"));
    if (numbers.size() != columns.size()) {
      row_options.fail("values",
                       fmt::format("expected {}, one for each column, but found {}; write "
                                   "numbers without commas, and ~ for a gap",
                                   counted(columns.size(), "value"), numbers.size()));
    }
    table.row_titles.push_back(row_options.text("title"));
    auto& values = table.values.emplace_back(columns.size());
    for (std::size_t column = 0; column < columns.size(); ++column) {
      if (numbers[column].kind == Value::empty) continue;
      values[column] = parse_value(numbers[column], entry, columns[column], row, series);
      any = true;
    }
    if (!row_options.has("differs")) continue;
    const auto titles =
        mapped(table.column_titles, [](const std::string& name) { return Option{.name = name}; });
    const Options reasons = single_options(row_options.value("differs"), titles);
    for (std::size_t column = 0; column < columns.size(); ++column) {
      if (values[column] && reasons.has(titles[column].name))
        values[column]->why_it_differs = reasons.text(titles[column].name);
    }
  }
  if (!any) options.fail("published", "this table has no values");
  return {.judge = [table](const Results& results) { return judge_published(table, results); }};
}

}  // namespace pathlab::detail
