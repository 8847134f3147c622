#include "renderer/isolation/worker.h"

#include <optional>

#include "compiler/system/child.h"
#include "renderer/device/device.h"
#include "renderer/device/executables.h"
#include "renderer/device/features.h"
#include "renderer/device/gpu.h"
#include "renderer/device/instance.h"
#include "renderer/job/archive.h"

namespace shadestep::isolation {
namespace {

class DeviceWorker {
 public:
  Archive answer(std::span<const uint8_t> message) {
    Archive request = Archive::for_reading(message, &known_);
    try {
      return carry_out(request);
    } catch (const vulkan::Error& error) {
      Archive reply = Archive::for_writing();
      reply.write(false, error.failure().kind, error.failure().message());
      return reply;
    }
  }

 private:
  Archive carry_out(Archive& request) {
    switch (request.read<Request>()) {
      case Request::list:
        return reply_with([&] { return list(); });
      case Request::open:
        return reply_with([&] { return open(request.read<uint32_t>()); });
      case Request::compile:
        return compile(request);
      case Request::run:
        break;
    }
    drop_blobs(request);
    for (const uint64_t number : request.read<std::vector<uint64_t>>()) {
      device_->release(number);
    }
    const auto job = request.read<Job>();
    const auto orders = request.read<vulkan::Orders>();
    return reply_with([&] {
      ResidentResult result = device_->run(job, orders);
      const vulkan::BuildCosts costs = device_->take_build_costs();
      return RunReply{std::move(result), costs.pipelines, costs.milliseconds,
                      device_->submissions()};
    });
  }

  Archive compile(Archive& request) {
    drop_blobs(request);
    const auto job = request.read<Job>();
    const auto listings = request.read<bool>();
    return reply_with([&] { return executables_of(device_->gpu(), job, listings); });
  }

  void drop_blobs(Archive& request) {
    for (const uint32_t number : request.read<std::vector<uint32_t>>()) {
      device_->forget(known_.remove(number));
    }
  }

  // What the validation layer said explains more than the error that it caused.
  template <typename Work>
  Archive reply_with(const Work& work) {
    if (!instance_) {
      instance_.emplace();
    }
    Archive reply = Archive::for_writing();
    try {
      reply.write(true, work());
    } catch (const vulkan::Error&) {
      instance_->throw_messages();
      throw;
    }
    instance_->throw_messages();
    return reply;
  }

  std::vector<DeviceInfo> list() const {
    std::vector<DeviceInfo> devices;
    for (VkPhysicalDevice device : instance_->devices()) {
      devices.push_back(vulkan::describe_device(device, vulkan::count_of(devices)));
    }
    return devices;
  }

  uint32_t open(uint32_t index) {
    VkPhysicalDevice physical = instance_->devices().at(index);
    device_.emplace(physical, vulkan::describe_device(physical, index));
    return index;
  }

  std::optional<vulkan::Instance> instance_;
  std::optional<vulkan::Device> device_;
  BlobTable known_;
};

}  // namespace

void serve_parent() {
  system::serve_parent("shadestep-gpu", [](const system::Channel& parent) {
    DeviceWorker worker;
    while (true) {
      parent.send(worker.answer(parent.receive()).written());
    }
  });
}

}  // namespace shadestep::isolation
