// The GPUs whose machine code can be had: the devices whose drivers show it, and those of AMD's
// that RADV compiles for without their being there.

#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "renderer/project/machine.h"

namespace shadestep::cost {

struct GpuName {
  std::string name;  // For --gpu.
  std::string description;
  bool is_present = false;

  bool operator==(const GpuName&) const = default;
};

// Those of the devices that show their code, and then AMD's families, whether RADV is there or not.
std::vector<GpuName> gpu_choices(std::span<const DeviceInfo> devices);

struct GpuList {
  std::vector<GpuName> gpus;
  std::string default_name;        // Empty if there are none.
  std::optional<Failure> no_radv;  // Why AMD's are not among them.
};

// `device` is the machine's runner, here and below. It is only asked what devices there are.
GpuList list_gpus(const Machine& machine, Runner& device);

struct OpenGpu {
  GpuName gpu;
  std::string driver;
  std::shared_ptr<Runner> compiler;  // Its own. Nothing runs on it.
};

// The one that the machine names. With no name, it is the device that runs the shader, or else
// another that shows its machine code, or else navi21.
Outcome<OpenGpu> open_gpu(const Machine& machine, Runner& device);

}  // namespace shadestep::cost
