#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include <fmt/format.h>

#include <pathlab/generators/formats/dimacs.hpp>
#include <pathlab/generators/formats/network_builder.hpp>
#include <pathlab/generators/limits.hpp>
#include <pathlab/generators/text/text_file.hpp>

namespace pathlab::detail {
namespace {

// Memory follows the node count, so a small file must not be able to claim a huge one.
constexpr std::size_t isolated_node_limit = 5'000'000;

// What the three kinds of file share: comments, at most one problem line whose last number counts
// the records, and records that start with one letter.
class DimacsFile : public TextFile {
 public:
  // The two forms are spelled as in "p sp NODES ARCS" and "a FROM TO WEIGHT".
  DimacsFile(const std::filesystem::path& file, std::string_view problem, std::string_view record)
      : TextFile(file), problem_form_(problem), record_form_(record) {}

  // Moves to the next record. At the end, checks their number against the problem line.
  bool next_record(std::size_t least_words, std::size_t most_words) {
    while (next()) {
      split_words(line(), words);
      if (words.empty()) continue;
      const std::string letter = lowered(words[0]);
      if (letter == record_form_.substr(0, 1) && words.size() >= least_words &&
          words.size() <= most_words) {
        ++records_;
        return true;
      }
      if (letter == "p") {
        read_problem();
      } else if (letter.starts_with('c')) {
        read_comment();
      } else {
        fail(fmt::format("expected '{}', not {}", record_form_, excerpt(line())));
      }
    }
    if (!claims.empty() && claims.back() != records_) {
      throw InputError(problem_line_,
                       fmt::format("this line promises {} '{}' lines, but the file has {}{}",
                                   claims.back(), record_form_[0], records_,
                                   records_ < claims.back() ? "; it seems to be cut off" : ""));
    }
    return false;
  }

  std::uint64_t node(std::size_t word, std::uint64_t first, std::uint64_t last) const {
    const auto number = parse_count(words[word]);
    if (number && *number >= first && *number <= last) return *number;
    fail(fmt::format("a node must be a number from {} to {}, not {}", first, last,
                     excerpt(words[word])));
  }

  std::vector<std::string_view> words;
  std::vector<std::uint64_t> claims;  // the numbers of the problem line, if there was one
  // What the comments that `pathlab export` writes have said.
  Cost scale = 1;
  Cost rounded_scale = 0;
  std::optional<Geometry> geometry;
  bool undirected = false;
  std::function<void()> on_exact_point;  // "c exact NODE X Y", perhaps with Z

 private:
  void read_problem() {
    if (!claims.empty() || records_ > 0) fail("the 'p' line must come once, before the data");
    std::vector<std::string_view> form;
    split_words(problem_form_, form);
    bool fits = words.size() == form.size();
    for (std::size_t index = 0; fits && index < form.size(); ++index) {
      const bool is_number = lowered(form[index]) != form[index];
      const auto number = parse_count(words[index]);
      fits = is_number ? number.has_value() : lowered(words[index]) == form[index];
      if (!fits || !is_number) continue;
      const std::string things = lowered(form[index]);
      const std::size_t limit = things == "nodes"  ? node_limit
                                : things == "arcs" ? arc_limit
                                                   : query_limit;
      if (*number > limit) fail(past_limit(limit, things));
      claims.push_back(*number);
    }
    if (!fits) fail(fmt::format("expected '{}', not {}", problem_form_, excerpt(line())));
    problem_line_ = where();
  }

  void read_comment() {
    if (on_exact_point && (words.size() == 5 || words.size() == 6) && words[1] == "exact" &&
        parse_count(words[2])) {
      on_exact_point();
    }
    if (words.size() != 3) return;
    const std::string key = lowered(words[1]);
    const std::string value = lowered(words[2]);
    if (key == "geometry" && value == "plane") geometry = Geometry::plane;
    if (key == "geometry" && value == "geographic") geometry = Geometry::geographic;
    if (key == "directed" && value == "false") undirected = true;
    if (const auto number = parse_decimal(value);
        number && (key == "scale" || key == "rounded-scale")) {
      const Cost whole = number->times(1).value_or(0);
      if (whole < 1 || number->exponent < 0) fail("the scale must be a whole number from 1 up");
      (key == "scale" ? scale : rounded_scale) = whole;
    }
  }

