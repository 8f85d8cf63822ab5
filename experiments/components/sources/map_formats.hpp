#pragma once

#include <pathlab/experiments/components/sources/map_options.hpp>
#include <pathlab/experiments/plugin/graph_descriptors.hpp>

namespace pathlab::detail {

FormatDescriptor image_format();
FormatDescriptor text_grid_format();
FormatDescriptor array_format();
FormatDescriptor ros_format();

}  // namespace pathlab::detail
