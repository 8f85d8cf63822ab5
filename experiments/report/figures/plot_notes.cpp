#include <algorithm>

#include <fmt/format.h>

#include <pathlab/experiments/report/figures/plot_notes.hpp>
#include <pathlab/experiments/report/text/numbers.hpp>

namespace pathlab::detail {

Comparison first_few(const Comparison& cells, Plot& plot, std::size_t limit) {
  if (cells.size() <= limit) return cells;
  plot.notes.push_back(fmt::format("Shows the first {} of {} algorithms.", limit, cells.size()));
  return {cells.begin(), cells.begin() + limit};
}

void note_caveats(Plot& plot, const Caveats& caveats) {
  if (const std::set<std::string>& names = caveats.without_value; !names.empty()) {
    plot.notes.push_back(fmt::format("Leaves out {} with no value: {}.",
                                     counted(names.size(), "algorithm"),
                                     short_list({names.begin(), names.end()})));
  }
  if (caveats.left_out != 0) {
    plot.notes.push_back(fmt::format(
        "Leaves out {} of {}, for which not every algorithm has a value.",
        with_decimals(caveats.left_out, 0), counted(caveats.queries, "query", "queries")));
  }
  if (caveats.unranked != 0) {
    plot.notes.push_back(fmt::format("Leaves out {} without a rank.",
                                     counted(caveats.unranked, "query", "queries")));
  }
}

std::string noted_mark(Plot& plot, Apart apart) {
  if (apart != Apart::no && std::ranges::count(plot.notes, note_on(apart)) == 0) {
    plot.notes.push_back(note_on(apart));
  }
  return mark_of(apart);
}

std::string undrawn_note(std::size_t families) {
  return counted(families, "more family is", "more families are") + " not drawn.";
}

}  // namespace pathlab::detail
