// What the user has chosen in the layout lab.

#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "compiler/host/types/host_type.h"
#include "compiler/host/upload.h"
#include "compiler/layout/layout.h"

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
  HostLanguage language{};
  bool generates_all = false;  // And not only the struct on show.

  bool operator==(const LayoutChoices&) const = default;
};

}  // namespace shadestep::ui
