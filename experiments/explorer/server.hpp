#pragma once

#include <functional>

#include <pathlab/experiments/explorer/workbench.hpp>

namespace pathlab::detail {

// Serves the page on 127.0.0.1 until the process ends. Port 0 takes any that is free, and `ready`
// is told which.
void serve_explorer(Workbench& workbench, int port, const std::function<void(int port)>& ready);

}  // namespace pathlab::detail
