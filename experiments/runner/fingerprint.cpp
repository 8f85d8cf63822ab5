#include <algorithm>

#include <link.h>

#include <pathlab/experiments/runner/fingerprint.hpp>
#include <pathlab/experiments/runner/machine.hpp>
#include <pathlab/experiments/suite/built_in_plan.hpp>
#include <pathlab/experiments/suite/digest.hpp>

namespace pathlab::detail {
namespace {

// The system's libraries are left out: they differ between the nodes of a cluster.
std::vector<std::string> own_shared_libraries() {
  std::vector<std::string> files;
  const auto add = [](dl_phdr_info* library, std::size_t /*size*/, void* list) {
    const std::string file = library->dlpi_name;
    const bool of_system = file.starts_with("/lib") || file.starts_with("/usr/lib");
    if (!of_system && std::filesystem::exists(file))
      static_cast<std::vector<std::string>*>(list)->push_back(file);
    return 0;
  };
  dl_iterate_phdr(add, &files);
  return files;
}

const std::string& program_digest() {
  static const std::string checksum = [] {
    std::string parts = build_digest();
    for (const std::string& file : own_shared_libraries()) parts += file_digest(file);
    return digest(parts);
  }();
  return checksum;
}

// Heuristics nest, as in `max`, and each is a map with a `type`.
bool names_users_heuristic(const Value& options, const Registry& registry) {
  const Value* type = options.find("type");
  for (const HeuristicDescriptor& heuristic : registry.heuristics) {
    if (type != nullptr && heuristic.name == type->text && !is_built_in(heuristic)) return true;
  }
  return std::ranges::any_of(
      options.items, [&](const Value& item) { return names_users_heuristic(item, registry); });
}

}  // namespace

// `auto` is named only in the typed options, and what it chose only in the effective ones.
std::string code_fingerprint(const Configuration& configuration, const Registry& registry) {
  const bool ours = is_built_in(*configuration.entry->descriptor) &&
                    !names_users_heuristic(configuration.entry->options.values(), registry) &&
                    !names_users_heuristic(configuration.options.values(), registry);
  return ours ? library_digest() : program_digest();
}

}  // namespace pathlab::detail
