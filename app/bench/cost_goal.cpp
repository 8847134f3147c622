#include "app/bench/cost_goal.h"

#include <fmt/core.h>

#include <thread>

#include "app/bench/driven_window.h"
#include "ui/cost/cost_meter.h"
#include "ui/verify/background_verifier.h"

namespace shadestep::bench {
namespace {

// From a key to its picture. The key comes once verifying is done, and any measuring is under way.
double key_during_costs(DrivenWindow& window, uint32_t place, char32_t digit, bool measuring) {
  const ui::Model& model = window.model();
  window.apply(ui::assign(&ui::CostMeter::unasked, measuring));
  window.apply(ui::ShowSource{Span{place, place}});
  window.run_until([&] { return !model.get<ui::BackgroundVerifier>().busy(); });
  window.draw();
  std::this_thread::sleep_for(std::chrono::milliseconds(350));
  const double waited = window.time_key(digit);
  window.await_picture();
  return waited;
}

}  // namespace

GoalRow typing_during_costs(std::span<const Sample> samples) {
  constexpr char32_t keys = 7;
  GoalRow row{"Keystroke to new picture, while costs are being measured",
              "at most 1.1x with costs switched off, in the median",
              "no shader could be edited and run"};
  with_last_editable(samples, [&](const Sample& sample, DrivenWindow& window, uint32_t place) {
    std::vector<double> with;
    std::vector<double> without;
    for (char32_t key = 0; key < keys; ++key) {
      with.push_back(key_during_costs(window, place, U'1' + key, true));
      without.push_back(key_during_costs(window, place, U'9' - key, false));
    }
    const double usual = cost::summarise(without).milliseconds;
    const double ratio = cost::summarise(with).milliseconds / usual;
    row.record(
        fmt::format("{:.2f}x, from {:.0f} ms, on `{}`", ratio, usual, sample.path.stem().string()),
        ratio <= 1.1);
  });
  return row;
}

}  // namespace shadestep::bench
