#include "ui/verify/lab_view.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "compiler/source/line_words.h"
#include "ui/preview/readouts.h"

namespace shadestep::ui {
namespace {

std::string stores_text(const Differences& stores) {
  std::vector<std::string> parts;
  parts.reserve(stores.outputs.size());
  for (const Difference& output : stores.outputs) {
    parts.push_back(fmt::format(
        "{} of `{}`",
        output.pixels > 0 ? counted(output.pixels, "texel") : counted(output.bytes, "byte"),
        output.name));
  }
  return parts.empty() ? "Stored nothing" : fmt::format("Stored {}", fmt::join(parts, ", "));
}

LabWay view_way(const DiscardWay& way, const DiscardWay& reference, double tolerance) {
  if (way.failure) {
    return {.verdict = way.failure->message()};
  }
  const Texture& texture = way.outputs.front().texture;
  const Differences& from = way.from_reference;
  return {
      .picture = std::make_shared<Picture>(to_picture(texture, default_view(texture))),
      .differences = std::make_shared<Picture>(
          picture_difference(reference.outputs.front().texture, texture, tolerance).picture),
      .differs = !from.empty(),
      .verdict = &way == &reference ? "What WGSL asks for"
                 : from.empty()
                     ? "No pixel differs"
                     : from.amount() + (from.pixels() + from.bytes() == 1 ? " differs" : " differ"),
      .stores = stores_text(way.stores)};
}

std::vector<LabSite> list_sites(const DiscardMap& map, const Source& source) {
  const std::set<uint32_t> risky(map.at_risk_at.begin(), map.at_risk_at.end());
  std::vector<LabSite> sites;
  for (uint32_t number = 1; number <= map.sites.size(); ++number) {
    if (const DiscardSite& site = map.sites[number - 1]; site.pixels > 0) {
      sites.push_back(
          {number, site, risky.contains(number), std::string(first_line_of(source, site.span))});
    }
  }
  std::ranges::sort(sites, {}, [](const LabSite& each) { return each.site.span.begin; });
  return sites;
}

}  // namespace

Outcome<LabView> view_lab(Runner& runner, const PlanRequest& request, const Plan& plan,
                          const Inputs& inputs, const VerifyOptions& options) {
  Outcome<DiscardLab> lab = run_discard_lab(runner, request, inputs, options);
  if (!lab) {
    return lab.failure();
  }
  LabView view{*std::move(lab), plan.find(Stage::fragment)->shader.source};
  for (size_t i = 0; i < view.ways.size(); ++i) {
    view.ways.at(i) = view_way(view.lab.ways.at(i), view.lab.ways[DiscardLab::demoted_by_pass],
                               options.tolerance);
  }
  view.sites = list_sites(view.lab.map, *view.source);
  view.overlay = std::make_shared<Picture>(lab_overlay(view));
  return view;
}

Picture lab_overlay(const LabView& view, std::optional<uint32_t> only_site) {
  const DiscardMap& map = view.lab.map;
  const Picture& under = *view.ways[DiscardLab::demoted_by_pass].picture;
  const bool fits = under.width == map.width && under.height == map.height;
  Picture picture{map.width, map.height, std::vector<uint8_t>(map.at_risk_at.size() * 4, 255)};
  const auto shown = [&](uint32_t site) { return site != 0 && site == only_site.value_or(site); };
  for (size_t i = 0; i < map.at_risk_at.size(); ++i) {
    const bool stripe = (i % map.width + i / map.width) % 4 < 2;
    const int grey =
        fits ? (under.rgba[4 * i] + under.rgba[4 * i + 1] + under.rgba[4 * i + 2]) / 12 : 0;
    for (size_t c = 0; c < 3; ++c) {
      picture.rgba[4 * i + c] = static_cast<uint8_t>(
          shown(map.at_risk_at[i])     ? at_risk_colour.at(c)
          : shown(map.discarded_at[i]) ? discarded_colour.at(c) * (stripe ? 4 : 2) / 5
                                       : grey);
    }
  }
  return picture;
}

std::string lab_pixel_text(const LabView& view, uint32_t x, uint32_t y) {
  const DiscardMap& map = view.lab.map;
  std::vector<std::string> lines;
  if (x < map.width && y < map.height) {
    const size_t pixel = size_t{y} * map.width + x;
    if (const uint32_t site = map.discarded_at[pixel]) {
      lines.push_back(fmt::format("Discarded on line {}",
                                  line_and_file(*view.source, map.sites[site - 1].span.begin)));
    }
    if (const uint32_t site = map.at_risk_at[pixel]) {
      lines.push_back(fmt::format("At risk on line {}",
                                  line_and_file(*view.source, map.sites[site - 1].span.begin)));
    }
  }
  for (const DiscardWay& way : view.lab.ways) {
    if (!way.failure) {
      lines.push_back(
          fmt::format("{}: {}", way.title, texel_text(way.outputs.front().texture, x, y, 0)));
    }
  }
  return fmt::format("{}", fmt::join(lines, "\n"));
}

}  // namespace shadestep::ui
