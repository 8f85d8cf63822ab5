#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <openssl/evp.h>
#include <png.h>

#include <pathlab/experiments/report/figures/picture.hpp>
#include <pathlab/experiments/report/text/escape.hpp>
#include <pathlab/experiments/report/text/numbers.hpp>

namespace pathlab::detail {
namespace {

constexpr double panel_gap = 16;
constexpr double legend_height = 28;
// By Picture::Pixel. Blue and orange stay apart for colour-blind readers.
constexpr std::uint32_t pixel_colours[] = {0xffffff, 0xd9dce1, 0x56b4e9, 0xe69f00};
// By an ErrorMap's pixel: blue below the true distance, and orange above it. The explorer's
// palette.js has the same.
constexpr std::uint32_t error_colours[] = {0xffffff, 0xb8bcc2, 0x2b6cb0, 0x4f93cc,
                                           0x7db5de, 0xa9d0ea, 0xd3e8f5, 0xfdd9a0,
                                           0xfdb264, 0xf5863a, 0xdc5a1c, 0xa83a0c};
static_assert(std::size(error_colours) ==
              ErrorMap::first_band + std::size(ErrorMap::band_ends) + 1);

// What differs between pictures of a search and maps of errors.
struct PanelLayout {
  double panel_size;
  double title_height;
  double legend_width;
  std::span<const std::uint32_t> colours;
};

PanelLayout layout_of(const TitledPicture& titled) {
  if (!titled.picture.views.empty()) return {440, 42, 560, pixel_colours};
  return titled.errors == nullptr ? PanelLayout{300, 42, 560, pixel_colours}
                                  : PanelLayout{400, 58, 432, error_colours};
}

bool is_shaded(const Picture& picture) {
  return std::ranges::any_of(picture.pixels,
                             [](Picture::Pixel pixel) { return pixel >= Picture::shade_step; });
}

// The dearest ground keeps two fifths of its brightness.
std::uint32_t shaded(std::uint32_t colour, int shade) {
  const double brightness = 1 - 0.6 * shade / (Picture::shades - 1);
  std::uint32_t darker = 0;
  for (const int shift : {16, 8, 0})
    darker |= static_cast<std::uint32_t>((colour >> shift & 255) * brightness) << shift;
  return darker;
}

std::string as_png(const Picture& picture, std::span<const std::uint32_t> colours) {
  const std::size_t entries =
      is_shaded(picture) ? Picture::shades * Picture::shade_step : colours.size();
  std::vector<png_byte> palette;
  for (std::size_t pixel = 0; pixel < entries; ++pixel) {
    const std::uint32_t colour = shaded(colours[pixel % Picture::shade_step % colours.size()],
                                        static_cast<int>(pixel / Picture::shade_step));
    for (const int shift : {16, 8, 0}) palette.push_back(static_cast<png_byte>(colour >> shift));
  }
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = picture.width,
                  .height = picture.height,
                  .format = PNG_FORMAT_RGB_COLORMAP,
                  .colormap_entries = static_cast<png_uint_32>(entries)};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string png(size, '\0');
  if (png_image_write_to_memory(&image, png.data(), &size, 0, picture.pixels.data(), 0,
                                palette.data()) == 0)
    throw std::runtime_error(fmt::format("cannot encode a picture: {}", image.message));
  png.resize(size);
  return png;
}

std::string end_marker(double x, double y, bool source) {
  return fmt::format(
      R"(<circle cx="{:.1f}" cy="{:.1f}" r="4" fill="{}" stroke="#111" stroke-width="1.5"/>)", x, y,
      source ? "#fff" : "#111");
}

std::string culprit_marker(double x, double y) {
  return fmt::format(
      R"(<g fill="none"><circle cx="{0:.1f}" cy="{1:.1f}" r="7" stroke="#fff" stroke-width="4.5"/><circle cx="{0:.1f}" cy="{1:.1f}" r="7" stroke="#c0187a" stroke-width="2.5"/></g>)",
      x, y);
}

std::string found_line(const std::string& points) {
  return fmt::format(
      R"(<polyline fill="none" stroke="#111" stroke-width="1.5" stroke-linejoin="round" points="{}"/>)",
      points);
}

// Wider than the line that was found, so that both show where they run together.
std::string best_line(const std::string& points) {
  return fmt::format(
      R"(<polyline fill="none" stroke="#19c37d" stroke-width="4" stroke-linejoin="round" points="{}"/>)",
      points);
}

double zoom_of(const TitledPicture& titled) {
  return layout_of(titled).panel_size / std::max({titled.picture.width, titled.picture.height, 1U});
}

double panel_height(const TitledPicture& titled) {
  return layout_of(titled).title_height + titled.picture.height * zoom_of(titled) + panel_gap;
}

// In a view's top left corner.
std::string axes_label(const Picture::View& view, double x, double y) {
  return fmt::format(
      R"(<rect x="{:.1f}" y="{:.1f}" width="40" height="14" fill="#fff" fill-opacity="0.7"/><text x="{:.1f}" y="{:.1f}" font-size="10" fill="#333">{} &#8594; {} &#8595;</text>)",
      x, y, x + 3, y + 11, html_escaped(view.across), html_escaped(view.down));
}

std::string panel(const TitledPicture& titled) {
  const Picture& picture = titled.picture;
  const PanelLayout layout = layout_of(titled);
  const double zoom = zoom_of(titled);
  // A long line gets smaller letters, so that it stays above its own panel.
  const auto font_size = [&](const std::string& text, double most, double letters_per_size) {
    return std::min(most, letters_per_size * layout.panel_size / (text.size() + 1));
  };
  std::string svg = fmt::format(
      R"(<text y="14" font-size="{0:.1f}" font-weight="bold">{1}</text><text y="32" fill="#555">{2}</text>
<image y="{3}" width="{4:.1f}" height="{5:.1f}" preserveAspectRatio="none"{6} xlink:href="{7}"/>
<rect y="{3}" width="{4:.1f}" height="{5:.1f}" fill="none" stroke="#bbb"/>
)",
      font_size(titled.title, 14, 1.6), html_escaped(on_one_line(titled.title)),
      html_escaped(on_one_line(titled.detail)), layout.title_height, picture.width * zoom,
      picture.height * zoom,
      zoom > 1 ? R"( image-rendering="optimizeSpeed" style="image-rendering:pixelated")" : "",
      data_address("image/png", as_png(picture, layout.colours)));

