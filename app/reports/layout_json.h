// What `shadestep layout` prints for scripts.

#pragma once

#include <string>
#include <vector>

#include "compiler/host/match.h"
#include "compiler/host/upload.h"
#include "compiler/layout/byte_map.h"
#include "compiler/layout/catalogue.h"
#include "compiler/target/options.h"

namespace shadestep {

struct ShownLayout {
  LayoutSubject subject;
  ByteMapOptions options;
};

std::string layout_json(const std::vector<ShownLayout>& shown, const HostFacts& facts,
                        const std::vector<std::string>& unresolved, bool compares);
std::string match_json(const HostMatch& match);
std::string upload_json(const Upload& upload);

}  // namespace shadestep
