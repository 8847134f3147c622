#include "compiler/layout/byte_map.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "compiler/layout/explain.h"
#include "compiler/tree/half.h"

namespace shadestep {
namespace {

bool has_parts(Type type) {
  return type.is(TypeKind::structure) || type.is(TypeKind::array) || type.is(TypeKind::matrix);
}

class Mapper {
 public:
  explicit Mapper(const ByteMapOptions& options) : options_(options), layouts_(options.rules) {}

  ByteMap map(Type type, std::string_view name) {
    add({.name = std::string(name),
         .type = type,
         .align = layouts_.of(type).align,
         .why = explain_whole(layouts_, type)});
    return {options_.rules, std::move(fields_)};
  }

 private:
  uint32_t length_of(Type type) const {
    return type.count() != 0 ? type.count() : std::max(options_.runtime_length, 1U);
  }

  uint64_t size_of(Type type) {
    const Layout& layout = layouts_.of(type);
    if (type.is_runtime_array()) {
      return layout.size + layout.stride * (length_of(type) - 1);
    }
    if (const Type array = find_runtime_array(type).array) {
      return layout.members.back().offset + size_of(array);
    }
    return layout.size;
  }

  bool is_full() const { return fields_.size() >= options_.most_fields; }

  void add(Field field) {
    const Type type = field.type;
    const auto index = static_cast<uint32_t>(fields_.size());
    field.kind = has_parts(type) ? FieldKind::group : FieldKind::value;
    field.size = size_of(type);
    field.stride = has_parts(type) ? layouts_.of(type).stride : 0;
    fields_.push_back(std::move(field));
    if (type.is(TypeKind::structure)) {
      add_members(index);
    } else if (has_parts(type)) {
      add_elements(index);
    }
  }

  // A field inside another, which as yet says only where it is.
  Field inside(uint32_t parent, uint64_t offset) const {
    const Field& whole = fields_[parent];
    return {.offset = whole.offset + offset,
            .depth = whole.depth + 1,
            .parent = parent,
            .owner = whole.owner,
            .member = whole.member};
  }

  Field inside_member(uint32_t parent, uint64_t offset, uint32_t member) const {
    Field field = inside(parent, offset);
    field.owner = fields_[parent].type;
    field.member = member;
    return field;
  }

  void add_padding(Field field, uint64_t size, PaddingCause cause, std::string why) {
    if (size != 0) {
      field.kind = FieldKind::padding;
      field.size = size;
      field.cause = cause;
      field.why = std::move(why);
      fields_.push_back(std::move(field));
    }
  }

  void add_fold(Field field, uint64_t size, std::string name, std::string why) {
    field.kind = FieldKind::folded;
    field.size = size;
    field.name = std::move(name);
    field.why = std::move(why);
    fields_.push_back(std::move(field));
  }

  void add_members(uint32_t parent) {
    const Type type = fields_[parent].type;
    const uint64_t size = fields_[parent].size;
    uint64_t end = 0;
    for (uint32_t i = 0; i < type.count(); ++i) {
      if (is_full()) {
        add_fold(inside_member(parent, end, i), size - end,
                 fmt::format("{} more members", type.count() - i),
                 "There are too many members to show.");
        return;
      }
      end = add_member(parent, i, end);
    }
    add_padding(inside_member(parent, end, type.count() - 1), size - end, PaddingCause::tail,
                explain_tail(layouts_, type, size - end));
  }

  // Adds a member with the gaps before and after it, and gives the offset at which they end.
  uint64_t add_member(uint32_t parent, uint32_t index, uint64_t start) {
    const Type type = fields_[parent].type;
    const Member& member = type.members()[index];
    const MemberLayout place = layouts_.of(type).members[index];
    const std::string why = explain_offset(layouts_, type, index);
    const bool natural = round_up(start, layouts_.of(member.type).align) == place.offset ||
                         options_.rules != LayoutRules::wgsl;
    add_padding(inside_member(parent, start, index), place.offset - start,
                natural ? PaddingCause::alignment : PaddingCause::align_attribute, why);

    Field field = inside_member(parent, place.offset, index);
    const std::string& outer = fields_[parent].path;
    field.name = member.name;
    field.path = outer.empty() ? field.name : outer + "." + field.name;
    field.type = member.type;
    field.align = place.align;
    field.why = why;
    add(std::move(field));

    const uint64_t size = size_of(member.type);
    const uint64_t extra = place.size > size ? place.size - size : 0;
    add_padding(inside_member(parent, place.offset + size, index), extra,
                PaddingCause::size_attribute, explain_size_attribute(member));
    return place.offset + size + extra;
  }

  void add_elements(uint32_t parent) {
    const Type type = fields_[parent].type;
    const uint64_t stride = fields_[parent].stride;
    const uint32_t length = length_of(type);
    const bool folds = type.is(TypeKind::array) && length > options_.unfolded + 1 &&
                       (length > 2 * options_.unfolded || stride > row_bytes);
    for (uint32_t i = 0; i < length; ++i) {
      if (is_full() || (folds && i + 1 == std::max(options_.unfolded, 1U))) {
        const uint32_t next = is_full() ? length : length - 1;
        const uint64_t end = std::min(next * stride, fields_[parent].size);
        add_fold(inside(parent, i * stride), end - i * stride, fmt::format("[{}..{}]", i, next - 1),
                 fmt::format("{} more elements, one every {} bytes.", next - i, stride));
        i = next - 1;
      } else {
        add_element(parent, i);
      }
    }
  }

