#include <cstdlib>
#include <memory>
#include <string>

#include <expat.h>

#include <pathlab/generators/formats/osm_deletions.hpp>

namespace pathlab::detail {
namespace {

// `attributes` are names and values in turn, up to a null.
void note_deletion(void* data, const char* element, const char** attributes) {
  const std::string_view kind = element;
  if (kind != "node" && kind != "way") return;
  const char* id = "0";
  bool deleted = false;
  for (; *attributes != nullptr; attributes += 2) {
    const std::string_view name = attributes[0];
    if (name == "id") id = attributes[1];
    if (name == "action") deleted = std::string_view(attributes[1]) == "delete";
  }
  auto& deletions = *static_cast<OsmDeletions*>(data);
  if (deleted)
    (kind == "node" ? deletions.nodes : deletions.ways).insert(std::strtoll(id, nullptr, 10));
}

}  // namespace

OsmDeletions find_deletions(std::istream& xml) {
  OsmDeletions deletions;
  const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(
      XML_ParserCreate(nullptr), XML_ParserFree);
  XML_SetUserData(parser.get(), &deletions);
  XML_SetStartElementHandler(parser.get(), note_deletion);
  for (std::string chunk(1 << 16, ' '); xml;) {
    xml.read(chunk.data(), std::ssize(chunk));
    const int is_last = xml ? 0 : 1;
    if (XML_Parse(parser.get(), chunk.data(), static_cast<int>(xml.gcount()), is_last) !=
        XML_STATUS_OK)
      break;
  }
  return deletions;
}

}  // namespace pathlab::detail
