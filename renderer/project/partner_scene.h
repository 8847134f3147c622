// The choices under which the file of a scene's other stage is read and linked.

#pragma once

#include "renderer/scene/scene.h"

namespace shadestep {

inline Scene partner_scene(const Scene& scene) {
  Scene partner = linking_choices(scene);
  partner.texts = scene.texts;
  return partner;
}

}  // namespace shadestep
