#pragma once

#include <filesystem>

// No command may write over an input. Whatever finds or reads one of the user's files notes it
// here, and whatever writes or removes a file asks first. The notes last as long as the process.
namespace pathlab::detail {

// Does nothing if there is no such file.
void protect_input(const std::filesystem::path& file);

// Throws an InputError if the path leads to an input, under any name or through any link.
void refuse_if_input(const std::filesystem::path& output);

}  // namespace pathlab::detail