  const auto x_of = [&](const Point& point) { return (point.x + 0.5) * zoom; };
  const auto y_of = [&](const Point& point) {
    return (point.y + 0.5) * zoom + layout.title_height;
  };
  const auto points_of = [&](const std::vector<Point>& path) {
    std::string points;
    for (const Point& point : path)
      points += fmt::format("{:.1f},{:.1f} ", x_of(point), y_of(point));
    return points;
  };
  const auto marked = [&](const std::vector<Point>& path, const std::vector<Point>& ends) {
    if (ends.empty()) return std::string();
    return found_line(points_of(path)) + '\n' +
           end_marker(x_of(ends.front()), y_of(ends.front()), true) +
           end_marker(x_of(ends.back()), y_of(ends.back()), false);
  };
  for (const Picture::View& view : picture.views) {
    svg += axes_label(view, view.corner.x * zoom, view.corner.y * zoom + layout.title_height);
    svg += marked(view.path, view.path);
  }
  const ErrorMap* errors = titled.errors;
  if (errors != nullptr) {
    svg +=
        fmt::format(R"(<text y="48" font-size="{:.1f}" fill="#555">{}</text>)",
                    font_size(errors->remark, 12, 1.8), html_escaped(on_one_line(errors->remark)));
    svg += best_line(points_of(errors->best_path));
  }
  const std::vector<Point>& ends =
      picture.path.empty() && errors != nullptr ? errors->best_path : picture.path;
  svg += marked(picture.path, ends);
  if (errors != nullptr && !errors->culprit.empty())
    svg += culprit_marker(x_of(errors->culprit.front()), y_of(errors->culprit.front()));
  return svg;
}

std::string placed(double x, double y, const std::string& content) {
  return fmt::format("<g transform=\"translate({:.1f} {:.1f})\">\n{}\n</g>\n", x, y, content);
}

std::string legend_label(int x, const char* text) {
  return fmt::format(R"(<text x="{}" y="10">{}</text>)", x + 17, text);
}

