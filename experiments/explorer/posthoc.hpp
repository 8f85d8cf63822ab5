#pragma once

#include <filesystem>

#include <pathlab/experiments/explorer/trace.hpp>

namespace pathlab::detail {

// Writes the search as a JSON trace for the Posthoc visualiser, with a view that draws it.
void write_posthoc_trace(const Tracer& tracer, const Trace& trace,
                         const std::filesystem::path& file);

}  // namespace pathlab::detail
