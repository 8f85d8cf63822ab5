#include <algorithm>
#include <charconv>
#include <csetjmp>
#include <string_view>

#include <fmt/format.h>
#include <png.h>

#include <pathlab/generators/grid_rules.hpp>
#include <pathlab/generators/limits.hpp>
#include <pathlab/generators/maps/image.hpp>

namespace pathlab::detail {
namespace {

[[noreturn]] void refuse_image(const std::string& name, std::string_view cause) {
  throw InputError({name}, fmt::format("this picture is cut off or damaged: {}", cause));
}

Image sized_image(std::uint64_t width, std::uint64_t height, const std::string& name) {
  if (width == 0 || height == 0) refuse_image(name, "it has no pixels");
  const GridMap size = sized_map(width, height, {name});
  return {.width = size.width, .height = size.height};
}

// libpng's simpler interface would change the greys of a 16-bit picture, to correct its gamma.
class PngDecoder {
 public:
  PngDecoder(std::string_view bytes, const std::string& name) : rest_(bytes), name_(name) {}
  PngDecoder(const PngDecoder&) = delete;
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Image decode() {
    const std::size_t packed_bytes = rest_.size();
    guarded([&] {
      png_set_read_fn(png_, this, read);
      png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
      png_read_info(png_, info_);
    });
    Image image =
        sized_image(png_get_image_width(png_, info_), png_get_image_height(png_, info_), name_);
    constexpr std::size_t best_compression = 1032;  // of deflate
    if (png_get_rowbytes(png_, info_) * image.height / best_compression > packed_bytes)
      refuse_image(name_, "it is too short for the size that it declares");
    int passes = 0;
    guarded([&] {
      png_set_expand(png_);  // palettes, greys of a few bits and a transparent colour
      passes = png_set_interlace_handling(png_);
      png_read_update_info(png_, info_);
    });
    image.channels = png_get_channels(png_, info_);
    image.white = (1 << png_get_bit_depth(png_, info_)) - 1;
    const std::size_t row_bytes = png_get_rowbytes(png_, info_);
    if (row_bytes * image.height > whole_file_limit)
      throw InputError({name_}, past_limit(whole_file_limit >> 20, "MiB of pixels"));
    image.samples.resize(row_bytes * image.height);
    guarded([&] {
      auto* const first = reinterpret_cast<png_bytep>(image.samples.data());
      for (std::size_t row = 0; row < std::size_t{image.height} * passes; ++row)
        png_read_row(png_, first + row % image.height * row_bytes, nullptr);
    });
    return image;
  }

 private:
  // An error jumps out of the calls, so they may hold nothing that has a destructor.
  void guarded(const auto& calls) {
    if (info_ == nullptr) throw std::bad_alloc();
    if (setjmp(png_jmpbuf(png_)) != 0) refuse_image(name_, error_);
    calls();
  }

  static void read(png_structp png, png_bytep into, std::size_t count) {
    std::string_view& rest = static_cast<PngDecoder*>(png_get_io_ptr(png))->rest_;
    if (count > rest.size()) png_error(png, "it ends early");
    std::copy_n(rest.begin(), count, into);
    rest.remove_prefix(count);
  }

  static void fail(png_structp png, png_const_charp message) {
    static_cast<PngDecoder*>(png_get_error_ptr(png))->error_ = message;
    png_longjmp(png, 1);
  }

  std::string_view rest_;
  const std::string& name_;
  std::string error_;
  png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail,
                                            [](png_structp, png_const_charp) {});
  png_infop info_ = png_create_info_struct(png_);
};

// P2 and P3 spell their samples in digits, and P5 and P6 in bytes. Netpbm's library reads only from
// files and reports errors through global state, so it would not serve a program with threads.
Image decode_netpbm(std::string_view rest, const std::string& name) {
  const char type = rest[1];
  rest.remove_prefix(2);
  const auto skip_to = [&](std::size_t place) { rest.remove_prefix(std::min(place, rest.size())); };
  const auto next_number = [&] {
    constexpr std::string_view spaces = " \t\r\n\f\v";
    for (skip_to(rest.find_first_not_of(spaces)); rest.starts_with('#');
         skip_to(rest.find_first_not_of(spaces))) {
      skip_to(rest.find_first_of("\r\n"));
    }
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), number);
    if (error != std::errc{}) refuse_image(name, "a number is missing");
    skip_to(end - rest.data());
    return number;
  };
  const std::uint64_t width = next_number();
  Image image = sized_image(width, next_number(), name);
  const std::uint64_t white = next_number();
  if (white == 0 || white > 65535) refuse_image(name, "its white must be from 1 to 65535");
  image.white = static_cast<int>(white);
  image.channels = type == '3' || type == '6' ? 3 : 1;
  const std::size_t count = image.size() * image.channels;
  const std::size_t bytes = count * (white > 255 ? 2 : 1);
  const bool is_binary = type >= '5';
  // One space ends the header, but a program on Windows may have written two.
  if (is_binary) skip_to(rest.starts_with("\r\n") && rest.size() > bytes + 1 ? 2 : 1);
  if (rest.size() < (is_binary ? bytes : count))
    refuse_image(name, "it is too short for the size that it declares");
  if (is_binary) image.samples = rest.substr(0, bytes);
  while (image.samples.size() < bytes) {
    const std::uint64_t sample = next_number();
    if (sample > white) refuse_image(name, "a pixel is brighter than its white");
    if (white > 255) image.samples += static_cast<char>(sample >> 8);
    image.samples += static_cast<char>(sample);
  }
  return image;
}

}  // namespace

Image::Pixel Image::operator[](std::size_t index) const {
  const auto sample = [&](int channel) {
    const std::size_t place = index * channels + channel;
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(samples[at]); };
    return std::min(white, white > 255 ? byte(2 * place) * 256 + byte(2 * place + 1) : byte(place));
  };
  const int opacity = channels % 2 == 0 ? sample(channels - 1) : white;
  if (channels >= 3) return {sample(0), sample(1), sample(2), opacity};
  const int grey = sample(0);
  return {grey, grey, grey, opacity};
}

Image decode_image(const std::string& bytes, const std::string& name) {
  if (bytes.starts_with("\x89PNG")) return PngDecoder(bytes, name).decode();
  for (const char* start : {"P2", "P3", "P5", "P6"}) {
    if (bytes.starts_with(start)) return decode_netpbm(bytes, name);
  }
  throw InputError({name}, "this is not a PNG, PGM or PPM picture; save it as one of those");
}

}  // namespace pathlab::detail
