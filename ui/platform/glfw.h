// GLFW declares its Vulkan functions only where Vulkan's header comes before it.

#pragma once

#include <volk.h>
// clang-format off: the order matters.
#include <GLFW/glfw3.h>
// clang-format on
