// A scene may give a whole struct as one list of numbers, whose meaning changes with the order of
// the struct's members. Given member by member, they mean the same in any order.

#pragma once

#include "compiler/source/failure.h"
#include "compiler/tree/program.h"
#include "renderer/scene/scene.h"

namespace shadestep {

// The same inputs, in a form that holds before and after `structure` is reordered. It fails if a
// file gives the bytes of a buffer that holds the struct.
Outcome<Scene> with_values_by_member(Scene scene, const Program& program, Type structure);

}  // namespace shadestep
