#include <algorithm>
#include <memory>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <zip.h>

#include <pathlab/generators/input_files.hpp>
#include <pathlab/generators/limits.hpp>
#include <pathlab/generators/maps/array_archive.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

std::size_t index_of_array(zip_t* archive, const std::string& name, const std::string& file) {
  constexpr std::size_t most_listed = 20;
  const auto count = static_cast<std::size_t>(zip_get_num_entries(archive, 0));
  if (count == 0) throw InputError({file}, "this archive holds no array");
  std::vector<std::string> names;
  for (std::size_t index = 0; index < count; ++index) {
    const char* stored = zip_get_name(archive, index, 0);
    std::string_view found = stored != nullptr ? stored : "";
    if (found.ends_with(".npy")) found.remove_suffix(4);
    if (name.empty() ? count == 1 : name == found) return index;
    if (index <= most_listed) names.push_back(index < most_listed ? excerpt(found) : "...");
  }
  throw InputError({file},
                   fmt::format("{}; choose one of {} with 'array'",
                               name.empty() ? "this archive holds several arrays"
                                            : "this archive holds no array named " + excerpt(name),
                               fmt::join(names, ", ")));
}

}  // namespace

std::string unpack_array(const std::filesystem::path& file, const std::string& name) {
  const auto damaged = [&] {
    return InputError({file}, "this archive is cut off or damaged; save or fetch it again");
  };
  protect_input(file);
  const std::unique_ptr<zip_t, void (*)(zip_t*)> archive(
      zip_open(file.c_str(), ZIP_RDONLY, nullptr), zip_discard);
  if (archive == nullptr) throw damaged();
  const std::size_t index = index_of_array(archive.get(), name, file);
  zip_stat_t declared;
  if (zip_stat_index(archive.get(), index, 0, &declared) != 0) throw damaged();
  if (declared.size > whole_file_limit)
    throw InputError({file}, past_limit(whole_file_limit >> 20, "MiB when it is unpacked"));
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> packed(
      zip_fopen_index(archive.get(), index, 0), zip_fclose);
  if (packed == nullptr) throw damaged();

  // The declared size may be false. Reading on to the end also has the checksum compared.
  std::string bytes;
  bytes.reserve(declared.size);
  for (std::vector<char> chunk(1 << 16);;) {
    const zip_int64_t count = zip_fread(packed.get(), chunk.data(), chunk.size());
    if (count == 0) return bytes;
    if (count < 0 || bytes.size() + count > declared.size) throw damaged();
    bytes.append(chunk.data(), count);
  }
}

}  // namespace pathlab::detail
