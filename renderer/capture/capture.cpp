// Every frame and worker of the page has a recorder of its own, and the first to send data is the
// one that counts. The page can send what a recorder can, so nothing here is taken on trust.

#include "renderer/capture/capture.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/source/needed.h"
#include "compiler/system/user.h"
#include "renderer/capture/browser_tab.h"
#include "renderer/capture/capture_messages.h"
#include "renderer/capture/recorder_script.h"
#include "renderer/data/base64.h"
#include "renderer/isolation/runner.h"
#include "renderer/recording/recording.h"

namespace shadestep {
namespace {

namespace messages = capture_messages;

// A page that cannot draw may yet move on to one that can.
constexpr double benefit_of_doubt_seconds = 2;
constexpr double seconds_before_advice = 8;
constexpr double seconds_to_start = 60;
constexpr size_t most_recorders = 256;

bool has_passed(system::Deadline deadline) { return std::chrono::steady_clock::now() > deadline; }

// A recorder's messages have a few keys each, so a parser need never build much.
DevTools::Message parse_if_flat(std::string_view text) {
  const auto values =
      std::ranges::count_if(text, [](char c) { return c == ',' || c == '[' || c == '{'; });
  return values < 10'000 ? DevTools::Message::parse(text, nullptr, false) : DevTools::Message();
}

// Its functions throw the Failure that ends it.
class PageCapture {
 public:
  PageCapture(const CaptureOptions& options, const PageAddress& address)
      : options_(options),
        page_(address.shown),
        tab_(options.browser, address, hosted_recorder_script(options.frame, options.limit_bytes)) {
  }

  std::string run(const CaptureWatcher& watch) {
    while (true) {
      obey(watch(status()));
      for (const PageEvent& event : tab_.poll()) {
        handle(event);
        if (complete_) {
          return std::move(bytes_);
        }
      }
      check_deadlines();
    }
  }

 private:
  const std::string& program() { return tab_.devtools().program(); }

  void check_deadlines() {
    if (doubt_ && stage_ < CaptureStage::ready && has_passed(doubt_deadline_)) {
      throw Failure(*doubt_);
    }
    if (stage_ == CaptureStage::starting && has_passed(deadline_)) {
      throw messages::browser_did_not_start(options_.browser, program(), "it gives no answer");
    }
    if (options_.timeout && has_passed(deadline_)) {
      throw messages::timed_out(options_, page_, stage_, signs_);
    }
  }

  void enter(CaptureStage stage) {
    stage_ = stage;
    share_done_.reset();
    deadline_ = system::deadline_after(options_.timeout.value_or(0));
    advice_deadline_ = system::deadline_after(seconds_before_advice);
  }

  void reach(CaptureStage stage) {
    if (stage > stage_) {
      enter(stage);
    }
  }

  void doubt(Failure failure) {
    doubt_ = std::move(failure);
    doubt_deadline_ = system::deadline_after(benefit_of_doubt_seconds);
  }

  std::string stage_text() const {
    switch (stage_) {
      case CaptureStage::starting:
        return "Starting the browser";
      case CaptureStage::loading:
        return "Loading " + page_;
      case CaptureStage::no_work_yet:
        return "Waiting for the page to submit WebGPU work";
      case CaptureStage::ready:
        return options_.frame
                   ? fmt::format("Waiting for frame {}", *options_.frame)
                   : fmt::format("Press {} in the page, or its Capture button", capture_key);
      case CaptureStage::recording:
        return "Recording the frame";
      default:
        return fmt::format("Receiving the frame: {} MiB", bytes_.size() >> 20U);
    }
  }

  std::string advice() const {
    if (options_.browser.headless) {
      return "";
    }
    if (stage_ == CaptureStage::no_work_yet && has_passed(advice_deadline_)) {
      return messages::advice_on_no_work(signs_);
    }
    if (stage_ == CaptureStage::ready) {
      return signs_.paused_after > 0 ? messages::advice_on_pause(signs_) : setback_;
    }
    return "";
  }

