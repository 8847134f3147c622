#include "ui/inputs/layer_order.h"

#include <algorithm>
#include <filesystem>

#include "renderer/inputs/words.h"

namespace shadestep::ui {

std::vector<std::string> in_layer_order(std::vector<std::string> paths) {
  constexpr std::string_view faces[][2] = {
      {"px|posx|xpos|right|rt", "pos* x"}, {"nx|negx|xneg|left|lf", "neg* x"},
      {"py|posy|ypos|top|up", "pos* y"},   {"ny|negy|yneg|bottom|down|dn", "neg* y"},
      {"pz|posz|zpos|front|ft", "pos* z"}, {"nz|negz|zneg|back|bk", "neg* z"}};
  std::ranges::sort(paths, {},
                    [](const std::string& path) { return std::pair(path.size(), path); });
  std::vector<std::string> cube;
  for (const auto& face : faces) {
    const auto is_face = [&](const std::string& path) {
      const guessing::Naming naming{
          guessing::words_of(std::filesystem::path(path).stem().string())};
      return naming.matches(face[0]) || naming.matches(face[1]);
    };
    if (std::ranges::count_if(paths, is_face) != 1) {
      return paths;
    }
    cube.push_back(*std::ranges::find_if(paths, is_face));
  }
  return std::ranges::is_permutation(cube, paths) ? cube : paths;
}

}  // namespace shadestep::ui
