#pragma once

#include <functional>
#include <string>

#include <nlohmann/json.hpp>

// What all replies are made with.
namespace pathlab::detail {

using Json = nlohmann::json;

inline std::string reply_text(const Json& reply) {
  return reply.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// One field of every item. The page keeps large things as columns.
Json column(const auto& items, const auto& field) {
  Json::array_t values;
  values.reserve(items.size());
  for (const auto& item : items) values.emplace_back(std::invoke(field, item));
  return values;
}

}  // namespace pathlab::detail
