#include <algorithm>
#include <map>

#include <fmt/format.h>

#include <pathlab/experiments/explorer/step_table.hpp>

namespace pathlab::detail {
namespace {

constexpr std::size_t step_limit = 200;
constexpr std::size_t list_limit = 20;
constexpr std::size_t line_width = 32;  // of a list, so that the table fits a page

using Lines = std::vector<std::string>;

// Two decimals at most, but enough digits to tell a small number from zero.
std::string short_number(double value) {
  if (value > 0 && value < 1) return fmt::format("{:.3g}", value);
  std::string text = fmt::format("{:.2f}", value);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

Lines wrapped_list(Lines items, std::size_t width) {
  if (items.size() > list_limit + 1) {
    items[list_limit] = fmt::format("and {} more", items.size() - list_limit);
    items.resize(list_limit + 1);
  }
  Lines lines;
  for (const std::string& item : items) {
    if (!lines.empty()) lines.back() += ';';
    if (lines.empty() || lines.back().size() + item.size() >= width) {
      lines.push_back(item);
    } else {
      lines.back() += ' ' + item;
    }
  }
  return lines;
}

class StepWriter {
 public:
  StepWriter(const Problem& problem, const Trace& trace)
      : problem_(problem), instance_(problem.instance()), trace_(trace) {
    for (const Side side : {forward, backward}) {
      const auto on_side = [&](const Event& event) { return event.side == side; };
      if (std::ranges::any_of(trace.events, on_side)) sides_.push_back(side);
    }
  }

  Table write() {
    write_headings();
    for (const Event& event : trace_.events) {
      if (event.kind == Event::expanded) write_step();
      if (step_ > step_limit) {
        table_.notes.push_back(
            fmt::format("These are the first {} of {} steps.", step_limit, *trace_.row.expanded));
        return table_;
      }
      apply(event);
    }
    write_step();
    return table_;
  }

 private:
  struct Lists {
    std::map<NodeId, Cost> open;
    std::vector<NodeId> closed;  // the latest first
  };

  bool two_sided() const { return sides_.size() == 2; }
  std::string name(NodeId node) const { return problem_.name_of(node); }
  double in_units(Cost cost) const { return static_cast<double>(cost) / instance_.unit(); }
  double weighted_h(Side side, NodeId node) const {
    const std::vector<Cost>& estimates = trace_.estimates[side];
    return estimates.empty() ? 0
                             : trace_.configuration->weight().value() * in_units(estimates[node]);
  }

  std::string label(Side side, NodeId node, Cost g) const {
    if (trace_.estimates[side].empty())
      return fmt::format("{} ({})", name(node), short_number(in_units(g)));
    const double h = weighted_h(side, node);
    return fmt::format("{} ({}+{}={})", name(node), short_number(in_units(g)), short_number(h),
                       short_number(in_units(g) + h));
  }

  void write_headings() {
    const Configuration& configuration = *trace_.configuration;
    table_ = {.name = "steps-" + configuration.entry->id,
              .title = "Steps of " + configuration.entry->id,
              .headings = {{"step"}, {"expanded"}}};
    for (const Side side : sides_) {
      const std::string prefix = side == backward ? "backward " : two_sided() ? "forward " : "";
      table_.headings.insert(table_.headings.end(), {{prefix + "open"}, {prefix + "closed"}});
    }
    if (two_sided()) table_.headings.push_back({"best meeting"});
    table_.label_columns = table_.headings.size();
    const double weight = configuration.weight().value();
    table_.notes = {
        fmt::format("Open nodes show {}, the least first; closed nodes the latest first.",
                    !configuration.options.has("heuristic") ? "g"
                    : weight == 1                           ? "g+h=f"
                                                            : fmt::format("g+{}h=f", weight))};
  }

  void apply(const Event& event) {
    Lists& lists = lists_[event.side];
    if (event.kind == Event::met) {
      meeting_ = fmt::format("{} ({})", name(event.node), short_number(in_units(event.g)));
      return;
    }
    if (event.kind == Event::started) lists = {};
    std::erase(lists.closed, event.node);
    if (event.kind == Event::started || event.kind == Event::opened) {
      lists.open[event.node] = event.g;
      return;
    }
    lists.open.erase(event.node);
    lists.closed.insert(lists.closed.begin(), event.node);
    if (event.kind == Event::expanded)
      expanded_ = name(event.node) + (event.side == backward && two_sided() ? ", backward" : "");
  }

  Lines open_list(Side side) const {
    std::vector<std::pair<NodeId, Cost>> open(lists_[side].open.begin(), lists_[side].open.end());
    std::ranges::sort(open, {}, [&](const auto& entry) {
      return std::tuple(in_units(entry.second) + weighted_h(side, entry.first), -entry.second,
                        entry.first);
    });
    Lines items;
    for (const auto& [node, g] : open) items.push_back(label(side, node, g));
    return wrapped_list(items, line_width / sides_.size());
  }

  Lines closed_list(Side side) const {
    Lines items;
    for (const NodeId node : lists_[side].closed) items.push_back(name(node));
    return wrapped_list(items, line_width / sides_.size());
  }

  // Long lists go on in further rows.
  void write_step() {
    std::vector<Lines> columns{{expanded_}};
    for (const Side side : sides_)
      columns.insert(columns.end(), {open_list(side), closed_list(side)});
    if (two_sided()) columns.push_back({meeting_});
    const std::size_t height = std::ranges::max(columns, {}, &Lines::size).size();
    for (std::size_t line = 0; line < height; ++line) {
      auto& row = table_.rows.emplace_back(1, Table::Entry{std::to_string(step_)});
      for (const Lines& lines : columns) row.push_back({line < lines.size() ? lines[line] : ""});
    }
    ++step_;
  }

  const Problem& problem_;
  const Instance& instance_;
  const Trace& trace_;
  std::vector<Side> sides_;
  std::array<Lists, 2> lists_;
  std::size_t step_ = 0;
  std::string expanded_;
  std::string meeting_;
  Table table_;
};

}  // namespace

Table step_table(const Problem& problem, const Trace& trace) {
  return StepWriter(problem, trace).write();
}

}  // namespace pathlab::detail
