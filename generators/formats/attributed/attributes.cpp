#include <pathlab/generators/formats/attributed/attributes.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {

const Attribute* find_attribute(const Attributes& attributes,
                                const std::vector<std::string_view>& names) {
  for (const std::string_view name : names) {
    const Attribute* in_other_case = nullptr;
    for (const Attribute& attribute : attributes) {
      if (attribute.name == name) return &attribute;
      if (attribute.name.size() != name.size() || in_other_case != nullptr) continue;
      if (lowered(attribute.name) == lowered(name)) in_other_case = &attribute;
    }
    if (in_other_case != nullptr) return in_other_case;
  }
  return nullptr;
}

ErrorAt errors_by_line(const std::string& file) {
  return [file](std::size_t line, const std::string& message) {
    return InputError({file, line}, message);
  };
}

}  // namespace pathlab::detail
