// Lays out shadow memory: a cell for each place in shared memory that can be accessed by itself.
//
// A cell is as large as the shader allows. One that only ever moves whole particles needs one cell
// for each. A vector is never split, since a write to one component may touch the others.

#pragma once

#include <map>

#include "compiler/races/subject.h"

namespace shadestep::races {

// The part of a buffer, in bytes, or of a texture's level, in texels, that a binding shows.
struct BoundMemory {
  uint64_t resource = 0;  // The same for all bindings of one buffer, or of one level.
  uint64_t first = 0;
  uint64_t size = 0;
  std::array<uint32_t, 3> texels{};  // Width, height, and depth or layers.
};

struct CallExtent {
  std::array<uint32_t, 3> size{};  // In workgroups, or in pixels.
  std::map<BindingPoint, BoundMemory> bound;
};

// The shadow of one variable, or of all the bindings that overlap in one resource.
struct ShadowRegion {
  SharedSpace space = SharedSpace::workgroup;
  uint32_t unit = 0;  // The bytes, or texels, from one cell to the next.
  uint64_t size = 0;  // In bytes or texels. In workgroup memory, for each workgroup.
  uint32_t first_cell = 0;
  uint32_t cells = 0;  // They may cover only its start, or the first workgroups.
  // Whether barriers order it within a workgroup, though other workgroups can reach it. A second
  // word for each cell then follows the first ones.
  bool has_two_words = false;
  // Whether the same bytes are seen as several types.
  bool is_untyped = false;

  uint64_t cells_in_size() const { return (size + unit - 1) / unit; }
};

// Where a variable lies in its region.
struct ShadowWindow {
  uint32_t region = 0;
  uint32_t start = 0;
  BoundMemory memory;
};

// The cells that an access touches, counted from where it starts, or where its vector does.
struct SiteCover {
  std::vector<uint32_t> offsets;
  uint32_t looped_bytes = 0;  // In their place, where they are many: every cell of this many bytes.
  bool is_whole_vector = false;
};

struct Shadow {
  RaceSubject subject;
  std::array<uint32_t, 3> extent{};
  std::vector<ShadowRegion> regions;
  std::vector<std::optional<ShadowWindow>> windows;  // For each variable. None if it cannot race.
  std::vector<std::optional<SiteCover>> covers;      // For each site, likewise.
  uint32_t words = 1;                                // The first is no cell's.
  std::vector<std::string> unchecked;                // What did not fit.

  const ShadowWindow& window_of(const RaceSite& site) const { return *windows[site.variable]; }
  // The global id, or the pixel, of an invocation. Ranks count workgroup by workgroup, or in rows.
  std::array<uint32_t, 3> invocation_at(uint32_t rank) const;
};

Shadow lay_out_shadow(RaceSubject subject, const CallExtent& call, uint32_t most_bytes);

}  // namespace shadestep::races
