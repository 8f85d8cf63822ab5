#include <algorithm>
#include <fstream>

#include <boost/iostreams/device/array.hpp>
#include <boost/iostreams/stream.hpp>
#include <fmt/format.h>
#include <osmium/geom/haversine.hpp>
#include <osmium/io/pbf_input.hpp>
#include <osmium/io/xml_input.hpp>

#include <pathlab/generators/formats/network_builder.hpp>
#include <pathlab/generators/formats/osm.hpp>
#include <pathlab/generators/formats/osm_deletions.hpp>
#include <pathlab/generators/limits.hpp>
#include <pathlab/generators/text/text_file.hpp>

namespace pathlab::detail {
namespace {

using OsmId = osmium::object_id_type;

constexpr double mean_earth_radius = 6'371'009;  // in metres

struct Segment {
  OsmId from;
  OsmId to;
  Passage passage;
};

// Ways are read first and then the nodes that they name, so the file may be in any order.
class OsmExtract {
 public:
  OsmExtract(const std::filesystem::path& file, Profile profile) : file_(file), profile_(profile) {
    if (plain_name(file) != file.filename()) unpacked_ = read_whole_file(file);
    if (!is_pbf()) read_deletions();
    read_ways();
    read_locations();
  }

  Source network(RoadMetric metric) const {
    const auto is_one_way = [](const Segment& segment) {
      return segment.passage.forward != segment.passage.backward;
    };
    Network network{
        .directed = profile_ == Profile::car || std::ranges::any_of(segments_, is_one_way),
        .unit = road_unit(metric)};
    std::vector<NodeId> numbers(ids_.size(), no_node);
    const auto number_of = [&](std::size_t index) {
      if (numbers[index] == no_node) {
        numbers[index] = static_cast<NodeId>(network.node_count++);
        network.names.push_back(std::to_string(ids_[index]));
        network.points.push_back({locations_[index].lon(), locations_[index].lat()});
      }
      return numbers[index];
    };
    for (const auto& [from_id, to_id, passage] : segments_) {
      const std::size_t start = index_of(from_id);
      const std::size_t end = index_of(to_id);
      if (!locations_[start].valid() || !locations_[end].valid()) continue;
      const NodeId from = number_of(start);
      const NodeId to = number_of(end);
      const double metres = osmium::geom::haversine::distance(locations_[start], locations_[end]) *
                            mean_earth_radius / osmium::geom::haversine::EARTH_RADIUS_IN_METERS;
      if (passage.forward > 0) {
        network.arcs.push_back({from, to, road_cost(metres, passage.forward, metric)});
      }
      if (passage.backward > 0 && network.directed) {
        network.arcs.push_back({to, from, road_cost(metres, passage.backward, metric)});
      }
    }
    check_costs(network);
    Source source{.graph = std::move(network)};
    set_geometry(source, Geometry::geographic, {file_});
    source.notes.push_back(what_was_read(source) + what_was_dropped());
    return source;
  }

 private:
  bool is_pbf() const { return plain_extension(file_) == ".pbf"; }

  void read_deletions() {
    namespace io = boost::iostreams;
    if (unpacked_) {
      io::stream<io::array_source> xml(unpacked_->data(), unpacked_->size());
      deletions_ = find_deletions(xml);
    } else {
      std::ifstream xml(file_, std::ios::binary);
      deletions_ = find_deletions(xml);
    }
  }

  template <class Entity>
  void for_each(osmium::osm_entity_bits::type kind, const auto& visit) const {
    const char* format = is_pbf() ? "pbf" : "osm";
    // An absolute path, because the library takes some other names for addresses to download.
    const osmium::io::File input =
        unpacked_ ? osmium::io::File(unpacked_->data(), unpacked_->size(), format)
                  : osmium::io::File(std::filesystem::absolute(file_).string(), format);
    try {
      osmium::thread::Pool pool(2);  // its own, so that no thread outlives the reading
      osmium::io::Reader reader(input, kind, pool);
      while (osmium::memory::Buffer buffer = reader.read()) {
        for (const Entity& entity : buffer.select<Entity>()) visit(entity);
      }
      reader.close();
    } catch (const InputError&) {
      throw;
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const std::exception& error) {
      throw InputError({file_}, fmt::format("cannot read this as OpenStreetMap data ({}); is the "
                                            "file cut off?",
                                            error.what()));
    }
  }

