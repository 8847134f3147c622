// Wavefront OBJ files as meshes.

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <span>
#include <sstream>

#include "renderer/data/reading.h"
#include "renderer/scene/limits.h"
#include "renderer/scene/mesh_file.h"
#include "renderer/scene/polygon.h"

namespace shadestep {
namespace {

// Copies entry `index` of a flat list. A corner that has none gives -1, and stays as it is.
bool fetch(const std::vector<float>& list, int index, std::span<float> into) {
  if (index == -1) {
    return true;
  }
  if (index < 0 || (static_cast<size_t>(index) + 1) * into.size() > list.size()) {
    return false;
  }
  std::copy_n(&list[static_cast<size_t>(index) * into.size()], into.size(), into.begin());
  return true;
}

std::string_view take_word(std::string_view& line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  const std::string_view word = line.substr(0, line.find_first_of(" \t"));
  line.remove_prefix(word.size());
  return word;
}

bool is_number(std::string_view word) {
  word.remove_prefix(word.starts_with('+') ? 1 : 0);
  double number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  return error == std::errc{} && end == word.data() + word.size() && std::isfinite(number);
}

bool is_corner(std::string_view word) {
  return word.find_first_not_of("0123456789/-+") == std::string_view::npos && word[0] != '0';
}

// The library reads what is no number, such as `1,5`, as far as it can, takes a missing one as 0
// and drops a face that is cut short, all in silence. This says what is wrong with a line, or
// nothing. It also lists each face's corners, which the library counts only up to 255.
std::string fault_in(std::string_view line, std::vector<size_t>& face_sizes) {
  const std::string_view kind = take_word(line);
  const bool is_face = kind == "f";
  if (!is_face && kind != "v" && kind != "vn" && kind != "vt") {
    return "";
  }
  size_t count = 0;
  for (std::string_view word; !(word = take_word(line)).empty(); ++count) {
    if (is_face ? !is_corner(word) : !is_number(word)) {
      return fmt::format("has '{:.40}' in place of {}", word,
                         is_face ? "a corner such as 1 or 1/2/3" : "a number such as -1.5");
    }
  }
  if (is_face) {
    face_sizes.push_back(count);
  }
  const size_t least = kind == "vt" ? 1 : 3;
  return count < least ? fmt::format("has {} of the {} values that '{}' needs", count, least, kind)
                       : "";
}

// Takes a line off the text, without its comment. One that ends in a backslash goes on in the next.
std::string take_joined_line(std::string_view& text, size_t& lines_taken) {
  std::string joined;
  for (bool goes_on = true; goes_on && !text.empty(); ++lines_taken) {
    std::string_view line = reading::take_line(text);
    line = line.substr(0, line.find('#'));
    goes_on = line.ends_with('\\');
    joined.append(line.substr(0, line.size() - (goes_on ? 1 : 0))).append(goes_on ? " " : "");
  }
  return joined;
}

}  // namespace

Outcome<MeshFile> read_obj(std::string_view text, std::string_view file_name) try {
  using reading::refuse;
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  text.remove_prefix(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    refuse("it is UTF-16 text; save it as UTF-8");
  }
  std::vector<size_t> face_sizes;
  std::stringstream stream;
  for (size_t lines = 0; !text.empty();) {
    const size_t first = lines;
    const std::string line = take_joined_line(text, lines);
    if (const std::string fault = fault_in(line, face_sizes); !fault.empty()) {
      refuse("line {} {}", first + 1, fault);
    }
    stream << line << std::string(lines - first, '\n');
  }
  tinyobj::attrib_t lists;
  std::vector<tinyobj::shape_t> shapes;
  std::vector<tinyobj::material_t> materials;
  std::string warning;
  std::string error;
  if (!tinyobj::LoadObj(&lists, &shapes, &materials, &warning, &error, &stream, nullptr, false)) {
    refuse("{}", error.substr(0, error.find('\n')));
  }

  std::vector<tinyobj::index_t> indices;
  for (const tinyobj::shape_t& shape : shapes) {
    indices.insert(indices.end(), shape.mesh.indices.begin(), shape.mesh.indices.end());
  }
  if (indices.empty()) {
    refuse("it has no faces (lines that start with 'f'); a mesh is an OBJ, glTF or GLB file");
  }
  if (indices.size() != std::reduce(face_sizes.begin(), face_sizes.end())) {
    refuse("a face has a corner that is not like 1, 1/2, 1//3 or 1/2/3");
  }
  const auto check_triangles = [](size_t count) {
    if (count > limits::mesh_triangles) {
      refuse("it has more than the limit of {} triangles", limits::mesh_triangles);
    }
  };
  check_triangles(indices.size() - 2 * face_sizes.size());

  Mesh corners(indices.size(), {.normal = {}, .tangent = {}});
  for (size_t face = 0, i = 0; face < face_sizes.size(); ++face) {
    for (const size_t end = i + face_sizes[face]; i < end; ++i) {
      if (indices[i].vertex_index < 0 ||
          !fetch(lists.vertices, indices[i].vertex_index, corners[i].position) ||
          !fetch(lists.normals, indices[i].normal_index, corners[i].normal) ||
          !fetch(lists.texcoords, indices[i].texcoord_index, corners[i].uv)) {
        refuse("face {} uses a vertex, normal or texture coordinate that the file does not have",
               face + 1);
      }
    }
  }
  const MeshBounds bounds = bounds_of(corners);
  for (size_t i = 0; i < corners.size(); ++i) {
    // OBJ counts v from the bottom.
    std::array<float, 2>& uv = corners[i].uv;
    uv = indices[i].texcoord_index >= 0 ? std::array{uv[0], 1 - uv[1]}
                                        : projected_uv(corners[i], bounds);
  }
  Mesh mesh;
  std::span<const MeshVertex> rest = corners;
  for (const size_t size : face_sizes) {
    add_polygon(rest.first(size), mesh);
    rest = rest.subspan(size);
    check_triangles(mesh.size() / 3);
  }
  if (mesh.empty()) {
    refuse("its faces have no area");
  }
  for (size_t i = 0; i < mesh.size(); i += 3) {
    complete_triangle(std::span(mesh).subspan(i, 3));
  }
  return MeshFile{std::move(mesh), bounds};
} catch (const Failure& cause) {
  return reading::in_file(file_name, cause);
}

}  // namespace shadestep
