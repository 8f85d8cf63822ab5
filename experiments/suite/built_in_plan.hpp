#pragma once

#include <functional>
#include <string>
#include <utility>

namespace pathlab::detail {

// A descriptor's function, marked as pathlab's own. The mark is on the function, and not on the
// descriptor, so that it is gone if a program copies a descriptor and gives it other code.
template <class Function>
struct BuiltInPlan {
  std::string name;
  Function plan;

  auto operator()(auto&&... arguments) const {
    return plan(std::forward<decltype(arguments)>(arguments)...);
  }
};

void mark_built_in(auto& descriptor) {
  using Marked = BuiltInPlan<decltype(descriptor.plan)>;
  descriptor.plan = Marked{descriptor.name, std::move(descriptor.plan)};
}

// Under another name than its own, even our code stands for a choice that the program made.
bool is_built_in(const auto& descriptor) {
  using Marked = BuiltInPlan<decltype(descriptor.plan)>;
  const auto* marked = descriptor.plan.template target<Marked>();
  return marked != nullptr && marked->name == descriptor.name;
}

}  // namespace pathlab::detail
