#pragma once

#include <cstdint>
#include <string>

namespace pathlab::detail {

// A picture's samples as its file has them, with no gamma or colour profile applied.
struct Image {
  // Each from 0 to `white`.
  struct Pixel {
    int red;
    int green;
    int blue;
    int opacity;
  };

  std::uint32_t width = 0;
  std::uint32_t height = 0;
  int channels = 1;  // grey, grey and opacity, RGB, or RGB and opacity
  int white = 255;
  std::string samples;  // from the top left; above 255 each is two bytes, the high one first

  std::size_t size() const { return std::size_t{width} * height; }
  Pixel operator[](std::size_t index) const;
};

// A PNG, PGM or PPM, told apart by its content. `name` is for messages. A declared size past the
// limit, or past what the bytes could hold, is refused before anything is unpacked.
Image decode_image(const std::string& bytes, const std::string& name);

}  // namespace pathlab::detail
