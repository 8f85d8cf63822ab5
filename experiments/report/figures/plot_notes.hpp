#pragma once

#include <pathlab/experiments/report/figures/plot.hpp>
#include <pathlab/experiments/report/statistics/cells.hpp>

// The notes that all kinds of figure share.
namespace pathlab::detail {

inline constexpr std::size_t curve_limit = 12;

// As many algorithms as a plot can show, with a note if that is not all.
Comparison first_few(const Comparison& cells, Plot& plot, std::size_t limit = curve_limit);

void note_caveats(Plot& plot, const Caveats& caveats);

// The mark for a curve or point, which the plot's notes then explain.
std::string noted_mark(Plot& plot, Apart apart);

std::string undrawn_note(std::size_t families);

}  // namespace pathlab::detail
