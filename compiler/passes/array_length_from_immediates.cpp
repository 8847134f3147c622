// Has the host send each buffer's size as a push constant, because Metal does not tell a shader.
//
//   let n = arrayLength(&data);  ->  let data_length = push_constants.data_size / 4u;
//                                    let n = data_length;

#include <fmt/format.h>

#include <algorithm>

#include "compiler/reflect/interface.h"
#include "compiler/rewrite/array_length.h"
#include "compiler/rewrite/push_constants.h"

namespace shadestep::passes {
namespace {

void run_array_length_from_immediates(Rewriter& r, PassContext& context) {
  std::vector<Symbol> buffers;
  std::vector<HostValue> sizes;
  for (const Variable buffer : measured_buffers(r.program())) {
    buffers.push_back(buffer.symbol());
    sizes.push_back({.kind = HostValue::Kind::buffer_size,
                     .name = fmt::format("{}_size", r.name_of(buffer)),
                     .buffer = describe_resource(r.program(), buffer).point});
  }
  if (sizes.empty()) {
    return;
  }
  const PushConstants block = add_push_constants(r, context, std::move(sizes));
  replace_array_lengths(r,
                        "Metal does not know how large a buffer is, so the host sends its size. "
                        "Take away what comes before the array, and divide by its stride.",
                        [&](Variable buffer) {
                          const auto at = std::ranges::find(buffers, buffer.symbol());
                          return block.read(r, static_cast<size_t>(at - buffers.begin()));
                        });
}

}  // namespace

Pass array_length_from_immediates() {
  return {
      .name = "array-length-from-immediates",
      .summary = "Works out arrayLength from a buffer size that the host sends.",
      .explanation =
          "In Metal a buffer is a bare pointer, so a shader cannot ask how long it is, and here "
          "arrayLength gives 0. This pass adds each buffer's size in bytes to the push-constant "
          "block for the host to fill in, and works the length out from that. Every compiler from "
          "WGSL to Metal passes the sizes in some such way.",
      .trigger = "calls of arrayLength, including those that robustness added",
      .example_before = "let n = arrayLength(&data);",
      .example_after = "let data_length = push_constants.data_size / 4u;\nlet n = data_length;",
      .effect = Effect::restores,
      .needs_absent = {Form::other_entry_points, Form::for_and_while, Form::pointer_lets,
                       Form::pointer_arguments, Form::buffer_views},
      .run = run_array_length_from_immediates,
  };
}

}  // namespace shadestep::passes
