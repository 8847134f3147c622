#include "ui/handout/handout_writer.h"

#include <algorithm>

#include "compiler/source/render.h"
#include "renderer/data/base64.h"
#include "renderer/image/image_file.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui::handout {
namespace {

constexpr char frame[] = R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{0} · Shadestep</title>
<style>
{2}</style>
</head>
<body>
<nav>
<header><p class="brand">Shadestep</p><h1>{0}</h1><p>{1}</p></header>
<ol>
{3}</ol>
{8}<p class="printing">{9}<button id="print" type="button">Print</button></p>
<dl class="facts">
{4}</dl>
</nav>
<main>
{5}</main>
<footer>
<button id="previous" type="button"><kbd>←</kbd> Previous</button>
<button id="next" type="button">Next <kbd>→</kbd></button>
<span id="place"></span>
<button id="theme" type="button">Dark or light <kbd>T</kbd></button>
</footer>
<svg class="store" aria-hidden="true"><defs>
{6}</defs></svg>
<script>
{7}</script>
</body>
</html>
)";

}  // namespace

void HandoutWriter::add_fact(std::string name, std::string value) {
  if (!value.empty()) {
    facts_.emplace_back(std::move(name), std::move(value));
  }
}

void HandoutWriter::add_machine(const Rendered* rendered) {
  if (rendered != nullptr && rendered->device) {
    add_fact("Device", rendered->device->name);
    add_fact("Driver", rendered->device->driver + ", Vulkan " + rendered->device->vulkan_version);
  } else {
    add_fact("Device", "none");
  }
  add_fact("Made by", "Shadestep " SHADESTEP_VERSION);
}

void HandoutWriter::hide_folders_of(std::span<const std::string> files) {
  for (const std::string& file : files) {
    if (file.starts_with('/')) {
      absolute_paths_.insert(file);
      absolute_paths_.insert(printable(file));
    }
  }
}

Html HandoutWriter::picture(const Picture& picture, std::string_view description, Detail detail) {
  const auto [known, is_new] =
      picture_numbers_.try_emplace({picture.width, picture.rgba}, picture_numbers_.size());
  if (is_new) {
    pictures_ +=
        Html(R"(<image id="picture-{}" width="{}" height="{}" href="data:image/png;base64,{}"/>)"
             "\n",
             known->second, picture.width, picture.height, to_base64(encode_png(picture)));
  }
  const uint32_t width = std::max(picture.width / detail.factor, 1U);
  const uint32_t height = std::max(picture.height / detail.factor, 1U);
  const auto start = [](uint32_t centre, uint32_t part, uint32_t whole) {
    return std::min(centre - std::min(centre, part / 2), whole - part);
  };
  return Html(
      R"(<svg class="picture{}" viewBox="{} {} {} {}" role="img" aria-label="{}"><use href="#picture-{}"/></svg>)",
      std::max(width, height) < 256 ? " coarse" : "", start(detail.centre[0], width, picture.width),
      start(detail.centre[1], height, picture.height), width, height, description, known->second);
}

std::string HandoutWriter::html(std::string_view title, std::string_view subtitle) const {
  Html list;
  Html sheets;
  Html folded;
  for (const Sheet& sheet : sheets_) {
    const std::string_view kind = sheet.folds ? "idle folds" : sheet.idle ? "idle" : "";
    folded += sheet.folds ? Html("{} {}", folded.empty() ? ":" : ",", sheet.title) : Html();
    list += Html(R"(<li><a class="{}" href="#{}"><span>{}</span>{}</a></li>)"
                 "\n",
                 kind, sheet.id, sheet.title, sheet.note);
    sheets += Html("<section class=\"{}\" id=\"{}\">\n{}</section>\n", kind, sheet.id, sheet.body);
  }
  Html facts;
  for (const auto& [name, value] : facts_) {
    facts += Html("<dt>{}</dt><dd>{}</dd>\n", name, value);
  }
  const auto folds = std::ranges::count_if(sheets_, &Sheet::folds);
  const Html fold_row = folds == 0
                            ? Html()
                            : Html(R"(<label class="unfold"><input id="unfold" type="checkbox">)"
                                   "{} idle pass{}<span>{}</span></label>\n",
                                   folds, folds == 1 ? "" : "es", folded);
  const Html answers_switch =
      has_answers ? Html(R"(<label><input id="answers" type="checkbox">With the answers</label>)")
                  : Html();
  std::string page =
      Html(frame, title, subtitle, Html::from_asset("handout/handout.css"), list, facts, sheets,
           pictures_, Html::from_asset("handout/handout.js"), fold_row, answers_switch)
          .markup();
  for (const std::string& path : absolute_paths_) {
    page = replaced(page, Html("{}", path).markup(), Html("{}", file_name(path)).markup());
  }
  return page;
}

}  // namespace shadestep::ui::handout
