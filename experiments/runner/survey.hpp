#pragma once

#include <functional>
#include <memory>

#include <pathlab/experiments/store/records.hpp>
#include <pathlab/experiments/suite/configuration.hpp>

namespace pathlab::detail {

// Loads every graph of a suite once and checks every algorithm against it, so that bad input is
// found before any work is done. Only one graph is in memory at a time.
class Survey {
 public:
  // `inspect` sees each graph while it is loaded.
  Survey(const Suite& suite, const Registry& registry,
         const std::function<void(const ConfiguredGraph&, const GraphRecord&)>& inspect = {});

  // Its graphs match the suite's. One that did not fit in memory has no configurations.
  const SuiteRecord& record() const { return record_; }
  // Loads a graph again, in place of the last.
  const ConfiguredGraph& load(std::size_t index);
  void unload() { loaded_.reset(); }

 private:
  const Suite& suite_;
  const Registry& registry_;
  SuiteRecord record_;
  std::unique_ptr<ConfiguredGraph> loaded_;
};

}  // namespace pathlab::detail
