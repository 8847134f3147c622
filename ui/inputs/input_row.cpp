#include "ui/inputs/input_row.h"

#include <cmath>

namespace shadestep::ui {
namespace {

void rotate(double& sideways, double& forwards, double angle) {
  const double moved = sideways * std::cos(angle) + forwards * std::sin(angle);
  forwards = forwards * std::cos(angle) - sideways * std::sin(angle);
  sideways = moved;
}

}  // namespace

Numbers turned(Numbers direction, double right, double up) {
  if (direction[0] == 0 && direction[1] == 0 && direction[2] == 0) {
    direction[2] = 1;
  }
  rotate(direction[0], direction[2], right);
  rotate(direction[1], direction[2], up);
  return direction;
}

}  // namespace shadestep::ui
