#include "renderer/cost/gpus.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <functional>

namespace shadestep::cost {
namespace {

struct AmdFamily {
  std::string_view name;
  std::string_view description;
  std::string_view later_name;  // Where later versions of Mesa have another.

  GpuName gpu() const { return {std::string(name), std::string(description)}; }
};

// Earlier families need a disassembler that Mesa does not bring.
constexpr auto amd_families = std::to_array<AmdFamily>({
    {"polaris10", "AMD GCN 4, as in the Radeon RX 580"},
    {"vega10", "AMD GCN 5, as in the Radeon RX Vega 64"},
    {"navi10", "AMD RDNA 1, as in the Radeon RX 5700"},
    {"navi21", "AMD RDNA 2, as in the Radeon RX 6800"},
    {"gfx1100", "AMD RDNA 3, as in the Radeon RX 7900", "navi31"},
});
constexpr const AmdFamily& usual_family = amd_families[3];

bool shows_code(const DeviceInfo& device) {
  return device.unusable.empty() && device.features.at("pipelineExecutableInfo");
}

// The one that runs the shader comes first.
std::vector<DeviceInfo> devices_showing_code(Runner& device) {
  const Outcome<std::vector<DeviceInfo>> all = device.devices();
  std::vector<DeviceInfo> showing = all ? *all : std::vector<DeviceInfo>();
  std::erase_if(showing, std::not_fn(shows_code));
  if (const Outcome<DeviceInfo> own = all ? device.device() : all.failure()) {
    std::ranges::stable_sort(showing, {},
                             [&](const DeviceInfo& each) { return each.index != own->index; });
  }
  return showing;
}

GpuName name_of_device(const DeviceInfo& device) { return {device.name, device.kind, true}; }

OpenGpu open_present(const Machine& machine, const DeviceInfo& device) {
  RunnerOptions options = machine.runner;
  options.device = std::to_string(device.index);
  return {name_of_device(device), device.driver, std::make_shared<Runner>(std::move(options))};
}

bool child_has_variable(const RunnerOptions& options, const std::string& name) {
  return system::environment_variable(name.c_str()) ||
         std::ranges::any_of(options.environment,
                             [&](const std::string& pair) { return pair.starts_with(name + "="); });
}

std::string why_no_radv(const RunnerOptions& options, const Failure& failure) {
  for (const char* variable : {"VK_DRIVER_FILES", "VK_ICD_FILENAMES"}) {
    if (child_has_variable(options, variable)) {
      return fmt::format("it is not among the drivers that {} names", variable);
    }
  }
  return failure.kind == FailureKind::unsupported
             ? "it comes with mesa-vulkan-drivers, but the newest versions of Mesa have dropped it"
             : failure.message();
}

Outcome<OpenGpu> open_absent(const Machine& machine, const AmdFamily& family) {
  const auto start = [&](std::string_view name) {
    RunnerOptions options = machine.runner;
    options.device.clear();
    options.absent_gpu = name;
    return std::make_shared<Runner>(std::move(options));
  };
  std::shared_ptr<Runner> runner = start(family.name);
  Outcome<DeviceInfo> device = runner->device();
  if (!device && !family.later_name.empty()) {
    runner = start(family.later_name);
    device = runner->device();
  }
  if (!device) {
    return Failure(FailureKind::unsupported,
                   fmt::format("RADV's null device, which compiles for {} without one, is not "
                               "there: {}",
                               family.name, why_no_radv(machine.runner, device.failure())));
  }
  return OpenGpu{family.gpu(), device->driver, runner};
}

}  // namespace

std::vector<GpuName> gpu_choices(std::span<const DeviceInfo> devices) {
  std::vector<GpuName> all;
  for (const DeviceInfo& device : devices) {
    if (shows_code(device)) {
      all.push_back(name_of_device(device));
    }
  }
  std::ranges::transform(amd_families, std::back_inserter(all), &AmdFamily::gpu);
  return all;
}

GpuList list_gpus(const Machine& machine, Runner& device) {
  GpuList list{gpu_choices(devices_showing_code(device))};
  if (const Outcome<OpenGpu> usual = open_absent(machine, usual_family); !usual) {
    list.no_radv = usual.failure();
    std::erase_if(list.gpus, std::not_fn(&GpuName::is_present));
  }
  if (!list.gpus.empty()) {
    list.default_name = list.gpus.front().is_present ? list.gpus.front().name : usual_family.name;
  }
  return list;
}

Outcome<OpenGpu> open_gpu(const Machine& machine, Runner& device) {
  std::string wanted = machine.gpu;
  std::ranges::transform(wanted, wanted.begin(), [](unsigned char c) { return std::tolower(c); });
  for (const AmdFamily& family : amd_families) {
    if (!wanted.empty() && (wanted == family.name || wanted == family.later_name)) {
      return open_absent(machine, family);
    }
  }
  const std::vector<DeviceInfo> present = devices_showing_code(device);
  if (wanted.empty() && !present.empty()) {
    return open_present(machine, present.front());
  }
  if (wanted.empty()) {
    Outcome<OpenGpu> usual = open_absent(machine, usual_family);
    return usual ? usual
                 : Failure(FailureKind::unsupported,
                           "there is no machine code: no device has "
                           "VK_KHR_pipeline_executable_properties, and " +
                               usual.failure().message());
  }
  if (const Outcome<DeviceInfo> named = choose_device(present, wanted)) {
    return open_present(machine, *named);
  }
  std::vector<std::string> names;
  std::ranges::transform(gpu_choices(present), std::back_inserter(names), &GpuName::name);
  return Failure(FailureKind::usage,
                 fmt::format("no GPU that shows its machine code matches '{}'; those are: {}",
                             machine.gpu, fmt::join(names, ", ")));
}

}  // namespace shadestep::cost
