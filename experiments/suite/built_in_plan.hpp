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
  const auto mark = [&]<class Function>(Function& plan) {
    if (plan) plan = BuiltInPlan<Function>{descriptor.name, std::move(plan)};
  };
  mark(descriptor.plan);
  mark(descriptor.plan_space);
}

// Under another name than its own, even our code stands for a choice that the program made.
bool is_built_in(const auto& descriptor) {
  const auto is_marked = [&]<class Function>(const Function& plan) {
    const auto* marked = plan.template target<BuiltInPlan<Function>>();
    return marked != nullptr && marked->name == descriptor.name;
  };
  return is_marked(descriptor.plan) && (!descriptor.plan_space || is_marked(descriptor.plan_space));
}

}  // namespace pathlab::detail
