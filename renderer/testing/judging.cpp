#include "renderer/testing/judging.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <functional>
#include <set>

#include "compiler/source/needed.h"
#include "compiler/system/files.h"
#include "renderer/data/texture_file.h"
#include "renderer/frame/selection.h"
#include "renderer/image/image_file.h"
#include "renderer/inputs/rows.h"
#include "renderer/job/whole_texture.h"
#include "renderer/recording/recording.h"
#include "renderer/replay/browser_comparison.h"
#include "renderer/scene/files.h"
#include "renderer/scene/limits.h"

namespace shadestep::testing {
namespace {

constexpr size_t most_numbers_in_scene = 4096;

[[noreturn]] void cannot_compare(std::string why) {
  throw Failure(FailureKind::usage, std::move(why));
}

std::array<uint32_t, 3> texel_named(std::string_view key, const Texture& texture, uint32_t layer) {
  std::array<uint32_t, 3> texel{0, 0, layer};
  std::string digits(key);
  std::erase(digits, ' ');
  const char* end = digits.data() + digits.size();
  const auto x = std::from_chars(digits.data(), end, texel[0]);
  const bool has_x = x.ec == std::errc{} && x.ptr != end && *x.ptr == ',';
  const auto y = has_x ? std::from_chars(x.ptr + 1, end, texel[1]) : x;
  if (!has_x || y.ec != std::errc{} || y.ptr != end) {
    cannot_compare("a pixel is written as \"X,Y\"");
  }
  if (texel[0] >= texture.width || texel[1] >= texture.height) {
    cannot_compare(fmt::format("it lies outside {} x {}", texture.width, texture.height));
  }
  return texel;
}

bool is_png(const std::string& path) { return path.ends_with(".png") || path.ends_with(".PNG"); }

// A picture of these is stretched to the range that they happen to have.
bool needs_exact_file(const Texture& texture) {
  const TexelLayout layout = texel_layout(texture.format);
  return layout.is_integer() || !layout.is_color();
}

bool is_absent(const std::string& path) {
  std::error_code absent;
  return !std::filesystem::exists(path, absent);
}

class Judge {
 public:
  Judge(Project& project, const Expectation& expectation)
      : project_(project),
        frame_(project.frame()),
        expectation_(expectation),
        tolerance_{expectation.tolerance, expectation.relative_tolerance},
        after_(expectation.call.empty() ? static_cast<uint32_t>(frame_->sources.size())
                                        : needed(find_call(*frame_, expectation.call)) + 1) {}

  Judgement judge() {
    judgement_.updated = expectation_;
    for (auto& value : judgement_.updated.values) {
      check(value.first, [&] { return check_values(value.first, value.second); });
    }
    for (const auto& file : expectation_.files) {
      check(file.first, [&] { return check_file(named(file.first), file.second); });
    }
    for (auto& pixel : judgement_.updated.pixels) {
      check("pixel " + pixel.first, [&] { return check_pixel(pixel.first, pixel.second); });
    }
    if (!expectation_.image.empty()) {
      check(std::filesystem::path(expectation_.image).filename(),
            [&] { return check_file(picture(), expectation_.image); });
    }
    return std::move(judgement_);
  }

 private:
  struct Compared {
    ResourceId resource;
    Mismatch mismatch;
    std::function<void()> update;  // It may throw.
  };
  // Thrown where the frame does not run, which is no fault of one comparison.
  struct Stopped {
    Failure failure;
  };

  void check(const std::string& subject, const std::function<Compared()>& compare) {
    const size_t before = judgement_.mismatches.size();
    try {
      Compared compared = compare();
      Mismatch& mismatch = compared.mismatch;
      if (!mismatch.problem.empty() || mismatch.wrong > expectation_.outliers ||
          (mismatch.wrong > 0 && mismatch.wrong == mismatch.compared)) {
        mismatch.subject = subject;
        mismatch.resource = frame_->name_of(compared.resource);
        judgement_.mismatches.push_back(std::move(mismatch));
        compared.update();
      }
    } catch (const Failure& failure) {
      judgement_.remaining.push_back({.subject = subject, .problem = failure.message()});
      if (judgement_.mismatches.size() == before) {
        judgement_.mismatches.push_back(judgement_.remaining.back());
      }
    } catch (const Stopped& stopped) {
      throw Failure(stopped.failure);
    }
  }

  const ResourceContents& contents(ResourceId resource) try {
    if (!seen_.contains(resource)) {
      const Look look{.version = {resource, after_}, .decompress = true};
      seen_.emplace(resource, look_at(project_, {&look, 1}).front());
    }
    return seen_.at(resource);
  } catch (const Failure& failure) {
    throw Stopped{failure};
  }

  TypedBuffer buffer(ResourceId resource) {
    return {frame_->name_of(resource), frame_->type_of(resource),
            std::get<Blob>(contents(resource))};
  }

