#include "compiler/host/clang/library.h"

#include "compiler/system/process.h"
#include "generated/libclang.h"

namespace shadestep::clang {

void* find_function(const char* name) { return system::library_function(libclang_file, name); }

std::string take_string(CXString string) {
  const char* const characters = LIBCLANG(getCString)(string);
  std::string text = characters != nullptr ? characters : "";
  LIBCLANG(disposeString)(string);
  return text;
}

std::string name_of(CXCursor cursor) { return take_string(LIBCLANG(getCursorSpelling)(cursor)); }

void for_each_child(CXCursor parent, std::function<void(CXCursor)> visit) {
  const CXCursorVisitor call = [](CXCursor child, CXCursor, CXClientData data) {
    (*static_cast<std::function<void(CXCursor)>*>(data))(child);
    return CXChildVisit_Continue;
  };
  LIBCLANG(visitChildren)(parent, call, &visit);
}

Position position_of(CXSourceLocation location) {
  Position at;
  LIBCLANG(getExpansionLocation)(location, &at.file, &at.line, nullptr, &at.offset);
  return at;
}

Position position_of(CXCursor cursor) { return position_of(LIBCLANG(getCursorLocation)(cursor)); }

bool is_in_system_header(CXCursor cursor) {
  return LIBCLANG(Location_isInSystemHeader)(LIBCLANG(getCursorLocation)(cursor)) != 0;
}

bool is_record(CXCursor cursor) {
  return cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_ClassDecl ||
         cursor.kind == CXCursor_UnionDecl;
}

bool is_alias(CXCursor cursor) {
  return cursor.kind == CXCursor_TypedefDecl || cursor.kind == CXCursor_TypeAliasDecl;
}

}  // namespace shadestep::clang
