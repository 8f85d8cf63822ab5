#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include <pathlab/experiments/explorer/held_nodes.hpp>
#include <pathlab/experiments/explorer/open_order.hpp>
#include <pathlab/experiments/explorer/shown_estimates.hpp>
#include <pathlab/experiments/explorer/step_table.hpp>
#include <pathlab/generators/text/alphabetical.hpp>

namespace pathlab::detail {
namespace {

constexpr std::size_t step_limit = 200;
constexpr std::size_t list_limit = 20;
constexpr std::size_t line_width = 32;  // of a list, so that the table fits a page

using Lines = std::vector<std::string>;

// Two decimals at most, but enough digits to tell a small number from zero.
std::string short_number(double value) {
  if (std::isinf(value)) return "inf";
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
      : problem_(problem),
        instance_(problem.instance()),
        trace_(trace),
        order_(open_order_of(*trace.configuration)),
        estimates_(trace, instance_.unit()) {
    for (const Side side : {forward, backward}) {
      const auto on_side = [&](const Event& event) { return event.side == side; };
      if (std::ranges::any_of(trace.events, on_side)) sides_.push_back(side);
    }
  }

  Table write() {
    write_headings();
    std::size_t applied = 0;
    for (const Event& event : trace_.events) {
      if (event.kind == Event::expanded) write_step();
      if (step_ > step_limit) {
        table_.notes.push_back(
            fmt::format("These are the first {} of {} steps.", step_limit, *trace_.row.expanded));
        return table_;
      }
      apply(event);
      estimates_.advance_to(++applied, [&](const Trace::Number& number) {
        if (order_ == OpenOrder::least_backed_up && number.name == "F")
          held_.set_value(number.node, number.value);
      });
    }
    write_step();
    return table_;
  }

 private:
  struct Waiting {
    Cost g;
    std::int64_t since;  // counts the nodes opened
  };
  struct Lists {
    std::map<NodeId, Waiting> open;
    std::vector<NodeId> closed;  // the latest first
  };

  bool ignores_g() const { return order_ == OpenOrder::least_h; }
  bool forgets() const {
    return order_ == OpenOrder::stack || order_ == OpenOrder::least_backed_up;
  }
  bool two_sided() const { return sides_.size() == 2; }
  std::string name(NodeId node) const { return problem_.name_of(node); }
  double in_units(Cost cost) const { return static_cast<double>(cost) / instance_.unit(); }
  Cost h(Side side, NodeId node) const { return estimates_.h(side, node); }
  double weighted_h(Side side, NodeId node) const {
    const double weight = trace_.configuration->weight().value();
    const bool is_dead_end = weight > 0 && h(side, node) >= trace_.configuration->heuristic.no_path;
    return is_dead_end ? INFINITY : weight * in_units(h(side, node));
  }

  // By the exact key, and then as the search breaks ties.
  auto place_in_line(Side side, NodeId node, Waiting waiting) const {
    const Options& options = trace_.configuration->options;
    const std::string ties = options.has("ties") ? options.text("ties") : "high-g";
    const Fraction weight = ignores_g() ? Fraction{1, 0} : trace_.configuration->weight();
    return std::tuple(weight.denominator * waiting.g + weight.numerator * h(side, node),
                      ties == "high-g"  ? -waiting.g
                      : ties == "low-g" ? waiting.g
                                        : 0,
                      ties == "name" ? alphabetical_key(name(node)) : "",
                      ties == "fifo" ? waiting.since : -waiting.since);
  }

  std::string label(Side side, NodeId node, Cost g) const {
    if (!estimates_.exist(side))
      return fmt::format("{} ({})", name(node), short_number(in_units(g)));
    const double weighted = weighted_h(side, node);
    if (ignores_g()) return fmt::format("{} ({})", name(node), short_number(weighted));
    return fmt::format("{} ({}+{}={})", name(node), short_number(in_units(g)),
                       short_number(weighted), short_number(in_units(g) + weighted));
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
    table_.notes = {note()};
    if (order_ == OpenOrder::stack)
      table_.notes.emplace_back("Where nothing is closed, a new iteration begins.");
  }

  std::string note() const {
    const Configuration& configuration = *trace_.configuration;
    const double weight = configuration.weight().value();
    const bool has_h = configuration.options.has("heuristic") || estimates_.exist(forward);
    const std::string numbers = !has_h        ? "g"
                                : ignores_g() ? "h"
                                : weight == 1 ? "g+h=f"
                                              : fmt::format("g+{}h=f", weight);
    const Options& options = configuration.options;
    const bool is_batched = options.has("queue") && options.text("queue") == "batched";
    const char* order = ", the least first";
    if (order_ == OpenOrder::other || is_batched)
      order = " and are sorted by it, but need not be expanded in that order";
    if (order_ == OpenOrder::stack) order = ", the top of the stack first";
    if (order_ == OpenOrder::least_backed_up)
      order = ", or the higher value that was backed up or inherited, the least first";
    return fmt::format("Open nodes show {}{}; closed nodes {}the latest first.", numbers, order,
                       forgets() ? "are those of the current path, " : "");
  }

  void apply(const Event& event) {
    Lists& lists = lists_[event.side];
    if (event.kind == Event::met) {
      meeting_ = fmt::format("{} ({})", name(event.node), short_number(in_units(event.g)));
      return;
    }
    if (event.kind == Event::expanded)
      expanded_ = name(event.node) + (event.side == backward && two_sided() ? ", backward" : "");
    if (forgets()) return held_.apply(event);
    if (event.kind == Event::started) lists = {};
    std::erase(lists.closed, event.node);
    if (event.kind == Event::started || event.kind == Event::opened) {
      lists.open[event.node] = {event.g, ++opened_};
      return;
    }
    lists.open.erase(event.node);
    lists.closed.insert(lists.closed.begin(), event.node);
  }

  Lines held_list() const {
    std::vector<HeldNodes::Entry> open = held_.waiting();
    // On a stack none has a value, so the newest is first.
    std::ranges::sort(open, {}, [](const auto& one) { return std::pair(one.value, -one.since); });
    Lines items;
    items.reserve(open.size());
    for (const HeldNodes::Entry& entry : open) {
      const bool is_raised = entry.value && !std::isinf(weighted_h(forward, entry.node)) &&
                             *entry.value > in_units(entry.g + h(forward, entry.node));
      items.push_back(is_raised
                          ? fmt::format("{} ({})", name(entry.node), short_number(*entry.value))
                          : label(forward, entry.node, entry.g));
    }
    return wrapped_list(items, line_width);
  }

  Lines open_list(Side side) const {
    if (forgets()) return held_list();
    std::vector<std::pair<NodeId, Waiting>> open(lists_[side].open.begin(),
                                                 lists_[side].open.end());
    std::ranges::sort(open, {}, [&](const auto& entry) {
      return place_in_line(side, entry.first, entry.second);
    });
    Lines items;
    for (const auto& [node, waiting] : open) items.push_back(label(side, node, waiting.g));
    return wrapped_list(items, line_width / sides_.size());
  }

  Lines closed_list(Side side) const {
    Lines items;
    for (auto entry = held_.path().rbegin(); entry != held_.path().rend(); ++entry)
      items.push_back(name(entry->node));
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
  OpenOrder order_;
  ShownEstimates estimates_;
  HeldNodes held_;  // in place of lists_, if the search forgets
  std::vector<Side> sides_;
  std::array<Lists, 2> lists_;
  std::size_t step_ = 0;
  std::int64_t opened_ = 0;
  std::string expanded_;
  std::string meeting_;
  Table table_;
};

}  // namespace

Table step_table(const Problem& problem, const Trace& trace) {
  return StepWriter(problem, trace).write();
}

}  // namespace pathlab::detail