  void read_ways() {
    std::vector<OsmId> used;
    std::vector<OsmId> all;
    for_each<osmium::Way>(osmium::osm_entity_bits::way, [&](const osmium::Way& way) {
      all.push_back(way.id());
      if (!way.visible() || deletions_.ways.contains(way.id())) {
        ++deleted_ways_;
        return;
      }
      const auto tag = [&](const char* key) { return way.tags().get_value_by_key(key, ""); };
      const Passage passage = passage_for(profile_, tag);
      if (passage == Passage{}) {
        closed_ways_ += way.tags().has_key("highway") ? 1 : 0;
        return;
      }
      used.push_back(way.id());
      const osmium::WayNodeList& nodes = way.nodes();
      for (std::size_t index = 0; index < nodes.size(); ++index) {
        ids_.push_back(nodes[index].ref());
        if (index == 0 || nodes[index - 1].ref() == nodes[index].ref()) continue;
        segments_.push_back({nodes[index - 1].ref(), nodes[index].ref(), passage});
      }
      if (2 * segments_.size() > arc_limit)
        throw InputError({file_}, past_limit(arc_limit, "arcs"));
    });
    used_ways_ = used.size();
    // Another version of a way may be the one that deletes or closes it.
    std::ranges::sort(all);
    for (const OsmId id : used) {
      if (std::ranges::equal_range(all, id).size() > 1) refuse_history("way", id);
    }
    std::ranges::sort(ids_);
    ids_.erase(std::unique(ids_.begin(), ids_.end()), ids_.end());
    if (ids_.size() > node_limit) throw InputError({file_}, past_limit(node_limit, "nodes"));
  }

  void read_locations() {
    locations_.resize(ids_.size());
    std::vector<bool> met(ids_.size());
    for_each<osmium::Node>(osmium::osm_entity_bits::node, [&](const osmium::Node& node) {
      const std::size_t index = index_of(node.id());
      if (index == ids_.size() || ids_[index] != node.id()) return;
      const bool deleted = !node.visible() || deletions_.nodes.contains(node.id());
      const osmium::Location location = deleted ? osmium::Location() : node.location();
      if (met[index] && locations_[index] != location) refuse_history("node", node.id());
      met[index] = true;
      locations_[index] = location;
    });
  }

  [[noreturn]] void refuse_history(const char* kind, OsmId id) const {
    throw InputError({file_},
                     fmt::format("{} {} appears twice; use an extract without history", kind, id));
  }

  std::size_t index_of(OsmId id) const { return std::ranges::lower_bound(ids_, id) - ids_.begin(); }

  void check_costs(const Network& network) const {
    if (network.arcs.empty()) {
      throw InputError({file_},
                       "no way in this file can be used; try another 'profile', or an "
                       "extract with highways and their nodes");
    }
    Wide total = 0;
    for (const Arc& arc : network.arcs) total += arc.cost;
    if (total >= cost_limit) {
      throw InputError({file_}, "path costs could overflow; use a smaller extract");
    }
  }

  std::string what_was_dropped() const {
    const std::size_t absent = std::ranges::count(locations_, false, &osmium::Location::valid);
    return fmt::format(", from {}; dropped {} not for this profile{}{}", counted(used_ways_, "way"),
                       counted(closed_ways_, "highway"),
                       deleted_ways_ > 0 ? " and " + counted(deleted_ways_, "deleted way") : "",
                       absent > 0 ? ", and split ways at " + counted(absent, "absent node") : "");
  }

  const std::filesystem::path& file_;
  Profile profile_;
  std::optional<std::string> unpacked_;
  OsmDeletions deletions_;
  std::vector<Segment> segments_;
  std::vector<OsmId> ids_;  // sorted
  std::vector<osmium::Location> locations_;
  std::size_t used_ways_ = 0;
  std::size_t closed_ways_ = 0;
  std::size_t deleted_ways_ = 0;
};

}  // namespace

Source read_osm(const std::filesystem::path& file, Profile profile, RoadMetric metric) {
  return OsmExtract(file, profile).network(metric);
}

}  // namespace pathlab::detail
