// What `shadestep trace --workgroup` prints, for people and as JSON.

#pragma once

#include <optional>
#include <span>
#include <string>

#include "renderer/workgroup/across.h"
#include "renderer/workgroup/race_picture.h"

namespace shadestep {

// With no phase, each one for as long as that prints no more cells than this.
constexpr size_t most_printed_cells = 1U << 18U;
std::string memory_text(const workgroup::MemoryLog& log, std::optional<uint32_t> phase);
std::string memory_json(const workgroup::MemoryLog& log, std::optional<uint32_t> phase);

struct ShownValues {
  workgroup::ValuesAcross values;
  uint32_t traced = 0;
  std::vector<uint32_t> members;
  uint32_t line = 0;
  std::string moment;
};
std::string values_text(const ShownValues& shown);
std::string values_json(const ShownValues& shown);

// `unchecked` says what was not searched.
std::string races_text(std::span<const workgroup::RacePicture> races,
                       std::span<const std::string> unchecked);
std::string races_json(std::span<const workgroup::RacePicture> races,
                       std::span<const std::string> unchecked);

}  // namespace shadestep