std::string swatch(int x, std::uint32_t colour, const char* text) {
  return fmt::format(R"(<rect x="{}" width="12" height="12" fill="#{:06x}"/>)", x, colour) +
         legend_label(x, text);
}

constexpr double error_legend_height = 104;

// As wide as one map.
std::string error_legend() {
  constexpr int band_width = 40;
  std::string svg =
      R"(<text y="10">estimate / true distance</text><text x="400" y="10" text-anchor="end">above 1 is inadmissible</text>)";
  for (std::size_t band = 0; band <= std::size(ErrorMap::band_ends); ++band) {
    svg += fmt::format(R"(<rect x="{}" y="16" width="{}" height="12" fill="#{:06x}"/>)",
                       band * band_width, band_width, error_colours[ErrorMap::first_band + band]);
    svg += fmt::format(R"(<text x="{}" y="42" text-anchor="middle">{}</text>)", band * band_width,
                       band == 0 ? 0 : ErrorMap::band_ends[band - 1]);
  }
  const std::string lines = found_line("0,6 13,6") + legend_label(0, "path found") +
                            best_line("110,6 123,6") + legend_label(110, "a best path") +
                            culprit_marker(226, 6) + legend_label(222, "culprit");
  const std::string ends = end_marker(7, 6, true) + legend_label(0, "source") +
                           end_marker(117, 6, false) + legend_label(110, "target") +
                           swatch(222, error_colours[Picture::unexplored], "no path from here");
  return svg + placed(0, 56, lines) + placed(0, 78, ends);
}

// On one line, or on two that are as narrow as a picture.
std::string legend(bool in_two_lines) {
  const std::string rest = swatch(0, pixel_colours[Picture::unexplored], "not explored") +
                           end_marker(119, 6, true) + legend_label(112, "source") +
                           end_marker(194, 6, false) + legend_label(187, "target");
  return swatch(0, pixel_colours[Picture::explored_forward], "explored forward") +
         swatch(135, pixel_colours[Picture::explored_backward], "explored backward") +
         (in_two_lines ? placed(0, 20, rest) : placed(283, 0, rest));
}

// Empty if no picture shows costs.
std::string cost_legend(std::span<const TitledPicture> pictures) {
  if (std::ranges::none_of(pictures, [](auto& titled) { return is_shaded(titled.picture); }))
    return "";
  std::string svg;
  for (int shade = 0; shade < Picture::shades; ++shade)
    svg += swatch(12 * shade, shaded(pixel_colours[Picture::unexplored], shade), "");
  const bool is_flat = pictures.front().picture.views.empty();
  return svg +
         legend_label(12 * (Picture::shades - 1),
                      is_flat ? "darker cells cost more" : "darker: more blocked voxels in line");
}

std::string svg_document(double width, double height, const std::string& body) {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}" font-family="sans-serif" font-size="12">
<rect width="100%" height="100%" fill="#fff"/>
{2}</svg>
)",
      width, height, body);
}

}  // namespace

std::string costs_text(double cost, double optimum) {
  if (std::isnan(optimum)) return "there is no path";
  if (std::isnan(cost))
    return "no path was found; the best costs " + Scale::quantity(Unit::cost, optimum);
  const std::string text = "cost " + Scale::quantity(Unit::cost, cost);
  if (cost == optimum) return text + ", which is optimal";
  return fmt::format("{}, {:.3g}% above the best", text, 100 * (cost / optimum - 1));
}

std::string data_address(std::string_view media_type, std::string_view bytes) {
  std::string base64(4 * (bytes.size() / 3 + 1) + 1, '\0');
  base64.resize(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(base64.data()),
                                reinterpret_cast<const unsigned char*>(bytes.data()),
                                bytes.size()));
  return fmt::format("data:{};base64,{}", media_type, base64);
}

std::string pictures_svg(std::span<const TitledPicture> pictures, const std::string& note) {
  const std::size_t per_row = pictures.size() == 4 ? 2 : std::min<std::size_t>(pictures.size(), 3);
  double row_height = 0;
  for (const auto& titled : pictures) row_height = std::max(row_height, panel_height(titled));
  const PanelLayout layout = layout_of(pictures.front());
  const double column_width = layout.panel_size + panel_gap;
  const bool has_errors = pictures.front().errors != nullptr;

  std::string body;
  double bottom = panel_gap;
  for (std::size_t index = 0; index < pictures.size(); ++index) {
    if (index % per_row == 0) bottom += row_height;
    body += placed(panel_gap + (index % per_row) * column_width, bottom - row_height,
                   panel(pictures[index]));
  }
  body += placed(panel_gap, bottom, has_errors ? error_legend() : legend(false));
  if (has_errors) bottom += error_legend_height - legend_height;
  if (const std::string costs = cost_legend(pictures); !costs.empty()) {
    bottom += 20;
    body += placed(panel_gap, bottom, costs);
  }
  if (!note.empty()) {
    bottom += legend_height;
    body +=
        placed(panel_gap, bottom, R"(<text y="6" fill="#555">)" + html_escaped(note) + "</text>");
  }
  return svg_document(std::max(layout.legend_width, panel_gap + per_row * column_width),
                      bottom + legend_height, body);
}

std::vector<std::string> separate_svgs(std::span<const TitledPicture> pictures) {
  const double width = layout_of(pictures.front()).panel_size + panel_gap;
  std::vector<std::string> svgs;
  for (const TitledPicture& titled : pictures) {
    svgs.push_back(
        svg_document(width, panel_height(titled), placed(panel_gap / 2, 0, panel(titled))));
  }
  const bool has_errors = pictures.front().errors != nullptr;
  std::string lines = has_errors ? error_legend() : legend(true);
  const std::string costs = cost_legend(pictures);
  if (!costs.empty()) lines += placed(0, 40, costs);
  const double height = has_errors ? error_legend_height : costs.empty() ? 40 : 60;
  svgs.push_back(svg_document(width, height, placed(panel_gap / 2, 2, lines)));
  return svgs;
}

}  // namespace pathlab::detail
