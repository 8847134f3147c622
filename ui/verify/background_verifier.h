// Verifies every step, and runs the discard lab, while the user looks at something else.
// It takes turns with the picture, and is ended as soon as it is stale.

#pragma once

#include <memory>
#include <optional>

#include "compiler/source/failure.h"
#include "renderer/verify/verify.h"
#include "ui/preview/background_turns.h"

namespace shadestep::ui {

struct LabView;

// What verifying every step and the discard lab have found so far.
struct VerifyResults {
  // While the work is done again, the last complete results stay up, and are not `current`.
  std::shared_ptr<const Verification> verification;
  bool current = false;
  std::shared_ptr<const LabView> lab;
  std::shared_ptr<const Failure> lab_failure;
  bool lab_current = false;
  // How many steps have been run so far. None while nothing is being verified.
  std::optional<size_t> steps_done;

  bool operator==(const VerifyResults&) const = default;
};

constexpr PaneId verify_pane{Dock::list, "Verify"};
constexpr PaneId discard_lab_pane{Dock::code, "Discard lab"};

struct VerifyRequest {
  static constexpr bool outdates_older = true;

  std::shared_ptr<const Lowered> lowered;
  std::shared_ptr<const Inputs> inputs;  // None asks for nothing.
  Machine machine;
  bool lab = false;

  bool same_runs(const VerifyRequest& other) const;
  bool operator==(const VerifyRequest& other) const { return same_runs(other) && lab == other.lab; }
};

class BackgroundVerifier final : public Feature {
 public:
  explicit BackgroundVerifier(Model& model);

  bool update() override;
  bool busy() const override { return worker_.busy(); }
  std::optional<Activity> activity() const override;
  void stand_still() override { turns_.hold(true); }
  void shut_down() override;

  const VerifyResults& results() const { return results_; }

 private:
  struct Findings {
    VerifyRequest request;
    std::shared_ptr<const Verification> verification;
    std::shared_ptr<const LabView> lab;
    std::shared_ptr<const Failure> lab_failure;
  };

  void take();
  // It runs on the worker.
  void verify_steps(const VerifyRequest& request, const Progress<Findings>& progress);

  VerifyResults results_;
  VerifyRequest asked_;
  std::shared_ptr<const Lowered> shown_for_;
  BackgroundTurns turns_;
  Findings found_;  // The worker's own.
  Worker<VerifyRequest, Findings> worker_;
};

}  // namespace shadestep::ui
