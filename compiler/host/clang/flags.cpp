#include "compiler/host/clang/flags.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <span>

#include "compiler/host/clang/library.h"

namespace shadestep::clang {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view database_name = "compile_commands.json";

// Their value follows at once, or is the next argument.
constexpr auto valued_flags = std::to_array<std::string_view>(
    {"-D", "-U", "-I", "-isystem", "-iquote", "-idirafter", "-isysroot", "--sysroot", "-target"});
constexpr auto layout_flags = std::to_array<std::string_view>(
    {"--target=", "-m32", "-m64", "-march=", "-msse", "-mavx", "-malign-double", "-mms-bitfields",
     "-fpack-struct", "-fshort-enums", "-fno-short-enums", "-fshort-wchar", "-fsigned-char",
     "-funsigned-char", "-fms-extensions"});

// As clangd looks: beside the file or in `build`, and so on upwards to the repository's root.
fs::path find_build_folder(const fs::path& file) {
  std::error_code absent;
  for (fs::path folder = file; folder.has_relative_path();) {
    folder = folder.parent_path();
    for (const fs::path& place : {folder, folder / "build"}) {
      if (fs::is_regular_file(place / database_name, absent)) {
        return place;
      }
    }
    if (fs::exists(folder / ".git", absent)) {
      break;
    }
  }
  return {};
}

void keep_safe_flags(std::span<const std::string> command, const fs::path& folder, Flags& flags) {
  for (size_t i = 1; i < command.size() && command[i] != "--"; ++i) {
    const std::string& flag = command[i];
    const std::string next = i + 1 < command.size() ? command[i + 1] : "";
    const auto begins = [&](std::string_view name) { return flag.starts_with(name); };
    if (std::ranges::count(valued_flags, flag) != 0) {
      flags.arguments.insert(flags.arguments.end(), {flag, next});
      ++i;
    } else if (std::ranges::any_of(valued_flags, begins) ||
               std::ranges::any_of(layout_flags, begins)) {
      flags.arguments.push_back(flag);
    } else if (command[0].ends_with("cl.exe") && (begins("/D") || begins("/U") || begins("/I"))) {
      flags.arguments.push_back('-' + flag.substr(1) + (flag.size() == 2 ? next : ""));
    } else if (flag == "-include" || flag == "-imacros") {
      std::error_code absent;
      flags.forced_includes += fmt::format(
          "#include \"{}\"\n", fs::exists(folder / next, absent) ? (folder / next).string() : next);
    } else if (begins("-std=")) {
      flags.standard = flag.substr(flag.find('=') + 1);
      flags.language = flag.find("++") != std::string::npos ? CLanguage::cpp : CLanguage::c;
    } else if (flag == "-x") {
      flags.language = next.find("++") != std::string::npos ? CLanguage::cpp : CLanguage::c;
    }
  }
  flags.arguments.push_back("-working-directory=" + folder.string());
}

// A header has no command of its own, so libclang gives that of the source that is most like it.
std::optional<Failure> read_database(const fs::path& folder, const fs::path& file, Flags& flags) {
  const std::string path = folder / database_name;
  CXCompilationDatabase_Error error{};
  std::error_code absent;
  auto* const database = fs::is_regular_file(path, absent)
                             ? LIBCLANG(CompilationDatabase_fromDirectory)(folder.c_str(), &error)
                             : nullptr;
  if (database == nullptr) {
    return Failure(FailureKind::usage,
                   fmt::format("cannot read '{}' as a list of compile commands", path));
  }
  auto* const commands = LIBCLANG(CompilationDatabase_getCompileCommands)(database, file.c_str());
  if (LIBCLANG(CompileCommands_getSize)(commands) != 0) {
    auto* const first = LIBCLANG(CompileCommands_getCommand)(commands, 0);
    std::vector<std::string> command(LIBCLANG(CompileCommand_getNumArgs)(first));
    for (unsigned i = 0; i < command.size(); ++i) {
      command[i] = take_string(LIBCLANG(CompileCommand_getArg)(first, i));
    }
    std::erase(command, "-Xclang");
    keep_safe_flags(command, folder / take_string(LIBCLANG(CompileCommand_getDirectory)(first)),
                    flags);
    flags.database = path;
  }
  LIBCLANG(CompileCommands_dispose)(commands);
  LIBCLANG(CompilationDatabase_dispose)(database);
  return std::nullopt;
}

}  // namespace

Outcome<Flags> flags_for(const HostSource& source) {
  Flags flags;
  const fs::path file = source.path.empty() ? "" : fs::absolute(source.path).lexically_normal();
  if (file.has_extension() && file.extension() != ".h") {
    flags.language = file.extension() == ".c" ? CLanguage::c : CLanguage::cpp;
  }
  for (const std::string& folder : source.includes) {
    flags.arguments.push_back("-I" + fs::absolute(folder).string());
  }
  const fs::path build =
      source.build_folder.empty() ? find_build_folder(file) : fs::absolute(source.build_folder);
  if (const auto failure = build.empty() ? std::nullopt : read_database(build, file, flags)) {
    return *failure;
  }
  for (const std::string& definition : source.defines) {
    flags.arguments.insert(flags.arguments.end(), {"-D", definition});
  }
  for (const std::string& name : source.undefines) {
    flags.arguments.insert(flags.arguments.end(), {"-U", name});
  }
  return flags;
}

}  // namespace shadestep::clang
