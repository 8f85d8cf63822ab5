#include <algorithm>
#include <cmath>

#include <fmt/ranges.h>

#include <pathlab/experiments/external/launch.hpp>
#include <pathlab/experiments/report/figures/plot.hpp>
#include <pathlab/experiments/report/text/escape.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

// Okabe and Ito's colour-blind-safe palette, with grey for its yellow, which is faint on white.
constexpr const char* palette[palette_size] = {"0072b2", "d55e00", "009e73", "cc79a7",
                                               "e69f00", "56b4e9", "000000", "888888"};
constexpr int point_types[] = {7, 5, 9, 13, 11, 6, 4, 8, 12, 10, 1, 2};

// Octal escapes are undone after gnuplot has looked for commands in backquotes and for macros.
// After a leading zero it reads four digits.
std::string gnuplot_string(const std::string& text) {
  std::string quoted = "\"";
  for (const char letter : on_one_line(text)) {
    const bool special = std::string_view("\"'`\\@#").find(letter) != std::string_view::npos;
    quoted += special ? fmt::format("\\{:04o}", static_cast<int>(letter)) : std::string(1, letter);
  }
  return quoted + '"';
}

// Ticks at 1, 2 and 5 where powers of ten alone would be too few, and only those where many.
std::string logarithmic_ticks(double low, double high) {
  const double decades = std::log10(high / low);
  const std::vector<double> steps = decades > 3 ? std::vector{1.0}
                                    : decades > 0.9
                                        ? std::vector{1.0, 2.0, 5.0}
                                        : std::vector{1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 7.0};
  std::vector<std::string> ticks;
  for (int power = std::floor(std::log10(low)); power <= std::log10(high);
       power += 1 + static_cast<int>(decades / 8)) {
    for (const double step : steps) {
      const double tick = step * std::pow(10, power);
      if (tick < low || tick > high) continue;
      ticks.push_back(fmt::format("\"{}\" {:g}",
                                  tick < 1e3   ? fmt::format("{:g}", tick)
                                  : tick < 1e6 ? fmt::format("{:g}k", tick / 1e3)
                                  : tick < 1e9 ? fmt::format("{:g}M", tick / 1e6)
                                               : fmt::format("{:g}", tick),
                                  tick));
    }
  }
  return fmt::format("({})", fmt::join(ticks, ", "));
}

std::string axis_commands(const Plot& plot, char name) {
  const Plot::Axis& axis = name == 'x' ? plot.x : plot.y;
  std::vector<double> values = axis.spans;
  for (const Plot::Curve& curve : plot.curves) {
    for (const Plot::Mark& mark : curve.marks) {
      values.push_back(name == 'x' ? mark.x : mark.y);
    }
  }
  auto [low, high] = std::ranges::minmax(values);
  if (axis.logarithmic) {
    low = std::log10(low);
    high = std::log10(high);
  }
  double margin = low == high ? 0.05 : (high - low) * 0.05;
  if (axis.logarithmic) margin = std::max(margin, (0.4 - (high - low)) / 2);  // room for two ticks
  low -= margin;
  high += margin;
  std::string commands = fmt::format("set {}label {}{}\n", name, gnuplot_string(axis.label),
                                     name == 'x' ? " offset 0,0.8" : "");
  if (axis.logarithmic) {
    low = std::pow(10, low);
    high = std::pow(10, high);
    commands +=
        fmt::format("set logscale {0}\nset {0}tics {1}\n", name, logarithmic_ticks(low, high));
  }
  return commands + fmt::format("set {}range [{:.12g}:{:.12g}]\n", name, low, high);
}

std::string curve_style(const Plot::Curve& curve) {
  const char* colour = palette[curve.colour % palette_size];
  const int point = point_types[curve.marker % std::size(point_types)];
  const std::size_t dash = 1 + curve.marker % 5;
  switch (curve.style) {
    case Plot::Curve::joined:
      return fmt::format("linespoints lc '#{}' lw 1.5 pt {} ps size", colour, point);
    case Plot::Curve::points:
      return fmt::format("points lc '#{}' pt {} ps size", colour, point);
    case Plot::Curve::cloud:
      return fmt::format("points lc '#60{}' pt 7 ps 0.6 * size", colour);
    case Plot::Curve::steps:
      return fmt::format("steps lc '#{}' lw {} dt {}", colour, curve.marker / 5 % 2 == 0 ? 2 : 1,
                         dash);
    case Plot::Curve::line:
      return fmt::format("lines lc '#{}' lw 1.5", colour);
    default:
      return "lines lc '#777777' dt 2";
  }
}

// The notes, broken between words into lines that fit above the axes.
std::vector<std::string> note_lines(const Plot& plot) {
  constexpr std::size_t line_length = 76;
  std::vector<std::string> lines;
  std::vector<std::string_view> words;
  for (const std::string& note : plot.notes) {
    lines.emplace_back();
    split_words(note, words);
    for (const std::string_view word : words) {
      if (!lines.back().empty()) {
        lines.back().size() + word.size() < line_length ? lines.back() += ' '
                                                        : lines.emplace_back();
      }
      lines.back() += word;
    }
  }
  return lines;
}

