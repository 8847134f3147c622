#include "compiler/host/clang/records.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "compiler/tree/type.h"

namespace shadestep::clang {
namespace {

using TypeClass = HostType::Kind;

constexpr std::string_view answer_prefix = "shadestep_answer_";

CXType canonical(CXType type) {
  return LIBCLANG(getUnqualifiedType)(LIBCLANG(getCanonicalType)(type));
}
CXType type_of(CXCursor cursor) { return LIBCLANG(getCursorType)(cursor); }
std::string spelled(CXType type) { return take_string(LIBCLANG(getTypeSpelling)(type)); }

TypeClass class_of(CXType type) {
  if (type.kind >= CXType_Char_U && type.kind <= CXType_Int128) {
    return type.kind <= CXType_UInt128 ? TypeClass::unsigned_ : TypeClass::signed_;
  }
  switch (type.kind) {
    case CXType_Half:
    case CXType_Float16:
    case CXType_Float:
    case CXType_Double:
      return TypeClass::floating;
    case CXType_Enum:
      return TypeClass::enumeration;
    case CXType_ConstantArray:
    case CXType_IncompleteArray:
    case CXType_Vector:
    case CXType_ExtVector:
      return TypeClass::array;
    case CXType_Record:
      return LIBCLANG(getTypeDeclaration)(type).kind == CXCursor_UnionDecl ? TypeClass::union_
                                                                           : TypeClass::structure;
    default:
      return TypeClass::other_scalar;
  }
}

std::vector<CXCursor> fields_of(CXType record) {
  std::vector<CXCursor> fields;
  const CXFieldVisitor add = [](CXCursor field, CXClientData data) {
    static_cast<std::vector<CXCursor>*>(data)->push_back(field);
    return CXVisit_Continue;
  };
  LIBCLANG(Type_visitFields)(record, add, &fields);
  if (fields.empty()) {  // It passes over a struct with errors, whose names still pair it.
    for_each_child(LIBCLANG(getTypeDeclaration)(record), [&](CXCursor child) {
      if (child.kind == CXCursor_FieldDecl) {
        fields.push_back(child);
      }
    });
  }
  return fields;
}

// An instance of a template shows no children, so its bases are the template's.
std::vector<CXCursor> bases_of(CXCursor record) {
  std::vector<CXCursor> bases;
  bool shows_children = false;
  const auto visit = [&](CXCursor child) {
    shows_children |= LIBCLANG(isDeclaration)(child.kind) != 0;
    if (child.kind == CXCursor_CXXBaseSpecifier) {
      bases.push_back(child);
    }
  };
  for_each_child(record, visit);
  if (!shows_children && bases.empty()) {
    for_each_child(LIBCLANG(getSpecializedCursorTemplate)(record), visit);
  }
  return bases;
}

std::string scope_of(CXCursor cursor) {
  const CXCursor parent = LIBCLANG(getCursorSemanticParent)(cursor);
  if (LIBCLANG(isDeclaration)(parent.kind) == 0) {
    return "";
  }
  const std::string name = name_of(parent);
  return scope_of(parent) + (name.empty() ? "" : name + "::");
}

// libclang gives a member's offset but not its own alignment, which only the fixes need. This is
// the one nearest to its type's that puts it there.
uint32_t alignment_behind(const HostMember& member, uint64_t end, uint32_t most) {
  uint32_t align = std::min(member.type->align, most);
  while (member.offset % align != 0) {
    align /= 2;
  }
  while (align < most && round_up(end, align) < member.offset &&
         member.offset % (uint64_t{2} * align) == 0) {
    align *= 2;
  }
  return align;
}

class RecordReader {
 public:
  RecordReader(Unit& unit, Questions& questions) : unit_(unit), questions_(questions) {
    for (const std::string& question : questions) {
      answers_[question] = 0;
    }
    for_each_child(unit.root(), [&](CXCursor enumeration) {
      if (enumeration.kind == CXCursor_EnumDecl) {
        for_each_child(enumeration, [&](CXCursor constant) { take_answer(constant); });
      }
    });
  }

  Host read() && {
    for (const CXCursor declaration : unit_.declarations()) {
      add_name(declaration);
    }
    return std::move(host_);
  }

 private:
  void take_answer(CXCursor constant) {
    if (const std::string name = name_of(constant); name.starts_with(answer_prefix)) {
      answers_[questions_.at(std::stoul(name.substr(answer_prefix.size())))] =
          LIBCLANG(getEnumConstantDeclUnsignedValue)(constant);
    }
  }

  std::optional<uint64_t> ask(const std::string& question) {
    const auto [answer, is_new] = answers_.try_emplace(question);
    if (is_new) {
      questions_.push_back(question);
    }
    return answer->second != 0 ? std::optional(answer->second - 1) : std::nullopt;
  }

  void add_name(CXCursor declaration) {
    const CXType type = canonical(type_of(declaration));
    const CXCursor record = LIBCLANG(getTypeDeclaration)(type);
    if (type.kind != CXType_Record || is_in_system_header(record) ||
        scope_of(record).starts_with("glm::") || LIBCLANG(Cursor_isAnonymous)(declaration) != 0) {
      return;
    }
    HostStruct named{name_of(declaration), scope_of(declaration), nullptr,
                     !unit_.is_in_main_file(declaration)};
    if (LIBCLANG(Type_getSizeOf)(type) == CXTypeLayoutError_Incomplete && is_alias(declaration)) {
      if (LIBCLANG(Type_getNumTemplateArguments)(type) <= 0) {
        return;
      }
      ask(fmt::format("sizeof(::{})", named.full_name()));
    }
    named.type = convert(type);
    if (std::string doubt = unit_.doubt_about(declaration);
        !doubt.empty() && named.type->problem.empty()) {
      HostType doubted = *named.type;
      doubted.problem = std::move(doubt);
      named.type = host_.add(std::move(doubted));
    }
    if (named_.insert(named.full_name() + spelled(type)).second) {
      host_.structs.push_back(std::move(named));
    }
  }

