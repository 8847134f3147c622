// Which types each address space can hold, and with which access.

#include <fmt/format.h>

#include "compiler/check/rules.h"

namespace shadestep::checker {
namespace {

Spellings choices(WordMeaning meaning) {
  if (meaning == WordMeaning::address_space) {
    return spellings(AddressSpace{}).first(static_cast<size_t>(AddressSpace::handle));
  }
  return meaning == WordMeaning::access ? spellings(Access{}) : spellings(TexelFormat{});
}

// The part of a type that the host cannot share, as a path: `lights[].enabled`.
std::string path_to_bool(Type type) {
  if (type.is(TypeKind::array)) {
    return "[]" + path_to_bool(type.element());
  }
  if (type.is(TypeKind::structure)) {
    for (const Member& member : type.members()) {
      if (!member.type.has(TypeTrait::host_shareable)) {
        return fmt::format(".{}{}", member.name, path_to_bool(member.type));
      }
    }
  }
  return "";
}

[[noreturn]] void fail_holding(MemoryView view, Type type, Span span, std::string why) {
  throw CompileError(span,
                     fmt::format("'{}' memory cannot hold {}", spelling(view.space), type.name()),
                     hint(std::move(why)));
}

}  // namespace

uint16_t check_enumerant(CheckContext& context, const Syntax& syntax, WordMeaning wanted) {
  if (syntax.form != SyntaxForm::identifier || context.declaration_of(syntax) ||
      context.word(syntax).meaning != wanted) {
    context.fail_misuse(syntax, wanted == WordMeaning::texel_format
                                    ? "a texel format"
                                    : fmt::format("one of {}", fmt::join(choices(wanted), ", ")));
  }
  if (syntax.count > 0) {
    fail(syntax.span, "'{}' takes no template arguments", context.text(syntax));
  }
  return context.word(syntax).value;
}

MemoryView check_memory_view(CheckContext& context, const Syntax& space, const Syntax* access) {
  MemoryView view;
  view.space =
      static_cast<AddressSpace>(check_enumerant(context, space, WordMeaning::address_space));
  view.access = default_access(view.space);
  if (access != nullptr) {
    view.access = static_cast<Access>(check_enumerant(context, *access, WordMeaning::access));
    if (view.space != AddressSpace::storage) {
      fail(access->span, "only 'storage' takes an access mode");
    }
    if (view.access == Access::write) {
      fail(access->span, "'storage' memory is 'read' or 'read_write', never 'write'");
    }
  }
  return view;
}

TypeContents contents_of(const CheckContext& context, Type type) {
  TypeContents contents;
  for (; type.is(TypeKind::array); type = type.element()) {
    contents.has_array = true;
    contents.long_array = type.count() > limits::array_elements ? type : contents.long_array;
  }
  if (const auto found = context.struct_contents.find(type);
      found != context.struct_contents.end()) {
    contents.include(found->second);
  }
  return contents;
}

void check_array_lengths(const CheckContext& context, Type type, Span span) {
  if (type.size() <= limits::array_elements) {
    return;
  }
  if (const Type array = contents_of(context, type).long_array) {
    fail_past_limit(
        span, fmt::format("{} is longer than the limit of {} elements outside 'storage' memory",
                          array.name(), limits::array_elements));
  }
}

void check_pointee_type(CheckContext& context, MemoryView view, Type type, Span span) {
  const bool is_storage = view.space == AddressSpace::storage;
  const bool is_workgroup = view.space == AddressSpace::workgroup;
  const bool holds_buffers = is_storage || is_workgroup || view.space == AddressSpace::uniform;
  if (type.is_handle()) {
    fail_holding(view, type, span,
                 "a texture or sampler is declared at module scope, with no address space");
  }
  if (type.is_memory_view()) {
    fail_holding(view, type, span, "a pointer cannot be stored; name it with 'let'");
  }
  if (type.is(TypeKind::buffer) && !holds_buffers) {
    fail_holding(view, type, span, "a buffer lives in 'storage', 'uniform' or 'workgroup' memory");
  }
  if (type.has(TypeTrait::has_atomic) && !is_workgroup &&
      (!is_storage || view.access != Access::read_write)) {
    fail_holding(view, type, span, "atomics live in 'workgroup' or 'storage, read_write' memory");
  }
  if (type.has(TypeTrait::has_runtime_extent) && !holds_buffers) {
    fail_holding(view, type, span,
                 "only 'storage' memory can have a size that is decided at run time");
  }
  if (type.has(TypeTrait::has_override_extent) && !is_workgroup) {
    fail_holding(view, type, span,
                 "only 'workgroup' memory can have a size that an override decides");
  }
  if (is_host_visible(view.space) && !type.has(TypeTrait::host_shareable)) {
    fail_holding(view, type, span,
                 fmt::format("a bool has no layout that the host could share; use u32 for {}{}",
                             type.name(), path_to_bool(type)));
  }
  if (view.space == AddressSpace::immediate && contents_of(context, type).has_array) {
    fail_holding(view, type, span, "immediate data has no arrays");
  }
  if (!is_storage) {
    check_array_lengths(context, type, span);
  }
}

void check_store_type(CheckContext& context, MemoryView view, Type type, Span span) {
  if (type.kind() <= TypeKind::matrix && !is_host_visible(view.space)) {
    return;
  }
  check_pointee_type(context, view, type, span);
  if (view.space != AddressSpace::storage && type.has(TypeTrait::has_runtime_extent)) {
    fail_holding(view, type, span,
                 "only 'storage' memory can have a size that is decided at run time");
  }
}

}  // namespace shadestep::checker
