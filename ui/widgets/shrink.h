// Makes a picture smaller without losing its fine detail, since the window never filters a texture.

#pragma once

#include "renderer/image/picture.h"

namespace shadestep::ui {

// A copy at another size, in which each pixel is the average of the area that it covers. Dropping
// pixels instead would turn a fine pattern, such as a discarded checkerboard, into false stripes.
Picture shrink(const Picture& picture, uint32_t width, uint32_t height);

// For marks on a dark picture, of which a single one must stay visible: each pixel is half way from
// that average to the brightest that it covers.
Picture shrink_marks(const Picture& picture, uint32_t width, uint32_t height);

}  // namespace shadestep::ui