  const Texture& texture(ResourceId resource) {
    const auto& found = std::get<Texture>(contents(resource));
    if (expectation_.layer >= plane_count(found)) {
      cannot_compare(fmt::format("there is no layer {}", expectation_.layer));
    }
    return found;
  }

  [[noreturn]] static void not_among(std::string_view what, std::vector<std::string> names) {
    std::erase(names, "");
    cannot_compare(fmt::format("no {} has that name; there {} {}", what,
                               names.size() > 1 ? "are" : "is",
                               names.empty() ? "none" : fmt::to_string(fmt::join(names, ", "))));
  }

  ResourceId named(const std::string& name) const {
    const std::optional<ResourceId> resource = frame_->find(name);
    if (!resource) {
      std::vector<std::string> names = frame_->buffer_names;
      names.insert(names.end(), frame_->texture_names.begin(), frame_->texture_names.end());
      not_among("buffer or texture", names);
    }
    return *resource;
  }

  ResourceId picture() const {
    const std::optional<ResourceId> resource =
        !expectation_.of.empty()     ? frame_->find(expectation_.of)
        : !expectation_.call.empty() ? target_of(*frame_, after_ - 1)
        : frame_->picture ? std::optional(ResourceId{ResourceKind::texture, *frame_->picture})
                          : std::nullopt;
    if (resource && resource->kind == ResourceKind::texture) {
      return *resource;
    }
    if (expectation_.of.empty()) {
      cannot_compare("nothing is drawn, and no texture is written");
    }
    not_among(fmt::format("texture, as '{}' must be,", expectation_.of), frame_->texture_names);
  }

  // A name may have dots of its own, so the longest wins.
  ResourceId buffer_holding(const std::string& path) const {
    for (size_t end = path.size(); end != std::string::npos && end > 0;
         end = path.find_last_of(".[", end - 1)) {
      const std::optional<ResourceId> resource = frame_->find(path.substr(0, end));
      if (resource && resource->kind == ResourceKind::buffer) {
        return *resource;
      }
    }
    not_among("buffer", frame_->buffer_names);
  }

  Compared check_values(const std::string& path, Numbers& numbers) {
    const ResourceId resource = buffer_holding(path);
    const TypedBuffer found = buffer(resource);
    if (!found.type) {
      cannot_compare("no shader declares its type, so compare it with a file");
    }
    const Mismatch mismatch = compare_values(found, path, numbers, tolerance_);
    return {resource, mismatch, [=, &numbers] {
              Numbers now = values_at(found, path);
              if (now.empty()) {
                cannot_compare(mismatch.problem);
              }
              if (numbers.size() == 1 && std::ranges::count(now, now.front()) == std::ssize(now)) {
                now.resize(1);
              }
              if (now.size() > most_numbers_in_scene) {
                cannot_compare(fmt::format("{} numbers belong in one of 'files'", now.size()));
              }
              numbers = std::move(now);
            }};
  }

  Compared check_pixel(const std::string& key, Numbers& numbers) {
    const ResourceId resource = picture();
    const Texture& found = texture(resource);
    const std::array<uint32_t, 3> texel = texel_named(key, found, expectation_.layer);
    return {resource, compare_pixel(found, texel, numbers, tolerance_), [&numbers, &found, texel] {
              Numbers now = channels_at(found, texel);
              now.resize(numbers.empty() ? now.size() : std::min(now.size(), numbers.size()));
              for (double& number : now) {
                number =
                    texel_layout(found.format).is_integer() ? number : static_cast<float>(number);
              }
              numbers = std::move(now);
            }};
  }

  Compared check_file(ResourceId resource, const std::string& path) {
    Compared compared = resource.kind == ResourceKind::buffer ? check_buffer_file(resource, path)
                                                              : check_texture_file(resource, path);
    if (is_absent(path)) {
      compared.mismatch.problem = fmt::format("there is no '{}' yet", path);
    }
    return compared;
  }

  Compared check_buffer_file(ResourceId resource, const std::string& path) {
    const TypedBuffer found = buffer(resource);
    const Outcome<BufferChoice> file = load_buffer(path);
    const Outcome<Blob> expected = !file ? Outcome<Blob>(file.failure())
                                   : found.type
                                       ? decode_buffer(file->bytes, path, found.name, found.type)
                                       : file->bytes;
    return {resource,
            expected ? compare_buffer(found, *expected, tolerance_)
                     : Mismatch{.problem = expected.failure().message()},
            [=, this] {
              const bool is_raw = path.ends_with(".bin");
              if (!is_raw && (!found.type || !holds_exact_values(path) || path.ends_with(".exr"))) {
                cannot_compare(found.type ? "only a .csv, .tsv, .npy or .bin can be updated"
                                          : "no shader declares its type, so it needs a .bin");
              }
              judgement_.goldens.push_back({path, needed(encode_buffer(found, path))});
            }};
  }

