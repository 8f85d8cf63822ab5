#pragma once

#include <pathlab/experiments/plugin/options.hpp>
#include <pathlab/generators/maps/map_builder.hpp>

// The options that say what the letters and numbers of a map mean.
namespace pathlab::detail {

Option cells_option();
// What `cells` says, and the letters that `blocked` names.
Legend legend_in(const Options& options);

Option blocked_option();
Option values_option();
// The numbers that `blocked` names; none if it is absent.
BlockedValues blocked_values_in(const Options& options);
NumberMeaning number_meaning_in(const Options& options);

}  // namespace pathlab::detail
