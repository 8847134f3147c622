#include "renderer/verify/precision.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "compiler/instrument/nudges.h"
#include "renderer/job/targets.h"
#include "renderer/job/uses.h"

namespace shadestep {
namespace {

// Each of the two devices may be off by the whole of what is allowed.
constexpr double both_devices = 2;
// A value that a nudge moves by this share of its size has jumped.
constexpr double jump_size = 1.0 / 32;
constexpr uint32_t fewest_runs = 12;
// It gives up after this many runs that explain nothing more. A few stragglers get longer, since a
// sample in the very corner of a triangle needs just the right nudge.
constexpr uint32_t patience = 16;
constexpr uint32_t patience_for_stragglers = 160;
constexpr size_t stragglers = 16;
constexpr uint32_t most_runs = 400;
// The nudged shader is many times the size of the user's.
constexpr double timeout_factor = 6;

// ---- What the devices may do

// The least that Vulkan allows stands in for a limit that a recording lacks.
double coarsest_step(std::span<const DeviceInfo> devices, const std::string& limit) {
  uint64_t bits = 16;
  for (const DeviceInfo& device : devices) {
    const auto found = device.limits.find(limit);
    bits = std::min<uint64_t>(bits, found != device.limits.end() ? found->second : 4);
  }
  return std::exp2(-static_cast<double>(bits));
}

// A filter may work in no more bits than its texels have.
double filter_step(const Job& job) {
  const bool filters = std::ranges::any_of(job.samplers, [](const Sampler& sampler) {
    return sampler.magnify == Filter::linear || sampler.minify == Filter::linear ||
           sampler.mipmap == Filter::linear;
  });
  double step = 0;
  for (uint32_t i = 0; i < job.textures.size(); ++i) {
    const Texture& texture = job.textures[i];
    if (!is_bound_as(job, BindingKind::sampled_texture, i)) {
      continue;
    }
    // Near white, one step of sRGB is over two of linear light.
    step = std::max(step, last_place(texture.format) * (texel_layout(texture.format).srgb ? 2 : 1));
  }
  return filters ? step : 0;
}

Coarseness coarseness_of(const Job& job, std::span<const DeviceInfo> devices) {
  Coarseness coarseness{.coordinate_step = coarsest_step(devices, "subTexelPrecisionBits"),
                        .level_step = coarsest_step(devices, "mipmapPrecisionBits"),
                        .filter_step = filter_step(job)};
  if (const Draw* draw = job.draw()) {
    const auto [width, height] = target_size(job, *draw);
    const Viewport viewport = draw->viewport.value_or(
        Viewport{0, 0, static_cast<float>(width), static_cast<float>(height)});
    // Vulkan has more than one rule for the pixels of a line.
    const bool lines =
        draw->topology == Topology::line_list || draw->topology == Topology::line_strip;
    const double pixels = lines ? 0.5 : coarsest_step(devices, "subPixelPrecisionBits");
    coarseness.vertex_step = {2 * pixels / viewport.width, 2 * pixels / viewport.height};
    coarseness.exact_on_grid = !lines && draw->topology != Topology::point_list;
  }
  return coarseness;
}

// First everything leans one way, along each diagonal; then at random, by place or by value, and by
// the whole error or a part. Vulkan lets a device estimate a sample's footprint, which moves the
// mip level by half or more. That is no edge, so it has runs of its own.
NudgeDice dice_for(uint32_t run) {
  const float x = run % 2 == 0 ? 1 : -1;
  const float y = run % 4 < 2 ? 1 : -1;
  if (run < 6) {
    return {.lean = {x, y, x, y}, .mip_levels = run < 4 ? 0 : 0.5F};
  }
  return {.gain = run % 4 < 2 ? 1024.0F : 1.0F,
          .seed = run * 0x85ebca6bU,
          .value_mask = run % 2 == 0 ? 0 : UINT32_MAX,
          .mip_levels = run % 3 == 0 ? 0.5F : 0};
}

// ---- How far each value moves

// A texel or a scalar that differs by more than the tolerance.
struct Suspect {
  size_t output = 0;  // Among ours.
  Spot spot;
  Texel needed{};  // How far each channel has yet to be seen to move.
  double error = 0;
  bool jumps = false;

