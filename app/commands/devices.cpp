// Lists the Vulkan devices, and what each can do for WGSL, or tests one.

#include <fmt/format.h>

#include <algorithm>

#include "app/flags/command_line.h"
#include "app/flags/scene_flags.h"
#include "app/reports/json.h"
#include "app/reports/report.h"
#include "app/selftest/self_test.h"
#include "renderer/cost/gpus.h"

namespace shadestep::commands {
namespace {

struct Ability {
  std::string_view name;
  std::vector<std::string> features;
};

std::vector<Ability> abilities() {
  return {
      {"f16", {"shaderFloat16", "storageBuffer16BitAccess", "uniformAndStorageBuffer16BitAccess"}},
      {"subgroups",
       {"computeSubgroups", "fragmentSubgroups", "subgroupVote", "subgroupArithmetic",
        "subgroupBallot", "subgroupShuffle", "subgroupShuffleRelative", "subgroupQuad"}},
      {"subgroup_size_control", {"requiredSubgroupSizeStages"}},
      {"clip_distances", {"shaderClipDistance"}},
      {"dual_source_blending", {"dualSrcBlend"}},
      {"primitive_index", {"geometryShader"}},
      {"--discard demote", {"shaderDemoteToHelperInvocation"}},
      {"stores in fragments", {"fragmentStoresAndAtomics"}},
  };
}

std::string device_text(const DeviceInfo& device, bool is_default) {
  std::string text =
      fmt::format("{}  {}{}\n", device.index, device.name, is_default ? "  (default)" : "");
  const auto add_row = [&](std::string_view name, std::string_view value) {
    text += fmt::format("   {:<24}{}\n", name, value);
  };
  if (!device.unusable.empty()) {
    add_row("unusable", device.unusable);
    return text;
  }
  add_row("driver",
          fmt::format("{}, Vulkan {}, {}", device.driver, device.vulkan_version, device.kind));
  for (Ability& ability : abilities()) {
    std::erase_if(ability.features,
                  [&](const std::string& name) { return device.features.at(name); });
    add_row(ability.name, ability.features.empty()
                              ? "yes"
                              : fmt::format("lacks {}", fmt::join(ability.features, ", ")));
  }
  add_row("push constants", fmt::format("{} bytes", device.immediate_bytes));
  add_row("bind groups", std::to_string(device.bind_groups));
  add_row("workgroups", fmt::format("{} invocations, {} bytes",
                                    device.limits.at("maxComputeWorkGroupInvocations"),
                                    device.limits.at("maxComputeSharedMemorySize")));
  if (device.loop_limit) {
    add_row("loops", fmt::format("cut by the driver after {} iterations", *device.loop_limit));
  }
  return text;
}

Json to_json(const DeviceInfo& device, bool is_default) {
  return {{"index", device.index},
          {"name", device.name},
          {"default", is_default},
          {"usable", device.unusable.empty()},
          {"kind", device.kind},
          {"driver", device.driver},
          {"vulkan", device.vulkan_version},
          {"loop_limit", number_or_null(device.loop_limit)},
          {"features", device.features},
          {"limits", device.limits}};
}

std::string gpus_text(const cost::GpuList& list) {
  std::string text = "\nMachine code, for --gpu\n";
  for (const cost::GpuName& gpu : list.gpus) {
    text += fmt::format("   {:<23} {}{}\n", gpu.name, gpu.description,
                        gpu.name == list.default_name ? "  (default)" : "");
  }
  if (list.gpus.empty()) {
    text += "   none: no device has VK_KHR_pipeline_executable_properties\n";
  }
  return list.no_radv ? text + "   " + list.no_radv->message() + "\n" : text;
}

void add_gpus(const cost::GpuList& list, Json& all) {
  all["gpus"] = Json::array();
  for (const cost::GpuName& gpu : list.gpus) {
    all["gpus"].push_back({{"name", gpu.name},
                           {"description", gpu.description},
                           {"present", gpu.is_present},
                           {"default", gpu.name == list.default_name}});
  }
  if (list.no_radv) {
    all["no_null_device"] = list.no_radv->message();
  }
}

ExitStatus list_devices(const Arguments& arguments) {
  const std::shared_ptr<Runner> runner = Machine{}.new_runner();
  const std::vector<DeviceInfo> devices = needed(runner->devices());
  const Outcome<DeviceInfo> best = runner->device();
  Json all;
  std::string text;
  for (const DeviceInfo& device : devices) {
    const bool is_default = best && best->index == device.index;
    if (arguments.has("--json")) {
      all["devices"].push_back(to_json(device, is_default));
    } else {
      text += device_text(device, is_default);
    }
  }
  const cost::GpuList gpus = cost::list_gpus({}, *runner);
  add_gpus(gpus, all);
  const ExitStatus status =
      write_report(arguments.has("--json") ? json_line(all) : text + gpus_text(gpus));
  return best ? status : report(best.failure());
}

ExitStatus run_devices(const Arguments& arguments) {
  if (arguments.has("--test")) {
    return selftest::test_device(needed(read_machine(arguments)),
                                 arguments.value("--only").value_or(""), arguments.has("--json"));
  }
  for (const std::string_view flag : {"--only", "--device", "--timeout"}) {
    if (arguments.has(flag)) {
      return report(Failure(FailureKind::usage, fmt::format("{} needs --test", flag)));
    }
  }
  return list_devices(arguments);
}

}  // namespace

Subcommand devices_command() {
  return {.name = "devices",
          .summary = "List the Vulkan devices and what they can do, or test one",
          .example = "shadestep devices --test",
          .files = FileCount::none,
          .flags = {{{"--test", "",
                      "Compare what a device computes with known values, and print a report"},
                     {"--only", "TEXT", "Test only the checks whose names contain this"},
                     json_flag()},
                    device_flags()},
          .run = run_devices};
}

}  // namespace shadestep::commands
