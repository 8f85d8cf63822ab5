#include <algorithm>

#include <fmt/format.h>

#include <pathlab/experiments/report/figures/chart.hpp>
#include <pathlab/experiments/suite/validate.hpp>

namespace pathlab::detail {
namespace {

const std::vector<FigureType>& figure_types() {
  // clang-format off
  static const std::vector<FigureType> types{
      {"picture", nullptr, {}, {}, {}, 
       "a graph with coordinates, and a run that drew the query; each run draws one of each graph"},
      {"errors", nullptr, {}, {}, {},
       "a grid or network with coordinates, an algorithm with a heuristic, and a run of the suite as it is now"},
      {"rank", difficulty_plot, {"expanded", "time_ns"}, {"family"}, {"x", "statistic", "intervals"},
       "queries by rank, such as {rank: 20}"},
      {"difficulty", difficulty_plot, {"expanded", "time_ns"}, {"family"},
       {"x", "statistic", "intervals"}, "'bins', or a scenario's buckets"},
      {"scaling", scaling_plot, {"expanded", "time_ns"}, {size_sweep_key}, {"statistic", "intervals"},
       "a graph entry with a sweep over its size"},
      {"quality", quality_plot, {"expanded"}, {"family"}, {}, "suboptimal answers"},
      {"tradeoff", tradeoff_plot, {"time_ns"}, {"family"}, {"against"}, "both metrics"},
      {"scatter", scatter_plot, {"expanded"}, {"family"}, {"colour"}, "two algorithms"},
      {"profile", profile_plot, {"expanded", "time_ns"}, {}, {}, "two algorithms"},
      {"cactus", cactus_plot, {"expanded", "time_ns"}, {}, {}, "solved queries"},
      {"anytime", anytime_plot, {"expanded", "time_ns"}, {"family"}, {},
       "an anytime search, and the metric expanded or time_ns"},
  };
  // clang-format on
  return types;
}

Options figure_options(const Value& entry, const FigureType& type) {
  std::vector<Option> declared{{.name = "type"},
                               {.name = "where", .type = Option::structure},
                               {.name = "name"},
                               {.name = "labels", .type = Option::structure}};
  if (type.draw == nullptr) {
    if (const Value* metric = entry.find("metric")) metric->fail("a picture has no metric");
    return single_options(entry, declared);
  }
  for (const char* name : {"metric", "by", "title", "size", "legend", "unit"})
    declared.push_back({name, Option::structure});
  declared.push_back({"notes", Option::flag, "", "true"});
  for (const std::string& name : type.options)
    declared.push_back({name, name == "intervals" ? Option::flag : Option::text});
  return single_options(entry, declared);
}

double parse_inches(const Value& length) {
  const std::string& text = length.text;
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::map<std::string_view, double> per_inch{
      {"", 1}, {"in", 1}, {"cm", 2.54}, {"mm", 25.4}, {"pt", 72.27}};
  const auto unit = per_inch.find(trimmed(std::string_view(text).substr(digits)));
  const double inches =
      unit == per_inch.end() ? 0 : as_number(text.substr(0, digits)).value_or(0) / unit->second;
  if (inches < 1.5 || inches > 20) {
    length.fail(
        "'size' is column, page, a width or [width, height]; each from 1.5 to 20 inches, as in "
        "[3.3, 2.4] or [8cm, 6cm]");
  }
  return inches;
}

void read_size(Plot::Look& look, const Value& size) {
  // Of the common two-column styles, the narrowest column is 3.17 inches.
  const std::map<std::string, double> widths{{"column", 3.15}, {"page", 6.45}};
  const std::vector<Value> lengths = one_or_many(size);
  if (lengths.empty() || lengths.size() > 2)
    size.fail("'size' is column, page, a width or [width, height]");
  look.width =
      widths.contains(lengths[0].text) ? widths.at(lengths[0].text) : parse_inches(lengths[0]);
  if (lengths.size() == 2) look.height = parse_inches(lengths[1]);
}

std::string parse_legend(const Value& legend) {
  if (const std::optional<bool> wanted = as_flag(legend.text)) return *wanted ? "below" : "none";
  std::string place = legend.text;
  std::ranges::replace(place, '-', ' ');
  const std::vector<std::string> known{"below",       "right",        "top left", "top right",
                                       "bottom left", "bottom right", "none"};
  if (std::ranges::count(known, place) == 0)
    legend.fail(unknown_name("place for the legend", legend.text, known));
  return place;
}

void read_look(FigureRequest& request, const Options& options) {
  request.look.shows_notes = options.flag("notes");
  if (options.has("size")) read_size(request.look, options.value("size"));
  if (options.has("legend")) request.look.legend = parse_legend(options.value("legend"));
  if (!options.has("title")) return;
  const std::optional<bool> wanted =
      options.text("title") == "none" ? false : as_flag(options.text("title"));
  if (wanted != true) request.title = wanted ? Wording{} : Wording::parse(options.value("title"));
}

const QueryKey* parse_axis(const Options& options, const FigureType& type,
                           const SeriesList& series) {
  if (options.has("x"))
    return &find_named(series.query_keys(), options.value("x"), "key of the queries");
  if (type.name == "rank") return series.query_key("rank");
  const auto bins = std::ranges::find_if(series.query_keys(), &QueryKey::is_binned);
  return bins != series.query_keys().end() ? &*bins : series.query_key("bucket");
}

void read_content(FigureRequest& request, const Options& options, const SeriesList& series) {
  if (options.has("metric")) {
    for (const Value& name : one_or_many(options.value("metric")))
      request.metrics.push_back(&series.metrics().parse(name));
  } else {
    for (const std::string_view name : request.type->metrics)
      request.metrics.push_back(&metric(name));
  }
  if (options.has("by")) {
    std::vector<std::string>& keys = request.by.emplace();
    for (const Value& key : one_or_many(options.value("by")))
      keys.push_back(parse_key(key, series, series.query_key_names()));
  }
  if (options.has("colour")) {
    request.colour = parse_key(options.value("colour"), series, {});
    if (is_algorithm_key(request.colour))
      options.fail("colour", "'colour' tells graphs apart, as in 'colour: graph'");
  }
  if (options.has("statistic")) request.statistic = Statistic::parse(options.value("statistic"));
  if (options.has("intervals")) request.intervals = options.flag("intervals");
  request.against = options.has("against") ? &series.metrics().parse(options.value("against"))
                                           : &metric("preprocessing_ns");
  request.x = parse_axis(options, *request.type, series);
}

FigureRequest parse_figure(const Value& value, const SeriesList& series, const Value* labels) {
  Value entry = value;
  if (value.kind == Value::scalar) entry.set("type", value);
  if (entry.find("type") == nullptr) entry.fail("a figure needs 'type', as in {type: scatter}");
  const FigureType& type = find_named(figure_types(), *entry.find("type"), "figure");
  const Options options = figure_options(entry, type);
  FigureRequest request{&type, Selection(entry.find("where"), series), entry.where};
  if (options.has("where")) split_or_fail(series, request.where, {}, entry);
  if (options.has("name")) request.name = options.text("name");
  if (type.draw != nullptr) {
    read_content(request, options, series);
    read_look(request, options);
  }
  for (const QueryKey& key : series.query_keys()) {
    if (type.draw == nullptr && key.is_binned() && request.where.names(key.name))
      request.where.fail(entry,
                         "a picture is drawn before the bins are known; choose its query by "
                         "'query', 'rank' or 'bucket'");
  }
  std::vector<const Metric*> shown = request.metrics;
  if (type.name == "tradeoff") shown.push_back(request.against);
  request.presentation = Presentation(entry, labels, series, shown);
  return request;
}

}  // namespace

decltype(WantedPictures::takes) FigureRequest::query_test() const {
  if (!where.names_queries()) return {};
  return [chosen = where](std::uint32_t query, std::optional<int> rank, std::optional<int> bucket) {
    return chosen.takes("query", query) && chosen.takes("rank", rank ? *rank : no_value) &&
           chosen.takes("bucket", bucket ? *bucket : no_value);
  };
}

bool FigureRequest::selects(const Results& results, const Series& series,
                            std::uint32_t query) const {
  return where.takes(series) && query < series.graph->query_count &&
         SelectedQueries(results, *series.graph, {nullptr, where}).takes(query) &&
         (!where.names("status") || where.takes_status(results.statuses(series)[query]));
}

std::vector<FigureRequest> parse_figures(const Value* section, const SeriesList& series,
                                         const Value* labels) {
  const auto parse = [&](const Value& entry) { return parse_figure(entry, series, labels); };
  const std::optional<bool> all = section == nullptr ? true : as_flag(section->text);
  if (!all) return mapped(one_or_many(*section), parse);
  if (!*all) return {};
  return mapped(figure_types(),
                [&](const FigureType& type) { return parse(Value::of(type.name)); });
}

}  // namespace pathlab::detail
