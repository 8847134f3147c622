// The rules on what an entry point uses, directly or through the functions that it calls. Each
// declaration is summed up once, so nothing is walked again for each caller.

#pragma once

#include <vector>

#include "compiler/check/context.h"

namespace shadestep::checker {

class GlobalUsage {
 public:
  GlobalUsage(const Store& store, const Resolution& resolution, DiagnosticList& diagnostics)
      : store_(store),
        resolution_(resolution),
        diagnostics_(diagnostics),
        summaries_(resolution.globals.size()) {}

  // In dependency order. Checks the depth of calls, and an entry point's stage.
  void add(uint32_t global, Node declaration, const StageObstacles& own);
  // Once there are too many entry points or too long a chain of calls, checking should stop.
  bool is_past_limit() const { return is_past_limit_; }
  // No entry point uses two resources at one binding, or two immediate variables.
  void check_bindings(std::span<const uint32_t> order);

 private:
  struct Summary {
    Node declaration;
    StageObstacles obstacles;
    std::array<const NameUse*, 3> through{};  // How an obstacle that is not its own is reached.
    uint32_t call_depth = 0;
  };

  std::string_view name(uint32_t global) const {
    return store_.name(summaries_[global].declaration.symbol());
  }
  void report_obstacle(uint32_t entry, Stage stage);
  // By global: a bit for each of up to 64 entry points that uses it.
  std::vector<uint64_t> users_of(std::span<const uint32_t> entries,
                                 std::span<const uint32_t> order) const;
  void report_clash(uint32_t entry, uint32_t first, uint32_t second);

  const Store& store_;
  const Resolution& resolution_;
  DiagnosticList& diagnostics_;
  std::vector<Summary> summaries_;
  std::vector<uint32_t> entries_;
  bool is_past_limit_ = false;
};

}  // namespace shadestep::checker
