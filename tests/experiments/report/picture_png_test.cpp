#include <gmock/gmock.h>
#include <openssl/evp.h>
#include <png.h>

#include <pathlab/experiments/drawing/canvas.hpp>
#include <pathlab/experiments/report/figures/picture.hpp>

namespace pathlab::testing {
namespace {

TEST(PicturePng, HasEachPixelInTheLegendsColour) {
  using enum detail::Picture::Pixel;
  const detail::TitledPicture titled{.picture = {.width = 3,
                                                 .height = 2,
                                                 .pixels = {blank, unexplored, explored_forward,
                                                            explored_backward, blank, blank}}};
  const std::string svg = detail::pictures_svg({&titled, 1});
  const std::size_t start = svg.find("base64,") + 7;
  const std::vector<unsigned char> base64(svg.begin() + start, svg.begin() + svg.find('"', start));
  std::vector<unsigned char> png(base64.size());
  ASSERT_GT(EVP_DecodeBlock(png.data(), base64.data(), base64.size()), 0);

  png_image image{.version = PNG_IMAGE_VERSION};
  ASSERT_TRUE(png_image_begin_read_from_memory(&image, png.data(), png.size()));
  image.format = PNG_FORMAT_RGB;
  std::vector<unsigned char> colours(PNG_IMAGE_SIZE(image));
  ASSERT_TRUE(png_image_finish_read(&image, nullptr, colours.data(), 0, nullptr));
  EXPECT_EQ(image.width, 3U);
  EXPECT_THAT(colours,
              ::testing::ElementsAreArray({0xff, 0xff, 0xff, 0xd9, 0xdc, 0xe1, 0x56, 0xb4, 0xe9,
                                           0xe6, 0x9f, 0x00, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff}));
}

TEST(PictureOfALargeMap, KeepsAWallThatIsThinnerThanAPixel) {
  GridMap map{.width = 2000, .height = 40};
  map.cells.assign(std::size_t{map.width} * map.height, Cell::land);
  for (std::size_t y = 0; y < map.height; ++y) map.cells[y * map.width + 1000] = Cell::blocked;
  map.cells[20 * map.width + 500] = Cell::blocked;  // no wall
  const auto problem = detail::stored_problem(Source{map});
  const detail::Picture picture = detail::Canvas(*problem).finish(0, {});
  EXPECT_EQ(std::ranges::count(picture.pixels, detail::Picture::blank), picture.height);
}

}  // namespace
}  // namespace pathlab::testing
