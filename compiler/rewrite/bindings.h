// The attributes that bind a buffer which a rewrite adds for the host to read.

#pragma once

#include "compiler/pipeline/options.h"
#include "compiler/tree/builder.h"

namespace shadestep {

// `@group(...) @binding(...)`
inline Node binding_attributes(Builder& builder, BindingPoint point) {
  return builder.attributes(
      {builder.attribute(AttributeKind::group, {builder.u32(point.group)}),
       builder.attribute(AttributeKind::binding, {builder.u32(point.binding)})});
}

}  // namespace shadestep
