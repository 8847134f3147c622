#include "ui/ownpass/own_passes.h"

#include <algorithm>

#include "compiler/ownpass/program_pass.h"
#include "compiler/ownpass/scripts.h"
#include "renderer/plan/own_steps.h"

namespace shadestep::ui {
namespace {

constexpr double seconds_between_script_looks = 0.25;
constexpr size_t most_recent_passes = 5;

std::map<std::string, FileStamp> script_stamps(const OwnPass& pass) {
  std::map<std::string, FileStamp> stamps;
  for (const std::string& script : scripts_of(pass.choice().command)) {
    stamps[script] = FileStamp::of(script);
  }
  return stamps;
}

const std::string& own_name(const std::shared_ptr<const OwnPass>& pass) {
  return pass->choice().name;
}

}  // namespace

bool OwnPasses::update() {
  // A lesson may hold one, to put it back later.
  std::erase_if(stamps_, [](const auto& each) { return each.first.use_count() == 1; });
  const bool looks = model_.now() - looked_ >= seconds_between_script_looks;
  looked_ = looks ? model_.now() : looked_;
  bool changed = false;
  for (SharedPass& pass : steps_.lowering.own_passes) {
    if (const auto known = stamps_.find(pass); known == stamps_.end()) {
      watch(pass);
    } else if (looks && known->second != script_stamps(*pass)) {
      renew(pass, pass->choice());
      changed = true;
    }
  }
  return changed;
}

std::optional<Activity> OwnPasses::activity() const {
  for (const SharedPass& pass : steps_.lowering.own_passes) {
    if (pass->is_running()) {
      return Activity{9, "Running your pass " + own_name(pass)};
    }
  }
  return std::nullopt;
}

void OwnPasses::watch(const SharedPass& pass) {
  stamps_[pass] = script_stamps(*pass);
  std::erase_if(recent_,
                [&](const OwnPassChoice& each) { return each.command == pass->choice().command; });
  recent_.insert(recent_.begin(), pass->choice());
  recent_.resize(std::min(recent_.size(), most_recent_passes));
}

void OwnPasses::renew(SharedPass& pass, OwnPassChoice choice) {
  pass = make_program_pass(std::move(choice), pass.get());
  watch(pass);
}

void OwnPasses::on(const AddOwnPass& command) {
  std::vector<SharedPass>& all = steps_.lowering.own_passes;
  const auto replaced = std::ranges::find(all, command.replaces, own_name);
  // It can follow only one that is listed before it, and can have the name of none.
  LoweringOptions others{.own_passes = {all.begin(), replaced}};
  std::optional<Failure> failure = check_own_pass(command.choice, others);
  if (!failure && command.choice.name != command.replaces) {
    failure = check_own_pass(command.choice, steps_.lowering);
  }
  if (failure) {
    const std::vector<Label>& hints = failure->diagnostic.labels;
    form.problem = failure->message() +
                   (hints.empty() || hints[0].message.size() > 80 ? "" : ": " + hints[0].message);
    if (!model_.has_dialog()) {
      model_.tell(Severity::warning, form.problem);
    }
    return;
  }
  std::erase(steps_.lowering.skip, command.replaces);
  for (SharedPass& pass : all) {
    if (OwnPassChoice follower = pass->choice(); follower.after == command.replaces) {
      follower.after = command.choice.name;
      renew(pass, std::move(follower));
    }
  }
  renew(replaced == all.end() ? all.emplace_back() : *replaced, command.choice);
  steps_.step = command.choice.name;
  model_.apply(ShowDialog{});
  model_.show(diff_pane);
  model_.typing = false;
}

void OwnPasses::on(const RemoveOwnPass& command) {
  std::vector<SharedPass>& all = steps_.lowering.own_passes;
  const auto removed = std::ranges::find(all, command.name, own_name);
  if (removed == all.end()) {
    return model_.tell(Severity::note, "The step on show is not a pass of your own");
  }
  const std::string place = (*removed)->choice().after;
  all.erase(removed);
  std::erase(steps_.lowering.skip, command.name);
  for (SharedPass& pass : all) {
    if (OwnPassChoice follower = pass->choice(); follower.after == command.name) {
      follower.after = place;
      renew(pass, std::move(follower));
    }
  }
  steps_.step = steps_.step == command.name ? place : steps_.step;
}

void OwnPasses::on(const RunOwnPassesAgain& /*command*/) {
  if (steps_.lowering.own_passes.empty()) {
    model_.tell(Severity::note, "You have added no pass of your own");
  }
  for (SharedPass& pass : steps_.lowering.own_passes) {
    renew(pass, pass->choice());
  }
}

std::vector<std::string> OwnPasses::watched(std::string_view name) const {
  std::vector<std::string> files;
  const std::vector<SharedPass>& all = steps_.lowering.own_passes;
  const auto pass = std::ranges::find(all, name, own_name);
  if (const auto known = pass == all.end() ? stamps_.end() : stamps_.find(*pass);
      known != stamps_.end()) {
    for (const auto& [file, stamp] : known->second) {
      files.push_back(file);
    }
  }
  return files;
}

}  // namespace shadestep::ui