  CaptureStatus status() const { return {stage_, stage_text(), advice(), share_done_}; }

  void obey(CaptureOrder order) {
    if (order == CaptureOrder::cancel) {
      throw Failure(FailureKind::usage, "the capture was cancelled");
    }
    if (order == CaptureOrder::take_frame) {
      for (const ScriptContext& context : working_) {
        tab_.evaluate(context, "void globalThis.shadestep.capture().catch(() => {})");
      }
    }
  }

  void handle(const PageEvent& event) {
    switch (event.kind) {
      case PageEvent::browser_ready:
        return reach(CaptureStage::loading);
      case PageEvent::not_loaded:
        throw messages::not_loaded(options_.browser, page_, event.text);
      case PageEvent::navigated:
        signs_ = {};
        return doubt_.reset();
      case PageEvent::loaded:
        return judge(event.document);
      case PageEvent::sent:
        return hear(event.context, parse_if_flat(event.text));
      case PageEvent::script_error:
        signs_.first_error = signs_.first_error.empty() ? event.text : signs_.first_error;
        return;
      case PageEvent::context_ended:
        return forget(event.context);
      case PageEvent::crashed:
        throw messages::tab_crashed();
      case PageEvent::closed:
      case PageEvent::browser_ended:
        throw stage_ == CaptureStage::starting
            ? messages::browser_did_not_start(options_.browser, program(), event.text)
            : messages::closed(options_, furthest(), signs_);
    }
  }

  // Closing a tab first ends its recorders.
  CaptureStage furthest() const { return std::max(stage_, stage_before_forgetting_); }

  void judge(const LoadedDocument& document) {
    reach(CaptureStage::no_work_yet);
    // In a window, the user can log in or go elsewhere.
    if (document.http_status >= 400 && options_.browser.headless && !has_adapter_) {
      doubt(messages::http_error(page_, document.http_status));
    } else if (!document.secure) {
      doubt(messages::insecure_origin(options_.browser, document.origin));
    } else if (!document.has_webgpu) {
      doubt(messages::no_webgpu(options_.browser, program()));
    }
  }

  // After a reload, the wait begins again. The time limit does not, or a page could evade it.
  void forget(const ScriptContext& ended) {
    const auto has_ended = [&](const ScriptContext& context) {
      return context.session == ended.session && (ended.id == 0 || context.id == ended.id);
    };
    const bool was_sending = sender_ && has_ended(*sender_);
    if (was_sending) {
      sender_.reset();
      bytes_.clear();
    }
    if ((std::erase_if(working_, has_ended) > 0 && working_.empty() && !sender_) || was_sending) {
      stage_before_forgetting_ = stage_;
      stage_ = working_.empty() ? CaptureStage::no_work_yet : CaptureStage::ready;
      share_done_.reset();
      advice_deadline_ = system::deadline_after(seconds_before_advice);
    }
  }

  void hear(const ScriptContext& context, const DevTools::Message& message) {
    const std::string_view event = text_at(message, "/event");
    if (sender_ && context != *sender_) {
      return;
    }
    if (event == "adapter" && is_true_at(message, "/found")) {
      has_adapter_ = true;
      doubt_.reset();
    } else if (event == "adapter" && !has_adapter_) {
      doubt(messages::no_adapter(options_.browser));
    } else if (event == "submit" && working_.size() < most_recorders) {
      working_.insert(context);
      advance(CaptureStage::ready);
    } else if (event == "waiting") {
      signs_.paused_after = count_at(message, "/frames");
    } else if (event == "started") {
      signs_.paused_after = 0;
      setback_.clear();
      advance(CaptureStage::recording);
    } else if (event == "progress") {
      note_progress(count_at(message, "/done"), count_at(message, "/total"));
    } else if (event == "data") {
      receive(context, text_at(message, "/base64"));
    } else if (event == "done" && sender_) {
      complete_ = true;  // Its checksum tells whether it is whole.
    } else if (event == "lost") {
      throw messages::device_lost(options_.browser, text_at(message, "/message"));
    } else if (event == "failed") {
      fail_frame(is_true_at(message, "/limit")
                     ? messages::past_limit(options_)
                     : messages::recorder_failed(text_at(message, "/message")));
    }
  }

