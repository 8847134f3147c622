#include "renderer/plan/edit_count.h"

namespace shadestep {

EditCount count_edits(std::span<const Edit> edits) {
  EditCount count;
  for (const Edit& edit : edits) {
    count.respelled += edit.respelling ? 1 : 0;
    count.added += !edit.respelling && edit.kind != EditKind::removed ? 1 : 0;
    count.removed += !edit.respelling && edit.kind != EditKind::added ? 1 : 0;
  }
  return count;
}

}  // namespace shadestep