  void add_element(uint32_t parent, uint32_t index) {
    const Type type = fields_[parent].type;
    const uint64_t start = index * fields_[parent].stride;
    const uint64_t next = std::min(start + fields_[parent].stride, fields_[parent].size);
    const uint64_t end = start + layouts_.of(type.element()).size;
    Field field = inside(parent, start);
    field.name = fmt::format("[{}]", index);
    field.path = fields_[parent].path + field.name;
    field.type = type.element();
    field.align = layouts_.of(type).align;
    field.why = explain_stride(layouts_, type);
    std::string why = field.why;
    add(std::move(field));
    add_padding(inside(parent, end), next - end, PaddingCause::stride, std::move(why));
  }

  ByteMapOptions options_;
  Layouts layouts_;
  std::vector<Field> fields_;
};

uint64_t count_payload(Type type, Layouts& layouts, uint32_t runtime_length,
                       std::unordered_map<Type, uint64_t>& known) {
  if (const auto found = known.find(type); found != known.end()) {
    return found->second;
  }
  uint64_t bytes = 0;
  if (type.is(TypeKind::structure)) {
    for (const Member& member : type.members()) {
      bytes += count_payload(member.type, layouts, runtime_length, known);
    }
  } else if (has_parts(type) || type.is(TypeKind::vector)) {
    bytes = count_payload(type.element(), layouts, runtime_length, known) *
            (type.count() != 0 ? type.count() : runtime_length);
  } else {
    bytes = layouts.of(type).size;
  }
  return known[type] = bytes;
}

std::string scalar_text(Type scalar, std::span<const uint8_t> bytes, int digits) {
  uint32_t bits = 0;
  std::memcpy(&bits, bytes.data(), bytes.size());
  switch (scalar.kind()) {
    case TypeKind::f32:
      return digits == 0 ? fmt::format("{}", std::bit_cast<float>(bits))
                         : fmt::format("{:.{}g}", std::bit_cast<float>(bits), digits);
    case TypeKind::f16:
      return fmt::format("{:.{}g}", from_half_bits(static_cast<uint16_t>(bits)),
                         digits == 0 ? 5 : digits);
    case TypeKind::i32:
      return fmt::format("{}", std::bit_cast<int32_t>(bits));
    default:
      return fmt::format("{}", bits);
  }
}

}  // namespace

Spellings spellings(PaddingCause) {
  static constexpr std::string_view names[] = {"alignment", "@align", "@size", "stride", "tail"};
  return names;
}

const Field* ByteMap::find(std::string_view path) const {
  const auto found = std::ranges::find_if(
      fields, [&](const Field& field) { return field.type && field.path == path; });
  return found == fields.end() ? nullptr : &*found;
}

ByteMap map_bytes(Type type, std::string_view name, const ByteMapOptions& options) {
  return Mapper(options).map(type, name);
}

uint64_t payload_bytes(Type type, Layouts& layouts, uint32_t runtime_length) {
  std::unordered_map<Type, uint64_t> known;
  return count_payload(type, layouts, runtime_length, known);
}

Node declaration_of(const Program& program, const Field& field) {
  if (!field.owner || field.owner.is_builtin_struct()) {
    return {};
  }
  const Node owner = program.declaration(field.owner.symbol());
  return owner && owner.type() == field.owner ? owner.child(field.member) : Node{};
}

std::string value_text(const Field& field, std::span<const uint8_t> bytes, int digits) {
  if (field.kind != FieldKind::value || field.end() > bytes.size()) {
    return {};
  }
  const Type scalar = field.type.is(TypeKind::atomic) ? field.type.element() : field.type.scalar();
  if (!scalar.is_scalar() || scalar.is(TypeKind::boolean)) {
    return {};
  }
  std::string text;
  const uint32_t count = field.type.is(TypeKind::vector) ? field.type.count() : 1;
  for (uint32_t i = 0; i < count; ++i) {
    text += i == 0 ? "" : ", ";
    text +=
        scalar_text(scalar, bytes.subspan(field.offset + i * scalar.size(), scalar.size()), digits);
  }
  return text;
}

std::vector<Row> rows_of(const ByteMap& map) {
  std::vector<Row> rows;
  for (uint32_t index = 0; index < map.fields.size(); ++index) {
    const Field& field = map.fields[index];
    for (uint64_t at = field.offset; field.kind != FieldKind::group && at < field.end();) {
      const auto column = static_cast<uint32_t>(at % row_bytes);
      const uint64_t left = field.end() - at;
      if (column == 0 || rows.empty()) {
        rows.push_back({.offset = at - column, .repeats = std::max<uint64_t>(left / row_bytes, 1)});
      }
      const auto end = static_cast<uint32_t>(std::min<uint64_t>(column + left, row_bytes));
      rows.back().cells.push_back({index, column, end});
      at += (end - column) * rows.back().repeats;
    }
  }
  return rows;
}

}  // namespace shadestep