std::string note_command(const std::vector<std::string>& lines) {
  if (lines.empty()) return "";
  std::vector<std::string> quoted(lines.size());
  std::ranges::transform(lines, quoted.begin(), gnuplot_string);
  return fmt::format("set x2label {} font ',8' tc '#555555'\n", fmt::join(quoted, R"(."\n".)"));
}

}  // namespace

std::string Plot::full_caption() const {
  std::string text = caption;
  for (const std::string& note : notes) text += ' ' + note;
  return text;
}

bool Plot::trim() {
  const auto fits = [](double value, const Axis& axis) {
    return std::isfinite(value) && (value > 0 || !axis.logarithmic);
  };
  std::size_t hidden = 0;
  for (Curve& curve : curves) {
    // A mark without a value was never a point, and whoever made it has said why.
    std::erase_if(curve.marks,
                  [](const Mark& mark) { return std::isnan(mark.x) || std::isnan(mark.y); });
    hidden += std::erase_if(curve.marks,
                            [&](const Mark& mark) { return !fits(mark.x, x) || !fits(mark.y, y); });
  }
  if (hidden != 0) {
    notes.push_back(fmt::format("Leaves out {} at 0, below it or at infinity, off these axes.",
                                counted(hidden, "point")));
  }
  std::erase_if(curves, [](const Curve& curve) { return curve.marks.empty(); });
  return !curves.empty();
}

std::string plot_data(const Plot& plot) {
  std::string text =
      fmt::format("# x: {}\n# y: {}\n", on_one_line(plot.x.label), on_one_line(plot.y.label));
  for (const std::string& note : plot.notes) text += fmt::format("# {}\n", on_one_line(note));
  for (const Plot::Curve& curve : plot.curves) {
    text += fmt::format("# {}\n", curve.title.empty() ? "line" : on_one_line(curve.title));
    for (const Plot::Mark& mark : curve.marks) {
      text += fmt::format("{:.10g} {:.10g}{}{}\n", mark.x, mark.y, mark.label.empty() ? "" : " ",
                          mark.label);
    }
    text += "\n\n";
  }
  return text;
}

std::string plot_script(const Plot& plot) {
  std::vector<std::string> parts;
  std::size_t legend_rows = 0;
  for (std::size_t index = 0; index < plot.curves.size(); ++index) {
    const Plot::Curve& curve = plot.curves[index];
    parts.push_back(fmt::format("data index {} using 1:2 with {} title {}", index,
                                curve_style(curve), gnuplot_string(curve.title)));
    legend_rows += curve.title.empty() ? 0 : 1;
    const auto is_bare = [](const Plot::Mark& mark) { return mark.label.empty(); };
    if (std::ranges::all_of(curve.marks, is_bare)) continue;
    parts.push_back(fmt::format(
        "data index {} using 1:2:3 with labels left offset 0.5,0.5 font ',9' tc '#555555' notitle",
        index));
  }
  // The legend stands below the axes, a row for each curve, so that no name can cover data.
  const std::vector<std::string> notes = note_lines(plot);
  const std::size_t height = 360 + 15 * (legend_rows + notes.size());
  return fmt::format(R"(# To redraw: gnuplot {name}.gp
reset
set encoding utf8
data = '{name}.dat'
set title {title}
{notes}set border 3 lc '#555555'
set tics nomirror out scale 0.5
set grid lt 1 lc '#e6e6e6'
set key below vertical maxcols 1 Left reverse samplen 2.5 height 1
set xtics offset 0,0.4
{x}{y}
set terminal svg size 540,{height} noenhanced font 'sans-serif,12' background 'white'
set output '{name}.svg'
size = 0.8
plot {parts}

set terminal pdfcairo size 4.5,{inches:.2f} noenhanced font 'sans-serif,11'
set output '{name}.pdf'
size = 0.45
replot
unset output
)",
                     fmt::arg("name", plot.name), fmt::arg("title", gnuplot_string(plot.title)),
                     fmt::arg("notes", note_command(notes)),
                     fmt::arg("x", axis_commands(plot, 'x')),
                     fmt::arg("y", axis_commands(plot, 'y')), fmt::arg("height", height),
                     fmt::arg("inches", height / 120.0),
                     fmt::arg("parts", fmt::to_string(fmt::join(parts, ", \\\n     "))));
}

std::string run_gnuplot(const std::filesystem::path& folder, const std::vector<Plot>& plots) {
  std::vector<std::string> words{"gnuplot", "--default-settings"};
  for (const Plot& plot : plots) words.push_back(plot.name + ".gp");
  try {
    return run_tool(words, folder).succeeded ? ""
                                             : "gnuplot failed; mend the cause that it printed";
  } catch (const std::system_error& error) {
    return fmt::format("gnuplot could not be started ({}); install it (Debian: gnuplot-nox)",
                       error.code().message());
  }
}

}  // namespace pathlab::detail
