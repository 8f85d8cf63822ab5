#include <unordered_map>

#include <nlohmann/json.hpp>

#include <pathlab/experiments/drawing/positions.hpp>
#include <pathlab/experiments/explorer/posthoc.hpp>
#include <pathlab/experiments/explorer/shown_estimates.hpp>
#include <pathlab/experiments/store/output_file.hpp>
#include <pathlab/generators/node_copies.hpp>

namespace pathlab::detail {
namespace {

constexpr std::string_view posthoc_head = R"({"version": "1.4.0",
"views": {"main": [{"$": "rect", "x": "${{ $.x }}", "y": "${{ $.y }}", "width": 1, "height": 1,
                    "fill": "${{ $.colour }}"}]},
"pivot": {"x": "${{ $.x + 0.5 }}", "y": "${{ $.y + 0.5 }}", "scale": 1},
"events": [)";

class PosthocWriter {
 public:
  PosthocWriter(const Instance& instance, const Trace& trace, const std::filesystem::path& file)
      : instance_(instance),
        trace_(trace),
        estimates_(trace, instance.unit()),
        positions_(screen_positions(instance.source())),
        file_(file) {}

  void write(Query query) {
    file_.write(posthoc_head);
    add("source", forward, query.source, {}, "#009e73");
    add("destination", forward, query.target, {}, "#009e73");
    for (std::size_t index = 0; index < trace_.events.size(); ++index) {
      const Event& event = trace_.events[index];
      // A search shows a node's h just after it has opened it.
      const bool opens = event.kind == Event::started || event.kind == Event::opened;
      estimates_.advance_to(opens ? index + 1 : index);
      follow(event);
    }
    for (const Side side : {forward, backward}) close_current(side);
    for (std::size_t step = 0; step < trace_.path.size(); ++step) {
      const NodeId parent = step == 0 ? no_node : trace_.path[step - 1];
      add("solution", forward, trace_.path[step], {parent}, "#009e73");
    }
    file_.write("\n]}\n");
    file_.finish();
  }

 private:
  struct Label {
    NodeId parent = no_node;
    std::optional<Cost> g;
  };

  void follow(const Event& event) {
    const auto [kind, side, node, parent, g, bound] = event;
    if (kind == Event::met) return;
    if (kind == Event::started || kind == Event::opened) {
      if (kind == Event::started) close_current(side);
      labels_[side][node] = {parent, g};
      add("generating", side, node, {parent, g}, side == forward ? "#0072b2" : "#d55e00");
      return;
    }
    close_current(side);
    current_[side] = node;
    if (kind == Event::expanded)
      add("expanding", side, node, {labels_[side][node].parent, g}, "#1c2128");
  }

  // Posthoc closes a node after its successors have been generated.
  void close_current(Side side) {
    const NodeId node = std::exchange(current_[side], no_node);
    if (node == no_node) return;
    add("closing", side, node, labels_[side][node], side == forward ? "#b5d7ee" : "#f7d3b0");
  }

  // Each side has its own tree. Ids are text, since Posthoc takes a parent of 0 for none.
  // They must differ, and the copies of a node share its name.
  std::string id(Side side, NodeId node) const {
    const Source& source = instance_.source();
    const std::string name = (side == forward ? "f:" : "b:") + node_name(source, node);
    return node < original_count(source) ? name : name + "#" + std::to_string(node + 1);
  }

  void add(const char* type, Side side, NodeId node, const Label& label, const char* colour) {
    nlohmann::json event{{"type", type},
                         {"id", id(side, node)},
                         {"pId", nullptr},
                         {"x", positions_[node].x},
                         {"y", positions_[node].y},
                         {"colour", colour}};
    if (label.parent != no_node) event["pId"] = id(side, label.parent);
    if (label.g) {
      const auto unit = static_cast<double>(instance_.unit());
      const double g = *label.g / unit;
      const double h = estimates_.h(side, node) / unit;
      event.update({{"g", g}, {"h", h}, {"f", g + trace_.configuration->weight().value() * h}});
    }
    file_.write(std::exchange(separator_, ",\n"));
    file_.write(event.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  }

  const Instance& instance_;
  const Trace& trace_;
  ShownEstimates estimates_;
  std::vector<Point> positions_;
  OutputFile file_;
  const char* separator_ = "\n";
  std::array<std::unordered_map<NodeId, Label>, 2> labels_;
  std::array<NodeId, 2> current_{no_node, no_node};
};

}  // namespace

void write_posthoc_trace(const Tracer& tracer, const Trace& trace,
                         const std::filesystem::path& file) {
  PosthocWriter(tracer.instance(), trace, file).write(tracer.query());
}

}  // namespace pathlab::detail
