#include "renderer/capture/browser.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <sstream>

#include "compiler/system/files.h"
#include "compiler/system/process.h"
#include "compiler/system/tethered.h"
#include "compiler/system/user.h"
#include "renderer/capture/capture_messages.h"
#include "renderer/data/reading.h"

namespace shadestep {
namespace {

namespace fs = std::filesystem;

constexpr auto browser_names = std::to_array<std::string_view>(
    {"google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "google-chrome-beta",
     "google-chrome-unstable", "chrome", "com.google.Chrome", "org.chromium.Chromium"});

constexpr auto constant_flags = std::to_array<std::string_view>({
    "--remote-debugging-pipe",
    "--enable-unsafe-webgpu",
    "--enable-features=Vulkan",
    // A new profile asks no questions, and opens no keyring.
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-search-engine-choice-screen",
    "--password-store=basic",
    "--disable-extensions",
    "--disable-default-apps",
    "--disable-component-extensions-with-background-pages",
    // Only the page uses the network.
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-domain-reliability",
    "--disable-client-side-phishing-detection",
    "--disable-breakpad",
    "--metrics-recording-only",
    "--no-pings",
    "--disable-features=Translate,MediaRouter,OptimizationHints",
    "--disable-features=AutofillServerCommunication,NetworkTimeServiceQuerying",
    // No flag turns these two off, but the browser refuses a request for port 1.
    "--gaia-url=https://off.invalid:1/",
    "--component-updater=url-source=https://off.invalid:1/",
    // Loading the address bar's popups in advance is two fifths of the work of a start.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup",
    "--disable-features=PreloadTopChromeWebUI",
    // The page goes on drawing behind our window, and its videos play with no click.
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-background-timer-throttling",
    "--autoplay-policy=no-user-gesture-required",
});

// Those of PATH, and where snap and flatpak keep their commands.
std::vector<fs::path> command_folders() {
  std::vector<fs::path> folders;
  std::istringstream path(system::environment_variable("PATH").value_or(""));
  for (std::string folder; std::getline(path, folder, ':');) {
    if (folder.starts_with('/')) {
      folders.emplace_back(folder);
    }
  }
  folders.insert(folders.end(), {"/snap/bin", "/var/lib/flatpak/exports/bin"});
  if (const std::optional<std::string> home = system::home_folder()) {
    folders.push_back(fs::path(*home) / ".local/share/flatpak/exports/bin");
  }
  return folders;
}

std::optional<std::string> find_command(std::string_view name) {
  for (const fs::path& folder : command_folders()) {
    if (system::is_executable(folder / name)) {
      return folder / name;
    }
  }
  return std::nullopt;
}

// The word after `start`, in a script that starts the real browser.
std::string word_in_script(const std::string& program, std::string_view start) {
  const Outcome<std::string> script = read_input_file(program, uint64_t{1} << 16U);
  const size_t found = script ? script->find(start) : std::string::npos;
  if (found == std::string::npos) {
    return "";
  }
  const size_t word = found + start.size();
  return script->substr(word, script->find_first_of(" \t\n\"';", word) - word);
}

// Of these two flags the browser reads only the last, so each gets all the values.
void add_browser_flag(std::vector<std::string>& all, std::string_view flag) {
  for (const std::string_view list : {"--enable-features=", "--disable-features="}) {
    const auto earlier =
        std::ranges::find_if(all, [&](const std::string& each) { return each.starts_with(list); });
    if (flag.starts_with(list) && earlier != all.end()) {
      *earlier += fmt::format(",{}", flag.substr(list.size()));
      return;
    }
  }
  all.emplace_back(flag);
}

// A canvas works only if the page is composited by the same driver that WebGPU has.
std::vector<std::string> graphics_flags(const BrowserOptions& options) {
  if (options.software) {
    return {"--use-webgpu-adapter=swiftshader", "--use-vulkan=swiftshader",
            "--use-angle=swiftshader"};
  }
  std::vector<std::string> flags{"--use-angle=vulkan", "--enable-features=VulkanFromANGLE"};
  if (options.headless) {
    flags.emplace_back("--disable-vulkan-surface");
  } else if (!system::environment_variable("DISPLAY").value_or("").empty()) {
    flags.emplace_back("--ozone-platform=x11");  // Its Vulkan does not work on Wayland.
  }
  return flags;
}

// The browser makes a socket some 50 characters below TMPDIR, and a socket's path has at most 107.
constexpr size_t longest_temporary_folder = 57;

}  // namespace

BrowserOptions read_browser_line(std::string_view line) {
  BrowserOptions options;
  const std::string spaced = fmt::format(" {}", line);
  for (std::string_view rest = spaced; !rest.empty();) {
    const std::string_view whole = rest.substr(0, rest.find(" --", 1));
    rest.remove_prefix(whole.size());
    const std::string_view part = reading::without_ends(whole, " ");
    if (part.starts_with("--")) {
      options.flags.emplace_back(part);
    } else {
      options.program = part;
    }
  }
  return options;
}

Outcome<std::string> find_browser(const BrowserOptions& options) {
  if (const std::string& wanted = options.program; !wanted.empty()) {
    const std::optional<std::string> found =
        wanted.find('/') == std::string::npos ? find_command(wanted) : std::nullopt;
    if (found || system::is_executable(wanted)) {
      return found.value_or(fs::absolute(wanted));
    }
    return capture_messages::no_such_browser(wanted);
  }
  for (const std::string_view name : browser_names) {
    if (std::optional<std::string> found = find_command(name)) {
      return *std::move(found);
    }
  }
  return capture_messages::no_browser(options);
}

std::string profile_parent(const std::string& program) {
  const fs::path home = system::home_folder().value_or("/");
  const fs::path path = program;
  const std::string snap = path.parent_path().string().ends_with("/snap/bin")
                               ? path.stem().string()
                               : word_in_script(program, "exec /snap/bin/");
  if (!snap.empty()) {
    return home / "snap" / snap / "common";
  }
  if (path.parent_path().string().ends_with("/flatpak/exports/bin")) {
    return home / ".var/app" / path.filename() / "cache";
  }
  std::error_code absent;
  const std::string temporary = fs::temp_directory_path(absent);
  const size_t length = temporary.size() + std::string_view("/shadestep-XXXXXX").size();
  return absent || length > longest_temporary_folder ? "/tmp" : temporary;
}

system::Launch browser_launch(const std::string& program, const BrowserOptions& options,
                              const std::string& folder) {
  std::vector<std::string> flags{"--user-data-dir=" + folder + "/profile"};
  flags.insert(flags.end(), constant_flags.begin(), constant_flags.end());
  std::ranges::move(graphics_flags(options), std::back_inserter(flags));
  if (options.headless) {
    flags.insert(flags.end(), {"--headless=new", "--mute-audio"});
  }
  if (system::is_root_user()) {
    flags.emplace_back("--no-sandbox");  // It refuses to start otherwise.
  }
  flags.insert(flags.end(), options.flags.begin(), options.flags.end());

  system::Launch launch{program, {program}, {"BREAKPAD_DUMP_LOCATION=" + folder + "/crashes"}};
  if (folder.size() <= longest_temporary_folder) {
    launch.environment.push_back("TMPDIR=" + folder);
  }
  for (const std::string& flag : flags) {
    add_browser_flag(launch.arguments, flag);
  }
  launch.arguments.emplace_back("about:blank");
  return launch;
}

}  // namespace shadestep
