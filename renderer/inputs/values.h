// The numbers that each meaning stands for.

#pragma once

#include <memory>
#include <span>

#include "compiler/tree/type.h"
#include "renderer/scene/scene.h"

namespace shadestep::guessing {

// How many elements a runtime-sized array gets, and the side of a square grid that has as many.
constexpr uint32_t usual_elements = 1024;
constexpr uint32_t usual_grid_side = 32;
constexpr uint32_t usual_volume_side = 10;

// What values depend on, besides the scene.
struct ValueBasis {
  std::shared_ptr<const Mesh> mesh;
  std::shared_ptr<const MeshFile> file;  // That it is from, if any.
  bool flat = false;                     // Positions reach the screen through no camera.
  bool in_pixels = false;                // Flat positions and sizes count pixels, from a corner.
  double mesh_scale = 1;
  double light_scale = 1;  // Of its distance.
};

// Which of its kind a value is.
struct Which {
  uint32_t element = 0;   // Of an array, or the vertex or the instance.
  uint32_t elements = 1;  // How many there are; for a count, what it counts.
  uint32_t salt = 0;      // Sets the colours and random numbers of different inputs apart.
  uint32_t column = 0;    // For a vector whose meaning is a matrix.
};

class Values {
 public:
  Values(const Scene& scene, ValueBasis basis);
  ~Values();

  // For a scalar, vector or matrix of this type. The numbers last until the next call.
  std::span<const double> of(Meaning meaning, Type type, const Which& which);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Whether `element` makes any difference.
bool varies_by_element(Meaning meaning);
// From 0 up to 1, and the same on every machine.
double random_fraction(uint32_t a, uint32_t b, uint32_t c);

}  // namespace shadestep::guessing
