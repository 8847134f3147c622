#include "renderer/device/executables.h"

#include "renderer/device/formats.h"
#include "renderer/device/pipeline.h"
#include "renderer/job/targets.h"

namespace shadestep::vulkan {
namespace {

constexpr std::string_view describing = "describing its machine code";

// Calls one of the extension's three functions that list things.
template <typename Info, typename Item>
std::vector<Item> ask_for_all(const Gpu& gpu,
                              VkResult (*list)(VkDevice, const Info*, uint32_t*, Item*),
                              const Info& info, VkStructureType type) {
  uint32_t count = 0;
  check(list(*gpu.device, &info, &count, nullptr), describing);
  std::vector<Item> items(count, Item{type});
  // AMD's own driver may count a binary that it then lacks, and calls the list incomplete.
  if (const VkResult result = list(*gpu.device, &info, &count, items.data());
      result != VK_INCOMPLETE) {
    check(result, describing);
  }
  items.resize(count);
  return items;
}

double number_of(const VkPipelineExecutableStatisticKHR& statistic) {
  switch (statistic.format) {
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_BOOL32_KHR:
      return statistic.value.b32;
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_INT64_KHR:
      return static_cast<double>(statistic.value.i64);
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR:
      return static_cast<double>(statistic.value.u64);
    default:
      return statistic.value.f64;
  }
}

// Binary ones are left out.
std::vector<DriverListing> listings_of(const Gpu& gpu, const VkPipelineExecutableInfoKHR& which) {
  auto forms = ask_for_all(gpu, vkGetPipelineExecutableInternalRepresentationsKHR, which,
                           VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INTERNAL_REPRESENTATION_KHR);
  std::vector<std::string> texts(forms.size());
  for (size_t i = 0; i < forms.size(); ++i) {
    texts[i].resize(forms[i].dataSize);
    forms[i].pData = texts[i].data();
  }
  uint32_t count = count_of(forms);
  if (const VkResult result = vkGetPipelineExecutableInternalRepresentationsKHR(
          *gpu.device, &which, &count, forms.data());
      result != VK_INCOMPLETE) {
    check(result, describing);
  }
  std::vector<DriverListing> listings;
  for (size_t i = 0; i < count; ++i) {
    texts[i].resize(std::min(texts[i].find('\0'), texts[i].size()));
    if (forms[i].isText == VK_TRUE && !texts[i].empty()) {
      listings.push_back({forms[i].name, forms[i].description, std::move(texts[i])});
    }
  }
  return listings;
}

Pipeline build_to_describe(const Gpu& gpu, const Job& job, VkPipelineCreateFlags flags) {
  const auto* draw = std::get_if<Draw>(&job.calls.back());
  if (draw == nullptr) {
    return build_pipeline(gpu, std::get<Dispatch>(job.calls.back()), flags);
  }
  Resources targets{.images = std::vector<SharedImage>(job.textures.size())};
  for (const Attachment& attachment : attachments_of(*draw)) {
    targets.images[attachment.texture] =
        std::make_shared<const Image>(gpu, job.textures[attachment.texture]);
  }
  return build_pipeline(gpu, *draw, targets, flags);
}

}  // namespace

std::vector<Executable> executables_of(const Gpu& gpu, const Job& job, bool listings) {
  gpu.require("pipelineExecutableInfo", "machine code");
  const Pipeline pipeline = build_to_describe(
      gpu, job,
      VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR |
          (listings ? VkFlags{VK_PIPELINE_CREATE_CAPTURE_INTERNAL_REPRESENTATIONS_BIT_KHR} : 0));
  std::vector<Executable> all;
  for (const VkPipelineExecutablePropertiesKHR& properties : ask_for_all(
           gpu, vkGetPipelineExecutablePropertiesKHR,
           VkPipelineInfoKHR{VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR, nullptr, *pipeline.pipeline},
           VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_PROPERTIES_KHR)) {
    const VkPipelineExecutableInfoKHR which{VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, nullptr,
                                            *pipeline.pipeline, count_of(all)};
    Executable& executable = all.emplace_back(
        Executable{.name = properties.name, .subgroup_size = properties.subgroupSize});
    for (const StageBinary& binary : pipeline.binaries) {
      if ((properties.stages & stage_bit(binary.stage)) != 0) {
        executable.stages.push_back(binary.stage);
      }
    }
    for (const VkPipelineExecutableStatisticKHR& statistic :
         ask_for_all(gpu, vkGetPipelineExecutableStatisticsKHR, which,
                     VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR)) {
      executable.statistics.push_back(
          {statistic.name, statistic.description, number_of(statistic)});
    }
    if (listings) {
      executable.listings = listings_of(gpu, which);
    }
  }
  return all;
}

}  // namespace shadestep::vulkan
