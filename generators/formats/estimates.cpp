#include <pathlab/generators/formats/csv/table.hpp>
#include <pathlab/generators/formats/estimates.hpp>
#include <pathlab/generators/limits.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {

bool spells_infinity(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  return is_one_of(lowered(text), {"inf", ".inf", "infinity", "∞"});
}

std::vector<ListedEstimate> read_estimates(const std::filesystem::path& file) {
  enum { node, value, target };
  CsvTable table(
      file,
      {{"node", node_role.usual, Role::required, "name label cell source from"},
       {"value", "h estimate heuristic prediction predicted", Role::required, "distance cost"},
       {"target", target_role.usual, Role::optional}},
      {.settable = false});
  std::vector<ListedEstimate> estimates;
  while (table.next()) {
    if (estimates.size() == node_limit) table.fail(past_limit(node_limit, "estimates"));
    const std::string text = table.number(value);
    const auto number = parse_decimal(text);
    if (!number && !spells_infinity(text))
      table.fail("an estimate must be a number or inf, not " + excerpt(text));
    estimates.push_back({table.node(node), table.has(target) ? table.node(target) : "",
                         number.value_or(Decimal{}), table.where(), !number});
  }
  if (estimates.empty()) throw InputError({file}, "the file has no rows of data");
  return estimates;
}

}  // namespace pathlab::detail
