// The way between a Texture's bytes and an image, through buffers that the host sees.

#pragma once

#include <vector>

#include "renderer/device/recorder.h"
#include "renderer/job/residence.h"

namespace shadestep::vulkan {

// The texture has texels.
void upload(CommandRecorder& recorder, const Texture& texture, const SharedImage& image);

// What a look sees of a texture.
class Download {
 public:
  // With no image, the texture holds zeros.
  Download(CommandRecorder& recorder, const Texture& texture, SharedImage image, const Look& look);

  // Once the commands have run.
  Texture read() const;

 private:
  struct Piece {
    uint32_t level = 0;
    Aspect aspect = Aspect::all;
    SharedBuffer texels;
  };

  void add_pieces(CommandRecorder& recorder, const SharedImage& image, const TextureView& view,
                  const Area& area);
  void read_piece(const Piece& piece, const Texture& seen, uint8_t* to) const;

  Texture shape_;       // Of the pieces together.
  uint32_t every_ = 1;  // Which of their rows and columns are kept.
  std::vector<Piece> pieces_;
};

}  // namespace shadestep::vulkan