  std::string_view problem_form_;
  std::string_view record_form_;
  Location problem_line_;
  std::size_t records_ = 0;
};

// An exported undirected graph lists each arc and then its reverse.
void pair_up_arcs(Network& network, const Location& where) {
  std::vector<Arc>& arcs = network.arcs;
  for (std::size_t index = 0; index < arcs.size(); index += 2) {
    const Arc arc = arcs[index];
    if (index + 1 == arcs.size() || arcs[index + 1] != Arc{arc.to, arc.from, arc.cost}) {
      throw InputError(where, fmt::format("arc number {} is not followed by its reverse; remove "
                                          "the comment 'c directed false'",
                                          index + 1));
    }
    arcs[index / 2] = arc;
  }
  arcs.resize(arcs.size() / 2);
  network.directed = false;
}

Source read_dimacs_arcs(DimacsFile& file, const Location& origin) {
  WeightedArcs arcs(origin);
  std::uint64_t lowest = 1;
  std::uint64_t highest = 0;
  while (file.next_record(4, 4)) {
    const std::uint64_t first = file.claims.empty() ? 0 : 1;
    const std::uint64_t last = file.claims.empty() ? node_limit - 1 : file.claims[0];
    const auto from = static_cast<NodeId>(file.node(1, first, last));
    const auto to = static_cast<NodeId>(file.node(2, first, last));
    arcs.add(from, to, parse_weight(file.words[3], file));
    lowest = std::min<std::uint64_t>({lowest, from, to});
    highest = std::max<std::uint64_t>({highest, from, to});
  }
  if (!file.claims.empty()) highest = file.claims[0];
  if (highest < lowest) throw InputError(origin, "the graph has no nodes; is this a .gr file?");
  if (highest > 2 * arcs.size() + isolated_node_limit) {
    throw InputError(origin,
                     fmt::format("{} nodes but only {}: at most {} nodes may be without an "
                                 "arc; number the nodes without gaps",
                                 highest, counted(arcs.size(), "arc"), isolated_node_limit));
  }

  Source source{.graph = Network{.node_count = highest + 1, .directed = true}};
  arcs.move_into(source);
  auto& network = std::get<Network>(source.graph);
  network.first_number = static_cast<std::int64_t>(lowest);
  network.node_count -= lowest;
  for (Arc& arc : network.arcs) {
    arc.from -= lowest;
    arc.to -= lowest;
  }
  if (file.undirected) pair_up_arcs(network, origin);
  if (network.unit > 1'000'000'000'000'000'000 / file.scale) {
    throw InputError(origin, "the scale is too large for these weights; lower it");
  }
  network.unit *= file.scale;
  // Rounding that is finer than 64 bits can tell counts as the finest that they can.
  network.rounded_unit =
      static_cast<Cost>(std::min<Wide>(Wide{network.rounded_unit} * file.scale, infinite_cost));
  if (file.rounded_scale > 0 &&
      (network.rounded_unit == 0 || file.rounded_scale < network.rounded_unit))
    network.rounded_unit = file.rounded_scale;
  return source;
}

void read_dimacs_points(Source& source, const std::filesystem::path& path,
                        std::optional<Geometry> asked, Geometry fallback) {
  auto& network = std::get<Network>(source.graph);
  const std::uint64_t first = network.first_number;
  DimacsFile file(path, "p aux sp co NODES", "v NODE X Y");
  std::vector<bool> placed(network.node_count);
  network.points.resize(network.node_count);
  std::optional<Geometry> geometry = asked;
  Decimal scale;  // what a coordinate was multiplied by; fixed at the first point
  const auto node_at = [&](std::size_t word) {
    return file.node(word, first, first + network.node_count - 1) - first;
  };
  const auto point_at = [&](std::size_t first_word) {
    const auto coordinate = [&](std::size_t word) {
      if (word >= file.words.size()) return 0.0;
      Decimal number = parse_coordinate(file.words[word], file);
      number.exponent -= scale.exponent;
      return number.value() / static_cast<double>(scale.digits);
    };
    return Point{coordinate(first_word), coordinate(first_word + 1), coordinate(first_word + 2)};
  };
  file.on_exact_point = [&] {
    const std::uint64_t node = node_at(2);
    if (!placed[node]) file.fail("this comment must follow the 'v' line of its node");
    const Point exact = point_at(3);
    const Point whole = std::exchange(network.points[node], exact);
    const double gap = std::max(
        {std::abs(exact.x - whole.x), std::abs(exact.y - whole.y), std::abs(exact.z - whole.z)});
    if (gap * scale.value() > 1)
      file.fail(
          "this comment disagrees with the 'v' line of its node; if that was edited, remove it");
  };
  while (file.next_record(4, 5)) {
    if (scale.digits == 0) {
      if (!geometry) geometry = file.geometry.value_or(fallback);
      scale = *parse_decimal(std::to_string(file.scale));
      if (geometry == Geometry::geographic) scale.exponent += 6;  // millionths of a degree
    }
    const std::uint64_t node = node_at(1);
    if (placed[node]) file.fail(fmt::format("node {} is listed twice", node + first));
    placed[node] = true;
    network.points[node] = point_at(2);
  }
  if (const auto gap = std::find(placed.begin(), placed.end(), false); gap != placed.end()) {
    throw InputError({path}, fmt::format("node {} has no coordinates; is this the right file for "
                                         "a graph of {} nodes?",
                                         gap - placed.begin() + first, network.node_count));
  }
  set_geometry(source, *geometry, {path});
}

}  // namespace

Source read_dimacs(const std::filesystem::path& graph, const std::filesystem::path& coordinates,
                   std::optional<Geometry> geometry) {
  DimacsFile file(graph, "p sp NODES ARCS", "a FROM TO WEIGHT");
  Source source = read_dimacs_arcs(file, {graph});
  if (!coordinates.empty()) {
    read_dimacs_points(source, coordinates, geometry, file.geometry.value_or(Geometry::geographic));
  }
  std::string note = what_was_read(source);
  if (file.claims.empty()) {
    note += fmt::format("; there is no 'p' line to check that against, and nodes count from {}",
                        std::get<Network>(source.graph).first_number);
  }
  source.notes.insert(source.notes.begin(), note);
  return source;
}

std::vector<ListedQuery> read_dimacs_queries(const std::filesystem::path& path) {
  DimacsFile file(path, "p aux sp p2p QUERIES", "q SOURCE TARGET");
  std::vector<ListedQuery> queries;
  while (file.next_record(3, 3)) {
    if (queries.size() == query_limit) file.fail(past_limit(query_limit, "queries"));
    queries.push_back({std::string(file.words[1]), std::string(file.words[2]), file.where()});
  }
  return queries;
}

}  // namespace pathlab::detail