  Compared check_texture_file(ResourceId resource, const std::string& path) {
    const Texture& found = texture(resource);
    const bool is_exact = holds_exact_values(path);
    if (!is_exact && needs_exact_file(found)) {
      cannot_compare("a picture cannot hold depths or integers; use .npy, .exr or .csv");
    }
    const Outcome<TextureChoice> file = load_texture(path);
    const Picture shown = is_exact ? Picture{} : picture_to_save(found, expectation_.layer);
    return {resource,
            !file      ? Mismatch{.problem = file.failure().message()}
            : is_exact ? compare_texture(found, file->image, tolerance_)
                       : compare_picture(shown, file->image, tolerance_),
            [=, this] {
              if (!is_exact && !is_png(path)) {
                cannot_compare("only a .png, .exr, .npy, .csv or .tsv can be updated");
              }
              judgement_.goldens.push_back(
                  {path, is_exact ? needed(encode_texture(found, path)) : encode_png(shown)});
            }};
  }

  Project& project_;
  std::shared_ptr<const Frame> frame_;
  const Expectation& expectation_;
  Tolerance tolerance_;
  uint32_t after_;
  ContentsById seen_;
  Judgement judgement_;
};

// The results of a capture that `verify` lets pass. Any other recording has none.
std::set<ResourceId> like_the_browser(Project& project, const Recording& recording) {
  std::set<ResourceId> alike;
  const replay::BrowserComparison comparison =
      needed(replay::compare_with_browser(project, recording));
  for (const replay::ComparedResource& each : comparison.resources) {
    if (each.likeness != replay::Likeness::differs &&
        each.likeness != replay::Likeness::not_compared) {
      alike.insert(each.resource);
    }
  }
  return alike;
}

std::string unused_path(const std::string& stem, std::string_view extension) {
  std::string path = fmt::format("{}.expected{}", stem, extension);
  for (int nth = 2; !is_absent(path); ++nth) {
    path = fmt::format("{}.expected-{}{}", stem, nth, extension);
  }
  return path;
}

}  // namespace

Judgement judge(Project& project, const Expectation& expectation) {
  if (!expectation.compares() && !expectation.allow_hazards) {
    cannot_compare("it expects nothing: give it values, files, pixels or an image");
  }
  return Judge(project, expectation).judge();
}

std::vector<Mismatch> judge(Project& project, const Recording& recording,
                            const Tolerance& tolerance) {
  const std::shared_ptr<const Frame> frame = project.frame();
  const std::set<ResourceId> settled = tolerance.absolute || tolerance.relative
                                           ? std::set<ResourceId>()
                                           : like_the_browser(project, recording);
  std::vector<Look> looks;
  for (const auto& [resource, expected] : recording.results) {
    if (!settled.contains(resource)) {
      looks.push_back({{resource, static_cast<uint32_t>(frame->sources.size())}});
    }
  }
  const bool stops = project.setup().lowered && !recording.options.until.empty();
  const std::vector<ResourceContents> seen = look_at(
      project, looks, stops ? std::optional(project.plan().steps.back().run) : std::nullopt);
  std::vector<Mismatch> mismatches;
  for (size_t i = 0; i < looks.size(); ++i) {
    const ResourceId resource = looks[i].version.resource;
    const std::string& name = frame->name_of(resource);
    const ResourceContents& expected = recording.results.at(resource);
    Mismatch mismatch =
        resource.kind == ResourceKind::texture
            ? compare_texture(std::get<Texture>(seen[i]), std::get<Texture>(expected), tolerance)
            : compare_buffer({name, frame->type_of(resource), std::get<Blob>(seen[i])},
                             std::get<Blob>(expected), tolerance);
    mismatch.subject = mismatch.resource = name;
    if (mismatch.wrong > 0 || !mismatch.problem.empty()) {
      mismatches.push_back(std::move(mismatch));
    }
  }
  return mismatches;
}

Expectation expecting_all(const Project& project, Expectation outline, const std::string& stem) {
  constexpr uint64_t most_rows_in_scene = 16;
  const std::shared_ptr<const Frame> frame = project.frame();
  if (frame->picture && project.setup().scene.function.empty()) {
    outline.image =
        unused_path(stem, needs_exact_file(frame->job.textures[*frame->picture]) ? ".npy" : ".png");
  }
  for (const auto& [resource, next] : frame->carried) {
    const Type type = resource.kind == ResourceKind::buffer ? frame->type_of(resource) : Type{};
    if (!type) {
      continue;
    }
    const std::string& name = frame->name_of(resource);
    if (BufferRows(name, type, frame->job.buffers[resource.index].size()).size() <=
        most_rows_in_scene) {
      outline.values[name] = {};
    } else {
      std::string word = name;
      std::ranges::replace(word, '/', '-');
      outline.files[name] = unused_path(fmt::format("{}.{}", stem, word), ".csv");
    }
  }
  return outline;
}

}  // namespace shadestep::testing
