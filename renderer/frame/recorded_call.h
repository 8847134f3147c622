// A call of a recording. It has all its wiring and data, so nothing is guessed.

#pragma once

#include "renderer/frame/draft.h"

namespace shadestep::building {

// Inputs that hold what the call finds in the job's resources, with the scene's choices on top.
Outcome<Inputs> recorded_inputs(const Plan& plan, Scene scene, const JobCall& call, const Job& job);

// The recorded call, after the frame's calls so far. What the scene chooses for it goes into
// resources of its own, which are added to the frame.
JobCall recorded_call(FrameDraft& draft, const CallOutline& call);

// The bytes that a binding sees.
Blob bound_bytes(const JobBinding& binding, const Blob& buffer);
// None if the call has nothing of that sort there.
const JobBinding* binding_for(const JobCall& call, BindingPoint point, BindingKind kind);

}  // namespace shadestep::building
