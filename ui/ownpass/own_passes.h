// The user's own passes in the window: adding and removing them, and watching their scripts. They
// last until another file is opened, and nothing of them is ever stored.

#pragma once

#include <array>
#include <map>

#include "compiler/pipeline/own_pass.h"
#include "ui/files/file_stamp.h"
#include "ui/steps/steps.h"
#include "ui/text/text_buffer.h"

namespace shadestep::ui {

class OwnPasses;

struct OwnPassForm {
  enum Field : uint8_t { command, name, after, seconds, count };

  std::array<TextBuffer, count> fields;  // Each but the command has a default.
  size_t focus = command;
  std::string replaces;  // The pass that is being changed.
  std::string problem;   // With what was last asked for.
};

// It closes the dialog, or else says in the form what is wrong.
struct AddOwnPass {
  using Owner = OwnPasses;
  OwnPassChoice choice;
  std::string replaces;
};
struct RemoveOwnPass {
  using Owner = OwnPasses;
  std::string name;
};
struct RunOwnPassesAgain {
  using Owner = OwnPasses;
};

class OwnPasses final : public Feature {
 public:
  using Feature::Feature;

  bool update() override;
  std::optional<Activity> activity() const override;

  void on(const AddOwnPass& command);
  void on(const RemoveOwnPass& command);
  void on(const RunOwnPassesAgain& command);

  // The newest first. They are offered again, and never run unasked.
  const std::vector<OwnPassChoice>& recent() const { return recent_; }
  // The files on whose saving the pass runs again.
  std::vector<std::string> watched(std::string_view name) const;

  OwnPassForm form;

 private:
  using SharedPass = std::shared_ptr<const OwnPass>;
  using Stamps = std::map<std::string, FileStamp>;

  void renew(SharedPass& pass, OwnPassChoice choice);
  void watch(const SharedPass& pass);

  Steps& steps_ = model_.get<Steps>();
  std::map<SharedPass, Stamps> stamps_;  // As the scripts were when the pass was made.
  std::vector<OwnPassChoice> recent_;
  double looked_ = 0;
};

}  // namespace shadestep::ui
