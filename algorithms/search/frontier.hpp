#pragma once

// The frontier is part of the kit. This header stays for the programs that include it.
#include <pathlab/algorithms/kit/frontier.hpp>
