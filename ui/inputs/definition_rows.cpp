#include "ui/inputs/definition_rows.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <map>

#include "compiler/link/link.h"

namespace shadestep::ui {
namespace {

// A number keeps its form, such as the `u` of `8u` and the point of `1.0`.
bool make_number_row(InputRow& row, const std::string& value) {
  const bool has_suffix =
      value.size() > 1 && std::string_view("iufh").find(value.back()) != std::string_view::npos;
  const std::string digits = value.substr(0, value.size() - (has_suffix ? 1 : 0));
  const std::string suffix = value.substr(digits.size());
  double number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (error != std::errc() || end != digits.data() + digits.size() || !std::isfinite(number)) {
    return false;
  }
  const bool whole =
      digits.find_first_of(".eE") == std::string::npos && suffix != "f" && suffix != "h";
  row.control = Control::numbers;
  row.value = {number};
  row.range = whole ? NumberRange{true, suffix == "u" ? 0 : -0x1p31, 0x1p32 - 1} : NumberRange{};
  row.set = [name = row.label, whole, suffix](Scene& scene, const Numbers& numbers) {
    std::string text = whole ? std::to_string(std::llround(numbers[0]))
                             : fmt::format("{}", static_cast<float>(numbers[0]));
    text += whole || text.find_first_of(".e") != std::string::npos ? "" : ".0";
    scene.definitions[name] = text + suffix;
  };
  return true;
}

void make_switch_row(InputRow& row, bool is_on, const std::optional<std::string>& on,
                     const std::optional<std::string>& off) {
  row.control = Control::toggle;
  row.value = {is_on ? 1.0 : 0.0};
  row.set = [name = row.label, on, off](Scene& scene, const Numbers& numbers) {
    scene.definitions[name] = numbers[0] != 0 ? on : off;
  };
}

InputRow definition_row(const Scene& scene, const UsedDefinition& used) {
  using enum UsedDefinition::From;
  InputRow row{.id = used.name,
               .label = used.name,
               .about = "A definition that the files use.",
               .has_long_label = true};
  std::optional<std::string> value = used.value;
  if (const auto chosen = scene.definitions.find(used.name); chosen != scene.definitions.end()) {
    value = chosen->second;
    row.forget = [name = used.name](Scene& in) { in.definitions.erase(name); };
  } else if (used.from == guess) {
    row.guess = "The shader does not link without it.";
  } else if (used.from == built_in) {
    row.guess = "It is what Bevy usually sets.";
    row.follows = "Bevy";
  } else if (used.from == file) {
    row.about = "A definition that the files make themselves.";
  }
  if (used.is_flag && value.value_or("").empty()) {
    make_switch_row(row, value.has_value(), "", std::nullopt);
  } else if (value == "true" || value == "false") {
    make_switch_row(row, value == "true", "true", "false");
  } else if (!value || !make_number_row(row, *value)) {
    row.control = Control::words;
    row.text = value.value_or("");
    row.set_text = [name = used.name](Scene& in, const std::string& text) {
      in.definitions[name] = text;
    };
  }
  return row;
}

}  // namespace

std::vector<InputRow> definition_rows(const Scene& scene, const Links& links) {
  std::map<std::string, UsedDefinition> all;
  for (const auto& link : links) {
    for (const UsedDefinition& used : link->definitions) {
      all.try_emplace(used.name, used).first->second.is_flag &= used.is_flag;
    }
  }
  // One that is no longer used stays, so that it can be taken back.
  for (const auto& [name, value] : scene.definitions) {
    all.try_emplace(name, UsedDefinition{.name = name, .is_flag = value.value_or("").empty()});
  }
  std::vector<InputRow> rows;
  rows.reserve(all.size());
  for (const auto& [name, used] : all) {
    rows.push_back(definition_row(scene, used));
  }
  return rows;
}

}  // namespace shadestep::ui
