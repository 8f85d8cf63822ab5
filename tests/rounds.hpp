#pragma once

namespace pathlab::testing {

// How many random cases a property test tries. AddressSanitizer makes each several times as slow,
// and is there for memory faults, which the first few show.
constexpr int rounds(int usual) {
  return (usual + PATHLAB_ROUNDS_DIVISOR - 1) / PATHLAB_ROUNDS_DIVISOR;
}

}  // namespace pathlab::testing
