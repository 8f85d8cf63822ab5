#pragma once

#include <pathlab/experiments/cli/command.hpp>
#include <pathlab/experiments/suite/suite.hpp>

// For the commands that take a suite.
namespace pathlab::detail {

// For a command that builds its Surroundings without suite_flags.
Flag allow_commands_flag();
// SUITE, `own`, --data, --base and --allow-commands.
std::vector<Flag> suite_flags(const std::vector<Flag>& own = {});

// The file of that name, or else the shipped suite of that name.
std::filesystem::path locate_suite(const std::string& name);
// `folder`, then --data, PATHLAB_DATA or ./data.
Surroundings surroundings_of(const std::filesystem::path& folder, const Arguments& arguments,
                             const Registry& registry);
Suite read_suite(const Arguments& arguments, const Registry& registry);
// --out, or else results/<suite name>.
std::filesystem::path results_folder(const Arguments& arguments, const Suite& suite);

}  // namespace pathlab::detail
