#pragma once

#include <functional>
#include <optional>

#include <pathlab/experiments/explorer/workbench.hpp>

namespace pathlab::detail {

// A browser keeps the user's work by address, and so finds it again only on the same port.
inline constexpr int usual_explorer_port = 7284;

// Serves the page on 127.0.0.1 until the process ends. Port 0 takes any that is free, and so does
// no port if the usual one is taken. `ready` is told the address, which holds a new token. Without
// that, the server gives only the page's own files.
void serve_explorer(Workbench& workbench, std::optional<int> port,
                    const std::function<void(const std::string& address)>& ready);

}  // namespace pathlab::detail
