#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace pathlab::detail {

struct Plot {
  struct Axis {
    std::string label;
    bool logarithmic = true;
  };
  struct Mark {
    double x;
    double y;
    std::string label;
  };
  struct Curve {
    enum Style { joined, points, cloud, steps, line, guide };

    std::string title;  // empty keeps it out of the legend
    Style style = joined;
    std::size_t colour = 0;
    std::size_t marker = 0;
    std::vector<Mark> marks;
  };

  std::string name;  // of its files
  std::string title;
  std::string caption;
  Axis x;
  Axis y;
  std::vector<Curve> curves;

  // Drops what the axes cannot show, and says whether anything is left.
  bool trim();
};

inline constexpr std::size_t palette_size = 8;

// The text of <name>.dat, and of the <name>.gp that turns it into <name>.svg and <name>.pdf.
std::string plot_data(const Plot& plot);
std::string plot_script(const Plot& plot);

// Runs the plots' scripts in one gnuplot process. Returns what went wrong, or nothing.
std::string run_gnuplot(const std::filesystem::path& folder, const std::vector<Plot>& plots);

}  // namespace pathlab::detail
