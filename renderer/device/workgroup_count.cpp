#include "renderer/device/workgroup_count.h"

#include <map>
#include <spirv_cross/spirv.hpp>
#include <vector>

namespace shadestep::vulkan {
namespace {

class CountFixer {
 public:
  CountFixer(std::vector<uint32_t> header, const std::array<uint32_t, 3>& count)
      : fixed_(std::move(header)), count_(count) {}

  void take(std::span<const uint32_t> words) {
    const auto op = static_cast<spv::Op>(words[0] & spv::OpCodeMask);
    if (op == spv::OpDecorate && words.size() == 4 && words[2] == spv::DecorationBuiltIn &&
        words[3] == spv::BuiltInNumWorkgroups) {
      variable_ = words[1];
    } else if (op == spv::OpTypeVector || op == spv::OpTypePointer) {
      inner_type_[words[1]] = words[op == spv::OpTypeVector ? 2 : 3];
    } else if (op == spv::OpVariable && words[2] == variable_) {
      declare_constant(inner_type_[words[1]]);
    } else if (op == spv::OpAccessChain && words.size() == 5 && words[3] == variable_) {
      axis_of_[words[2]] = words[4];
    } else if (op == spv::OpLoad && words[3] == variable_) {
      add(spv::OpCopyObject, {words[1], words[2], constant_});
      return;
    } else if (op == spv::OpLoad && axis_of_.contains(words[3])) {
      add(spv::OpVectorExtractDynamic, {words[1], words[2], constant_, axis_of_[words[3]]});
      return;
    }
    fixed_.insert(fixed_.end(), words.begin(), words.end());
  }

  bool is_needed() const { return constant_ != 0; }
  const std::vector<uint32_t>& fixed() const { return fixed_; }

 private:
  void add(spv::Op op, std::initializer_list<uint32_t> operands) {
    fixed_.push_back(static_cast<uint32_t>(operands.size() + 1) << spv::WordCountShift | op);
    fixed_.insert(fixed_.end(), operands);
  }

  void declare_constant(uint32_t vector) {
    constexpr size_t id_bound = 3;
    const uint32_t first = fixed_[id_bound];
    fixed_[id_bound] += 4;
    for (uint32_t axis = 0; axis < 3; ++axis) {
      add(spv::OpConstant, {inner_type_[vector], first + axis, count_[axis]});
    }
    constant_ = first + 3;
    add(spv::OpConstantComposite, {vector, constant_, first, first + 1, first + 2});
  }

  std::vector<uint32_t> fixed_;
  std::array<uint32_t, 3> count_;
  uint32_t variable_ = 0;
  uint32_t constant_ = 0;
  std::map<uint32_t, uint32_t> inner_type_;
  std::map<uint32_t, uint32_t> axis_of_;  // By a pointer to one of the counts.
};

}  // namespace

Blob with_workgroup_count(const Blob& spirv, const std::array<uint32_t, 3>& count) {
  constexpr size_t header_words = 5;
  const std::vector<uint32_t> words = spirv.as<uint32_t>();
  CountFixer fixer({words.begin(), words.begin() + header_words}, count);
  for (size_t at = header_words; at < words.size(); at += words[at] >> spv::WordCountShift) {
    fixer.take(std::span(words).subspan(at, words[at] >> spv::WordCountShift));
  }
  return fixer.is_needed() ? Blob::of(fixer.fixed()) : spirv;
}

}  // namespace shadestep::vulkan
