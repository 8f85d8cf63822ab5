#include <algorithm>
#include <utility>

#include <boost/iostreams/device/file.hpp>
#include <boost/iostreams/filter/bzip2.hpp>
#include <boost/iostreams/filter/gzip.hpp>
#include <boost/iostreams/filter/lzma.hpp>
#include <boost/iostreams/filtering_streambuf.hpp>
#include <fmt/format.h>

#include <pathlab/generators/input_files.hpp>
#include <pathlab/generators/limits.hpp>
#include <pathlab/generators/text/text_file.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

constexpr std::streamsize chunk_bytes = 1 << 16;

std::unique_ptr<std::streambuf> open_bytes(const std::filesystem::path& file) {
  namespace io = boost::iostreams;
  const io::file_source device(file, std::ios::binary);
  if (!device.is_open() || std::filesystem::is_directory(file)) {
    throw InputError({file}, "cannot read this file; check its path and permissions");
  }
  protect_input(file);
  auto bytes = std::make_unique<io::filtering_istreambuf>();
  const std::string extension = lowered(file.extension().string());
  if (extension == ".gz") bytes->push(io::gzip_decompressor(), chunk_bytes);
  if (extension == ".bz2") bytes->push(io::bzip2_decompressor(), chunk_bytes);
  if (extension == ".xz") bytes->push(io::lzma_decompressor(), chunk_bytes);
  bytes->push(device, chunk_bytes);
  return bytes;
}

// False at the end of the file.
bool append_chunk(std::streambuf& bytes, std::string& text, const std::string& file) {
  const std::size_t kept = text.size();
  text.resize(kept + chunk_bytes);
  try {
    text.resize(kept + bytes.sgetn(text.data() + kept, chunk_bytes));
  } catch (const std::ios::failure&) {
    throw InputError(
        {file}, "the file is cut off, damaged or not compressed as its name says; fetch it again");
  }
  return text.size() > kept;
}

}  // namespace

std::filesystem::path plain_name(const std::filesystem::path& file) {
  const std::string extension = lowered(file.extension().string());
  const bool compressed = extension == ".gz" || extension == ".bz2" || extension == ".xz";
  return compressed ? file.stem() : file.filename();
}

std::string plain_extension(const std::filesystem::path& file) {
  return lowered(plain_name(file).extension().string());
}

std::size_t check_whole_file_limit(const std::filesystem::path& file) {
  const auto bytes = open_bytes(file);
  const bool packed = plain_name(file) != file.filename();
  std::size_t size = packed ? 0 : std::filesystem::file_size(file);
  std::string text;
  for (; packed && size <= whole_file_limit && append_chunk(*bytes, text, file); text.clear()) {
    size += text.size();
  }
  if (size > whole_file_limit) {
    throw InputError({file}, past_limit(whole_file_limit >> 20, "MiB of text"));
  }
  return size;
}

std::string read_whole_file(const std::filesystem::path& file) {
  std::string text;
  // Measuring first means that no memory goes to a file that is then refused.
  text.reserve(check_whole_file_limit(file) + chunk_bytes);
  for (const auto bytes = open_bytes(file); append_chunk(*bytes, text, file);) continue;
  return text;
}

TextFile::TextFile(const std::filesystem::path& file) : name_(file), bytes_(open_bytes(file)) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (read_more() && buffer_.starts_with(byte_order_mark)) unread_ = byte_order_mark.size();
}

bool TextFile::next() {
  const auto ends_line = [](char letter) { return letter == '\n' || letter == '\r'; };
  std::size_t length = 0;
  // One byte past the ending is needed too, to tell CR from CRLF.
  do {
    const auto start = buffer_.begin() + unread_;
    length = std::find_if(start + length, buffer_.end(), ends_line) - start;
    if (length > line_byte_limit) {
      throw InputError({name_, number_ + 1},
                       fmt::format("a line may be {} MiB at most", line_byte_limit >> 20));
    }
  } while (unread_ + length + 1 >= buffer_.size() && read_more());

  const std::string_view rest = std::string_view(buffer_).substr(unread_);
  if (rest.empty()) return false;
  line_ = rest.substr(0, length);
  unread_ += std::min(rest.size(), length + (rest.substr(length).starts_with("\r\n") ? 2 : 1));
  ++number_;
  return true;
}

bool TextFile::read_more() {
  buffer_.erase(0, std::exchange(unread_, 0));
  const std::size_t kept = buffer_.size();
  const bool more = append_chunk(*bytes_, buffer_, name_);
  if (buffer_.find('\0', kept) != std::string::npos) {
    throw InputError({name_},
                     "this is not UTF-8 text; save it as UTF-8, or if it is compressed, end its "
                     "name in .gz, .bz2 or .xz");
  }
  return more;
}

}  // namespace pathlab::detail
