#include <algorithm>
#include <filesystem>
#include <system_error>

#include <unistd.h>

#include <pathlab/experiments/report/data/column_file.hpp>

namespace pathlab::detail {
namespace {

constexpr std::size_t values_per_page = 4096;

[[noreturn]] void fail_temporary_file() {
  throw std::system_error(errno, std::generic_category(),
                          "the report cannot use a temporary file in " +
                              std::filesystem::temp_directory_path().string() + " (set TMPDIR)");
}

}  // namespace

ColumnFile::ColumnFile() {
  std::string name = std::filesystem::temp_directory_path() / "pathlab-XXXXXX";
  const int descriptor = mkstemp(name.data());
  if (descriptor < 0) fail_temporary_file();
  file_.open(name, std::ios::in | std::ios::out | std::ios::binary);
  unlink(name.c_str());
  close(descriptor);
}

void ColumnFile::append(double value) {
  const auto written = file_.rdbuf()->sputn(reinterpret_cast<const char*>(&value), sizeof value);
  if (written != sizeof value) fail_temporary_file();
}

void ColumnFile::read(std::uint64_t first, std::vector<double>& values) const {
  file_.seekg(first * sizeof(double));
  file_.read(reinterpret_cast<char*>(values.data()), values.size() * sizeof(double));
  if (!file_) fail_temporary_file();
}

void Column::turn_to(std::size_t index) const {
  page_start_ = index;
  page_.resize(std::min(values_per_page, size_ - index));
  file_->read(first_ + index, page_);
}

}  // namespace pathlab::detail
