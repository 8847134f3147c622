// Reads the `weslBundle.js` in which an npm package ships its WESL. It is never run.

#pragma once

#include <map>
#include <string>
#include <string_view>

namespace shadestep::search {

// The text of each module, by its path, such as `math/noise.wesl`.
std::map<std::string, std::string> read_bundle(std::string_view javascript);
// The file that a package.json exports as `.` or `./a/b`, from the package's folder. Empty if none.
std::string exported_file(std::string_view package_json, const std::string& subpath);

}  // namespace shadestep::search
