#pragma once

#include <filesystem>
#include <string>

#include <pathlab/experiments/store/records.hpp>

namespace pathlab::detail {

std::filesystem::path program_path();
// The digest of the running program, which covers an outside program's own components too.
const std::string& build_digest();
// The time, the build and the machine.
Sitting new_sitting();

// Linux hands out memory that it does not have, and later kills the process. With this cap a graph
// that is too large throws std::bad_alloc instead.
void cap_memory_at_what_is_free();
// The bytes that this process may allocate in all, and those that it holds now.
std::size_t memory_allowed();
std::size_t memory_in_use();
// The default for max_memory, with so many queries running at once.
std::size_t memory_for_query(int jobs);

}  // namespace pathlab::detail
