// GLFW names a key by its place on a US keyboard, but a shortcut belongs on the key that says so.

#pragma once

#include <functional>
#include <string_view>

#include "ui/platform/keys.h"

namespace shadestep::ui {

// What the key at a place types by itself, in UTF-8. Empty for nothing.
using KeyLabels = std::function<std::string_view(Key place)>;

// Its key is none if no shortcut could have that label. A layout with no Latin letters goes by
// place, as the second labels on such keyboards do.
Chord as_labelled(Chord by_place, const KeyLabels& labels);

}  // namespace shadestep::ui
