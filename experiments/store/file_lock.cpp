#include <system_error>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <pathlab/experiments/store/file_lock.hpp>
#include <pathlab/generators/input_error.hpp>

namespace pathlab::detail {

FileLock::FileLock(const std::filesystem::path& file, WhenHeld when_held) {
  const std::filesystem::path folder = file.parent_path();
  std::error_code error;
  create_directories(folder, error);
  if (!error) descriptor_ = open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor_ < 0) {
    if (!error) error.assign(errno, std::generic_category());
    throw InputError(
        {folder}, "cannot write here (" + error.message() + "); choose another folder with --out");
  }
  if (flock(descriptor_, when_held == wait ? LOCK_EX : LOCK_EX | LOCK_NB) == 0) return;
  const int cause = errno;
  close(descriptor_);
  if (cause != EWOULDBLOCK) {
    throw std::system_error(cause, std::generic_category(), "cannot lock " + file.string());
  }
  throw InputError({folder},
                   "another pathlab is writing to this folder; wait for it to end, or choose "
                   "another folder with --out");
}

FileLock::~FileLock() { close(descriptor_); }

}  // namespace pathlab::detail
