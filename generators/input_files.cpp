#include <map>
#include <mutex>
#include <optional>

#include <sys/stat.h>

#include <pathlab/generators/input_error.hpp>
#include <pathlab/generators/input_files.hpp>

namespace pathlab::detail {
namespace {

// All names of a file share this.
using FileIdentity = std::pair<dev_t, ino_t>;

// Only a regular file has contents to lose.
std::optional<FileIdentity> identity_of(const std::filesystem::path& file) {
  struct stat facts{};
  if (stat(file.c_str(), &facts) != 0 || !S_ISREG(facts.st_mode)) return std::nullopt;
  return FileIdentity{facts.st_dev, facts.st_ino};
}

struct ProtectedFiles {
  std::mutex mutex;
  std::map<FileIdentity, std::filesystem::path> names;
};

ProtectedFiles& protected_files() {
  static ProtectedFiles files;
  return files;
}

}  // namespace

void protect_input(const std::filesystem::path& file) {
  const auto identity = identity_of(file);
  const std::scoped_lock lock(protected_files().mutex);
  if (identity) protected_files().names[*identity] = file.lexically_normal();
}

void refuse_if_input(const std::filesystem::path& output) {
  const auto identity = identity_of(output);
  if (!identity) return;
  const std::scoped_lock lock(protected_files().mutex);
  const auto input = protected_files().names.find(*identity);
  // The identity of a file that has been removed may have gone to another.
  if (input == protected_files().names.end() || identity_of(input->second) != identity) return;
  throw InputError({output}, "writing here would destroy the input '" + input->second.string() +
                                 "'; choose another place for the output");
}

}  // namespace pathlab::detail