  // A user who chooses the frame can choose another, so the page stays as they have set it up.
  void fail_frame(const Failure& failure) {
    if (options_.frame || working_.empty()) {
      throw Failure(failure);
    }
    setback_ = failure.message();
    signs_.paused_after = 0;
    sender_.reset();
    bytes_.clear();
    enter(CaptureStage::ready);
  }

  // Only a stage that is new restarts the clock.
  void advance(CaptureStage stage) {
    if (stage > furthest()) {
      enter(stage);
    }
    stage_ = std::max(stage_, stage);
  }

  void note_progress(uint64_t done, uint64_t total) {
    const float share =
        std::min(static_cast<float>(done) / static_cast<float>(std::max<uint64_t>(total, 1)), 1.0F);
    if (stage_ == CaptureStage::recording && share > share_done_.value_or(-1)) {
      enter(stage_);
      share_done_ = share;
    }
  }

  void receive(const ScriptContext& context, std::string_view base64) {
    sender_ = context;
    if (!append_from_base64(base64, bytes_) || base64.empty()) {
      throw messages::not_a_recording("its data is not base64");
    }
    if (bytes_.size() > options_.limit_bytes) {
      throw messages::past_limit(options_);
    }
    enter(CaptureStage::receiving);
  }

  const CaptureOptions& options_;
  std::string page_;
  BrowserTab tab_;
  CaptureStage stage_ = CaptureStage::starting;
  CaptureStage stage_before_forgetting_ = CaptureStage::starting;
  std::optional<float> share_done_;
  system::Deadline deadline_ = system::deadline_after(seconds_to_start);
  system::Deadline advice_deadline_;
  std::optional<Failure> doubt_;  // It ends the capture, unless the page soon gets to work.
  system::Deadline doubt_deadline_;
  bool has_adapter_ = false;
  messages::PageSigns signs_;
  std::string setback_;              // Why the last frame that was asked for did not come.
  std::set<ScriptContext> working_;  // Those that have submitted work.
  std::optional<ScriptContext> sender_;
  std::string bytes_;
  bool complete_ = false;
};

}  // namespace

Outcome<CapturedFrame> capture_page(const CaptureOptions& options,
                                    const CaptureWatcher& watch) try {
  const PageAddress address = needed(read_page_address(options.page));
  if (!options.browser.headless && !system::has_display()) {
    return messages::no_display();
  }
  std::string bytes = PageCapture(options, address).run(watch);
  Outcome<Recording> recording = read_recording(bytes, address.shown);
  if (!recording) {
    return messages::not_a_recording(recording.failure().message());
  }
  return CapturedFrame{std::move(bytes), std::make_shared<const Recording>(*std::move(recording))};
} catch (const Failure& failure) {
  return failure;
}

std::string summary_of_gaps(const Recording& recording) {
  const RecordedFrame& frame = *recording.frame.recorded;
  const auto calls = std::ranges::count_if(
      frame.notes, [](const CallNotes& notes) { return !notes.omitted.empty(); });
  if (calls > 0) {
    return fmt::format("{} {} not captured whole", calls, calls == 1 ? "call was" : "calls were");
  }
  return frame.omitted.empty() ? "" : "a part of the frame was not captured";
}

bool has_gpu(Runner& runner) {
  const Outcome<std::vector<DeviceInfo>> devices = runner.devices();
  return devices && std::ranges::any_of(*devices, [](const DeviceInfo& device) {
           return device.kind.ends_with("GPU") && device.unusable.empty();
         });
}

}  // namespace shadestep
