#include <algorithm>

#include <fmt/format.h>

#include <pathlab/generators/maps/image_maps.hpp>
#include <pathlab/generators/text/text_file.hpp>

namespace pathlab::detail {
namespace {

// Rounded to a whole number from 0 to 255. The colours have the weights of ITU-R BT.601.
int grey_on_paper(Image::Pixel pixel, std::int64_t white) {
  const std::int64_t thousandths = 299 * pixel.red + 587 * pixel.green + 114 * pixel.blue;
  const std::int64_t seen = thousandths * pixel.opacity + 1000 * white * (white - pixel.opacity);
  const std::int64_t brightest = 1000 * white * white;
  return static_cast<int>((255 * seen + brightest / 2) / brightest);
}

}  // namespace

Source map_of_image(const Image& image, int threshold, const GridRules& rules) {
  GridMap map = sized_map(image.width, image.height);
  map.cells.reserve(image.size());
  int darkest = 255;
  int brightest = 0;
  for (std::size_t index = 0; index < image.size(); ++index) {
    const int grey = grey_on_paper(image[index], image.white);
    darkest = std::min(darkest, grey);
    brightest = std::max(brightest, grey);
    map.cells.push_back(grey < threshold ? Cell::blocked : Cell::land);
  }
  const std::string greys = fmt::format(
      "this picture's greys run from {} to {} of 255, and those below 'threshold', {}, are blocked",
      darkest, brightest, threshold);
  if (brightest < threshold) throw InputError(greys + "; so no cell is open");
  Source source = finished_map(std::move(map), {}, rules);
  if (darkest >= threshold && darkest < brightest) source.notes.push_back(greys + "; so none is");
  return source;
}

Source read_image_map(const std::filesystem::path& file, int threshold, const GridRules& rules) {
  Source source = map_of_image(decode_image(read_whole_file(file), file), threshold, rules);
  source.map_name = plain_name(file);
  return source;
}

}  // namespace pathlab::detail
