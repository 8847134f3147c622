// libclang, loaded when it is first needed: it takes longer to load than most commands take to run.

#pragma once

#include <clang-c/CXCompilationDatabase.h>
#include <clang-c/Index.h>

#include <functional>
#include <string>

namespace shadestep::clang {

// Throws std::runtime_error if the library or the function is missing.
void* find_function(const char* name);

// `LIBCLANG(getCursorKind)(cursor)` calls `clang_getCursorKind`. Only a macro can give both a
// function's name and its type.
#define LIBCLANG(name)                                                      \
  ([] {                                                                     \
    static const auto function = reinterpret_cast<decltype(&clang_##name)>( \
        ::shadestep::clang::find_function("clang_" #name));                 \
    return function;                                                        \
  }())

// Frees the string.
std::string take_string(CXString string);
std::string name_of(CXCursor cursor);
void for_each_child(CXCursor parent, std::function<void(CXCursor)> visit);

// Where the text is, or the use of the macro that it comes from.
struct Position {
  CXFile file = nullptr;
  unsigned line = 0;
  unsigned offset = 0;
};
Position position_of(CXSourceLocation location);
Position position_of(CXCursor cursor);
bool is_in_system_header(CXCursor cursor);
bool is_record(CXCursor cursor);
bool is_alias(CXCursor cursor);

}  // namespace shadestep::clang
