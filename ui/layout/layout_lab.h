// The layout lab's choices, and the text that is pasted as the host, which is read on a worker.

#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "compiler/host/read_host.h"
#include "compiler/host/upload.h"
#include "compiler/layout/layout.h"
#include "ui/model/model.h"
#include "ui/model/worker.h"

namespace shadestep::ui {

enum class LayoutPage : uint8_t { bytes, rules, host, upload, generate };

struct LayoutChoices {
  std::string item;       // A buffer or a struct. Empty for the first.
  std::string chosen_at;  // At any other step, what that step changes is shown in its place.
  LayoutPage page = LayoutPage::bytes;
  std::optional<LayoutRules> rules;  // In place of the target's.
  uint32_t length = 0;               // Of a runtime-sized array. 0 for that of the bound buffer.
  uint32_t unfolded = 4;             // How many elements of a long array are shown.
  std::string host;                  // C, C++ or Rust.
  std::string host_struct;           // Which of its structs, where the names differ.
  std::string upload;
  UploadFormat upload_format{};
  StructLanguage language{};
  bool generates_all = false;  // And not only the struct on show.

  bool operator==(const LayoutChoices&) const = default;
};

constexpr PaneId layout_pane{Dock::side, "Layout"};
constexpr PaneId layout_lab_pane{Dock::code, "Layout lab"};

class LayoutLab final : public Feature {
 public:
  using Read = std::shared_ptr<const Outcome<Host>>;

  explicit LayoutLab(Model& model);

  bool update() override;
  bool busy() const override { return worker_.busy(); }
  // Null until the present text has been read, and while there is none.
  const Read& host() const { return host_; }

  LayoutChoices choices;

 private:
  struct Request {
    static constexpr bool outdates_older = true;
    std::string text;

    bool operator==(const Request&) const = default;
  };

  Read host_;
  Worker<Request, std::pair<Request, Read>> worker_;
};

}  // namespace shadestep::ui