  bool explained() const {
    return std::ranges::all_of(needed, [](double channel) { return channel <= 0; });
  }
};

double apart(double a, double b) {
  if (a == b || (std::isnan(a) && std::isnan(b))) {
    return 0;
  }
  return std::isfinite(a) && std::isfinite(b) ? std::abs(a - b) : HUGE_VAL;
}

double size_of(double a, double b) {
  return std::isfinite(a) && std::isfinite(b) ? std::max({1.0, std::abs(a), std::abs(b)}) : 1;
}

double error_between(const Texel& a, const Texel& b) {
  double error = 0;
  for (size_t i = 0; i < a.size(); ++i) {
    error = std::max(error, apart(a[i], b[i]) / size_of(a[i], b[i]));
  }
  return error;
}

// Several surfaces may meet at an edge, so a jump in one channel makes room in all of them.
void note_movement(Suspect& suspect, const Texel& still, const Texel& nudged, bool may_jump) {
  const bool jumps =
      may_jump && error_between(still, nudged) > (suspect.spot.exact ? 0 : jump_size);
  Texel moved{};
  std::ranges::transform(still, nudged, moved.begin(), apart);
  if (jumps) {
    moved.fill(std::ranges::max(moved));
  }
  for (size_t i = 0; i < moved.size(); ++i) {
    if (both_devices * moved[i] >= suspect.needed[i]) {
      suspect.needed[i] = 0;
    }
  }
  suspect.jumps |= jumps;
}

std::optional<Failure> explain(std::vector<Suspect>& suspects, const std::vector<Written>& ours,
                               Replay reference, std::span<const DeviceInfo> devices) {
  reference.timeout_seconds *= timeout_factor;
  const BindingPoint point = free_binding(reference.plan);
  Outcome<StepJob> job = reference.job();
  if (job) {
    const Coarseness coarseness = coarseness_of(job->job, devices);
    job = reference.job([&](const PlannedStage& /*stage*/, const Program& program) {
      return add_nudges(program, point, coarseness);
    });
  }
  if (!job) {
    return job.failure();
  }
  const uint32_t buffer = reference.bind_buffer(job->job, point, BindingKind::uniform_buffer, {});
  const auto run_with = [&](const NudgeDice& dice) -> Outcome<std::vector<Written>> {
    job->job.buffers[buffer] = Blob::of(std::array{dice});
    const Outcome<Result> result = reference.run(*job);
    return result ? Outcome(reference.written(job->job, *result)) : result.failure();
  };
  const Outcome<std::vector<Written>> still = run_with({});
  if (!still || still->size() != ours.size()) {
    return still ? Failure(FailureKind::unsupported, "it has other outputs") : still.failure();
  }
  size_t left = suspects.size();
  for (uint32_t run = 0, last = fewest_runs; run < std::min(last, most_runs); ++run) {
    const NudgeDice dice = dice_for(run);
    const Outcome<std::vector<Written>> nudged = run_with(dice);
    if (!nudged) {
      return nudged.failure();
    }
    const size_t before = std::exchange(left, 0);
    for (Suspect& suspect : suspects) {
      if (!suspect.explained() || (run < fewest_runs && !suspect.jumps)) {
        note_movement(suspect, value_at((*still)[suspect.output], suspect.spot),
                      value_at((*nudged)[suspect.output], suspect.spot), dice.mip_levels == 0);
        left += suspect.explained() ? 0 : 1;
      }
    }
    if (left < before || run == 0) {
      last =
          left == 0 ? fewest_runs : run + (left > stragglers ? patience : patience_for_stragglers);
    }
  }
  return std::nullopt;
}

// ---- The verdict

// `theirs`, with our bytes wherever the difference is explained.
std::vector<Written> without_explained(std::vector<Written> theirs,
                                       const std::vector<Written>& ours,
                                       const std::vector<Suspect>& suspects) {
  for (Written& then : theirs) {
    const Written* now = counterpart(then, ours);
    if (now == nullptr) {
      continue;
    }
    Blob& blob = then.texture ? then.texture->texels : then.bytes;
    const Blob& our_blob = now->texture ? now->texture->texels : now->bytes;
    std::vector<uint8_t> bytes = blob.as<uint8_t>();
    for (const Suspect& suspect : suspects) {
      const Spot& spot = suspect.spot;
      if (&ours[suspect.output] == now && suspect.explained() &&
          spot.offset + spot.size <= std::min(bytes.size(), our_blob.size())) {
        std::copy_n(our_blob.data() + spot.offset, spot.size, bytes.data() + spot.offset);
      }
    }
    blob = Blob(std::move(bytes));
  }
  return theirs;
}

// A pixel that jumps in one attachment is an edge in all of them.
void count_errors(const std::vector<Suspect>& suspects, const std::vector<Written>& ours,
                  std::vector<double> errors, Precision& precision) {
  const auto pixel_of = [&](const Suspect& suspect) {
    return std::pair(ours[suspect.output].attachment ? ours.size() : suspect.output,
                     suspect.spot.offset / suspect.spot.size);
  };
  std::set<std::pair<size_t, uint64_t>> edges;
  for (const Suspect& suspect : suspects) {
    if (suspect.jumps && suspect.explained() && ours[suspect.output].texture) {
      edges.insert(pixel_of(suspect));
    }
  }
  precision.edge_pixels = edges.size();
  for (const Suspect& suspect : suspects) {
    const bool is_texel = ours[suspect.output].texture.has_value();
    if (!suspect.explained() || !(is_texel ? edges.contains(pixel_of(suspect)) : suspect.jumps)) {
      errors.push_back(suspect.error);
    } else if (!is_texel) {
      ++precision.edge_values;
    }
  }
  precision.inexact = errors.size();
  if (!errors.empty()) {
    const auto middle = errors.begin() + std::ssize(errors) / 2;
    std::ranges::nth_element(errors, middle);
    precision.typical_error = *middle;
    precision.largest_error = *std::max_element(middle, errors.end());
  }
}

}  // namespace

DeviceComparison compare_devices(const std::vector<Written>& theirs,
                                 const std::vector<Written>& ours, double tolerance,
                                 const Replay& reference, std::span<const DeviceInfo> devices) {
  std::vector<Suspect> suspects;
  std::vector<double> tolerated;
  for (size_t output = 0; output < ours.size(); ++output) {
    const Written* then = counterpart(ours[output], theirs);
    if (then == nullptr) {
      continue;
    }
    for_each_unequal(*then, ours[output], [&](const Spot& spot) {
      const Texel a = value_at(*then, spot);
      const Texel b = value_at(ours[output], spot);
      Suspect suspect{.output = output, .spot = spot, .error = error_between(a, b)};
      for (size_t i = 0; i < a.size(); ++i) {
        suspect.needed[i] = apart(a[i], b[i]) - spot.tolerance(tolerance) * size_of(a[i], b[i]);
      }
      if (!suspect.explained()) {
        suspects.push_back(suspect);
      } else if (suspect.error > 0) {
        tolerated.push_back(suspect.error);
      }
    });
  }
  Precision precision;
  if (!suspects.empty()) {
    precision.failure = explain(suspects, ours, reference, devices);
  }
  count_errors(suspects, ours, std::move(tolerated), precision);
  return {compare(without_explained(theirs, ours, suspects), ours, tolerance), precision};
}

}  // namespace shadestep
