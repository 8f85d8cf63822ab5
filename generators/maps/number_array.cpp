#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <fstream>
#include <limits>
#include <string_view>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <pathlab/algorithms/graph/types.hpp>
#include <pathlab/generators/limits.hpp>
#include <pathlab/generators/maps/array_archive.hpp>
#include <pathlab/generators/maps/number_array.hpp>
#include <pathlab/generators/text/text_file.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

static_assert(std::endian::native == std::endian::little);
constexpr std::string_view npy_magic = "\x93NUMPY";

double half_float(std::uint64_t bits) {
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const auto fraction = static_cast<double>(bits & 1023);
  double size = std::ldexp(fraction + (exponent > 0 ? 1024 : 0), std::max(exponent, 1) - 25);
  if (exponent == 31) size = fraction == 0 ? std::numeric_limits<double>::infinity() : std::nan("");
  return (bits >> 15) != 0 ? -size : size;
}

// The header of a .npy file is a Python dictionary. This gives the text after one of its keys.
std::string_view after_key(std::string_view header, std::string_view key) {
  const std::size_t colon = header.find(':', header.find(key));
  return colon == std::string_view::npos ? "" : trimmed(header.substr(colon + 1));
}

void read_type(std::string_view type, NumberArray& array, const std::string& file) {
  const std::string_view code = type.size() > 4 ? type.substr(2, type.find(type[0], 2) - 2) : "";
  if (!is_one_of(code, {"b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8"})) {
    throw InputError({file}, fmt::format("a map must hold plain numbers or truth values, and this "
                                         "array's type is {}; convert it with astype(float)",
                                         excerpt(type.substr(0, type.find(',')))));
  }
  array.kind = code[0];
  array.item_bytes = code[1] - '0';
}

// False if it is malformed.
bool read_shape(std::string_view text, NumberArray& array) {
  constexpr std::size_t most_axes = 64;
  if (!text.starts_with('(') || text.find(')') == std::string_view::npos) return false;
  std::string numbers(text.substr(1, text.find(')') - 1));
  // Python 2 ended long numbers with an L.
  std::ranges::replace_if(numbers, [](char letter) { return letter == ',' || letter == 'L'; }, ' ');
  std::vector<std::string_view> words;
  split_words(numbers, words);
  for (const std::string_view word : words) {
    const auto length = parse_count(word);
    if (!length || array.shape.size() == most_axes) return false;
    array.shape.push_back(*length);
  }
  return true;
}

// From Fortran's order, in which the first axis changes fastest.
void reorder(NumberArray& array) {
  std::string ordered(array.bytes.size(), '\0');
  for (std::size_t from = 0; from < array.size(); ++from) {
    std::size_t rest = from;
    std::size_t to = 0;
    for (const std::size_t length : array.shape) {
      to = to * length + rest % length;
      rest /= length;
    }
    std::copy_n(&array.bytes[from * array.item_bytes], array.item_bytes,
                &ordered[to * array.item_bytes]);
  }
  array.bytes = std::move(ordered);
}

NumberArray parse_array(std::string bytes, const std::string& file) {
  const InputError damaged({file}, "this array is cut off or damaged; save it again");
  if (!bytes.starts_with(npy_magic) || bytes.size() < 12)
    throw InputError({file}, "this is not one of NumPy's arrays; save it with numpy.save or savez");
  const std::size_t length_bytes = bytes[6] == 1 ? 2 : 4;
  std::size_t header_length = 0;
  std::memcpy(&header_length, &bytes[8], length_bytes);
  const std::size_t start = 8 + length_bytes + header_length;
  if (start > bytes.size()) throw InputError(damaged);
  const std::string header = bytes.substr(8 + length_bytes, header_length);

  NumberArray array;
  const std::string_view type = after_key(header, "descr");
  read_type(type, array, file);
  if (!read_shape(after_key(header, "shape"), array)) throw InputError(damaged);
  UnsignedWide declared = array.item_bytes;
  for (const std::size_t length : array.shape)
    declared = std::min<UnsignedWide>(declared * length, whole_file_limit + 1);
  if (declared > whole_file_limit)
    throw InputError({file}, past_limit(whole_file_limit >> 20, "MiB of numbers"));
  if (declared > bytes.size() - start) throw InputError(damaged);
  if (declared < bytes.size() - start)
    throw InputError({file}, "more follows this array; save several with numpy.savez or stack");
  array.bytes = std::move(bytes.erase(0, start));
  if (type[1] == '>') {
    for (auto item = array.bytes.begin(); item != array.bytes.end(); item += array.item_bytes)
      std::reverse(item, item + array.item_bytes);
  }
  if (after_key(header, "fortran_order").starts_with("True")) reorder(array);
  return array;
}

}  // namespace

double NumberArray::operator[](std::size_t index) const {
  std::uint64_t bits = 0;
  if (item_bytes == 1) {
    bits = static_cast<unsigned char>(bytes[index]);
  } else {
    std::memcpy(&bits, &bytes[index * item_bytes], item_bytes);
  }
  if (kind == 'f') {
    if (item_bytes == 2) return half_float(bits);
    return item_bytes == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                           : std::bit_cast<double>(bits);
  }
  if (kind != 'i') return kind == 'b' ? double(bits != 0) : static_cast<double>(bits);
  const std::size_t spare_bits = 64 - 8 * item_bytes;
  return static_cast<double>(static_cast<std::int64_t>(bits << spare_bits) >> spare_bits);
}

std::string NumberArray::shape_text() const {
  return fmt::format("({}{})", fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
}

std::string NumberArray::saved() const {
  std::string header = fmt::format("{{'descr': '<{}{}', 'fortran_order': False, 'shape': {}}}",
                                   kind, item_bytes, shape_text());
  // The numbers start at a multiple of 64.
  header.append(63 - (10 + header.size()) % 64, ' ').append("\n");
  const char version_and_length[] = {1, 0, static_cast<char>(header.size()),
                                     static_cast<char>(header.size() >> 8)};
  return std::string(npy_magic).append(version_and_length, 4).append(header).append(bytes);
}

NumberArray read_array(const std::filesystem::path& file, const std::string& name) {
  char start[2] = {};
  std::ifstream(file, std::ios::binary).read(start, 2);
  if (start[0] == 'P' && start[1] == 'K') return parse_array(unpack_array(file, name), file);
  if (!name.empty())
    throw InputError({file}, "this file is one array with no name; remove 'array'");
  return parse_array(read_whole_file(file), file);
}

}  // namespace pathlab::detail