  const HostType* convert(CXType written) {
    const CXType type = canonical(written);
    if (type.kind == CXType_Atomic) {
      return convert(LIBCLANG(Type_getValueType)(type));
    }
    if (const auto known = converted_.find(type.data[0]); known != converted_.end()) {
      return known->second;
    }
    HostType made{class_of(type), spelled(type),
                  static_cast<uint64_t>(std::max(LIBCLANG(Type_getSizeOf)(type), 0LL)),
                  static_cast<uint32_t>(std::max(LIBCLANG(Type_getAlignOf)(type), 1LL))};
    if (made.kind == TypeClass::array) {
      made.element = convert(LIBCLANG(getElementType)(type));
      made.count = static_cast<uint64_t>(std::max(LIBCLANG(getNumElements)(type), 0LL));
      made.stride = made.element->size;
      made.problem = made.element->problem;
    } else if (!made.is_scalar()) {
      read_record(type, made);
    }
    return converted_[type.data[0]] = host_.add(std::move(made));
  }

  void read_record(CXType type, HostType& made) {
    const CXCursor record = LIBCLANG(getTypeDeclaration)(type);
    made.problem = unit_.doubt_about(record);
    for (const CXCursor base : bases_of(record)) {
      add_base(type, base, made);
    }
    for (const CXCursor field : fields_of(type)) {
      add_field(field, made);
    }
    if (LIBCLANG(Type_getSizeOf)(type) < 0) {
      refuse(made, record, fmt::format("'{}' is incomplete or invalid", made.name));
    }
    std::ranges::stable_sort(made.members, {}, &HostMember::offset);
    uint64_t end = 0;
    for (HostMember& member : made.members) {
      member.align = alignment_behind(member, end, made.align);
      end = member.offset + member.type->size;
    }
  }

  void add_base(CXType derived, CXCursor base, HostType& made) {
    const CXType type = canonical(type_of(base));
    if (type.kind != CXType_Record || LIBCLANG(isVirtualBase)(base) != 0) {
      return refuse(made, base, "a base class that is virtual or depends on a template");
    }
    const HostType& inherited = *convert(type);
    made.problem = made.problem.empty() ? inherited.problem : made.problem;
    const auto named = std::ranges::find_if(
        inherited.members, [](const HostMember& member) { return !member.name.empty(); });
    if (inherited.members.empty()) {
      return;
    }
    const auto is_hidden = [&](CXCursor field) { return name_of(field) == named->name; };
    const std::optional<uint64_t> offset =
        named == inherited.members.end() || std::ranges::any_of(fields_of(derived), is_hidden)
            ? std::nullopt
            : ask(fmt::format("__builtin_offsetof({}, {})", spelled(derived), named->name));
    if (!offset) {
      refuse(made, base, fmt::format("the place of the base class '{}'", inherited.name));
    }
    for (HostMember member : inherited.members) {
      member.offset += offset ? *offset - named->offset : 0;
      made.members.push_back(std::move(member));
    }
  }

  void add_field(CXCursor field, HostType& made) {
    const CXType written = type_of(field);
    const bool is_anonymous = LIBCLANG(Cursor_isAnonymousRecordDecl)(
                                  LIBCLANG(getTypeDeclaration)(canonical(written))) != 0;
    const auto bits =
        static_cast<uint64_t>(std::max(LIBCLANG(Cursor_getOffsetOfField)(field), 0LL));
    HostMember member{is_anonymous ? "" : name_of(field), spelled(written), convert(written), 1,
                      bits / 8};
    if (LIBCLANG(Cursor_isBitField)(field) != 0) {
      if (member.name.empty()) {
        return;
      }
      const auto width = static_cast<uint64_t>(LIBCLANG(getFieldDeclBitWidth)(field));
      if (bits % 8 != 0 || width != 8 * member.type->size) {
        refuse(made, field, fmt::format("the bit-field '{}'", member.name));
      }
    }
    made.problem = made.problem.empty() ? member.type->problem : made.problem;
    if (LIBCLANG(Cursor_getOffsetOfField)(field) < 0) {
      refuse(made, field, fmt::format("the place of '{}'", member.name));
    }
    if (member.type->kind != TypeClass::structure || !member.type->members.empty() ||
        !member.type->problem.empty()) {
      made.members.push_back(std::move(member));
    }
  }

  void refuse(HostType& made, CXCursor where, std::string_view what) const {
    made.problem = made.problem.empty() ? unit_.at(position_of(where), what) : made.problem;
  }

  Unit& unit_;
  Questions& questions_;
  std::map<std::string, uint64_t> answers_;  // One more than the value, or 0 for none.
  std::map<const void*, const HostType*> converted_;
  std::set<std::string> named_;
  Host host_;
};

}  // namespace

std::string epilogue_for(const Questions& questions) {
  std::string text;
  for (size_t i = 0; i < questions.size(); ++i) {
    text += fmt::format("enum {{ {}{} = {} + 1 }};\n", answer_prefix, i, questions[i]);
  }
  return text;
}

Host read_records(Unit& unit, Questions& questions) { return RecordReader(unit, questions).read(); }

}  // namespace shadestep::clang
