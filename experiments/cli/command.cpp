#include <fmt/format.h>

#include <pathlab/experiments/cli/command.hpp>
#include <pathlab/generators/text/decimal.hpp>

namespace pathlab::detail {

std::string Arguments::text(const std::string& name, const std::string& fallback) const {
  return has(name) ? given.at(name).back() : fallback;
}

std::vector<std::string> Arguments::list(const std::string& name) const {
  return has(name) ? given.at(name) : std::vector<std::string>{};
}

std::int64_t Arguments::integer(const std::string& name, std::int64_t fallback, std::int64_t least,
                                std::int64_t most) const {
  if (!has(name)) return fallback;
  const auto number = parse_decimal(text(name));
  const auto whole = number && number->exponent >= 0 ? number->times(1) : std::nullopt;
  if (!whole || *whole < least || *whole > most) {
    throw InputError(fmt::format("{} must be a whole number from {} to {}, not '{}'", name, least,
                                 most, text(name)));
  }
  return *whole;
}

}  // namespace pathlab::detail
