// Numbers as spreadsheets, consoles, NumPy and source code give them, and as they are saved.

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <limits>

#include "renderer/data/csv.h"
#include "renderer/inputs/buffer_file.h"
#include "renderer/inputs/pasted_values.h"
#include "renderer/inputs/typed_bytes.h"
#include "tests/renderer/scene/pipeline.h"

namespace shadestep::test {
namespace {

// A type, with the program that it belongs to.
class Declared {
 public:
  explicit Declared(std::string_view type)
      : pipeline_(fmt::format(R"(
          enable f16;
          struct Body {{ mass: f32, pos: vec3f }}
          struct World {{ scale: f32, bodies: array<Body> }}
          struct Inner {{ at: vec2f, id: i32 }}
          struct Mixed {{ m: mat2x3f, list: array<Inner, 2>, small: f16, mar1: u32, größe: f32 }}
          @group(0) @binding(0) var<storage> data: {};
          @compute @workgroup_size(1) fn main() {{ _ = &data; }})",
                              type),
                  "buffers.data.elements = 4") {}

  const BufferInput& buffer() const { return pipeline_.inputs.buffers[0]; }
  Outcome<Blob> decode(const std::string& contents, std::string_view path = "a.txt") const {
    return decode_buffer(Blob::of(contents), path, "data", buffer().type);
  }
  Numbers numbers(const Blob& bytes) const {
    Numbers all;
    for (const BufferRow& row : BufferRows("data", buffer().type, bytes.size()).find("data")) {
      const Numbers some = read_numbers(row.type, bytes.bytes(), row.offset);
      all.insert(all.end(), some.begin(), some.end());
    }
    return all;
  }
  Numbers read(const std::string& contents, std::string_view path = "a.txt") const {
    return numbers(value_of(decode(contents, path)));
  }

 private:
  Pipeline pipeline_;
};

const Numbers two_bodies{0.5, 1, 2, 3, 1.5, 4, 5, -6};

std::string as_utf16(std::string_view ascii, bool big_endian) {
  std::string wide = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char letter : ascii) {
    wide += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
  }
  return wide;
}

template <typename T>
std::string bytes_of(std::initializer_list<T> values, bool big_endian = false) {
  std::string bytes;
  for (const T value : values) {
    const auto each = std::bit_cast<std::array<char, sizeof(T)>>(value);
    bytes += big_endian ? std::string(each.rbegin(), each.rend())
                        : std::string(each.begin(), each.end());
  }
  return bytes;
}

std::string npy_with(const std::string& header, const std::string& data, char version = 1) {
  std::string length(version == 1 ? 2 : 4, '\0');
  length[0] = static_cast<char>(header.size());
  return std::string("\x93NUMPY") + version + '\0' + length + header + data;
}

TEST_CASE("data: a table gives the same bodies however it was saved") {
  const Declared bodies("array<Body>");
  for (const std::string& text : std::initializer_list<std::string>{
           "mass,pos.x,pos.y,pos.z\n0.5,1,2,3\n1.5,4,5,-6\n",
           "\uFEFF\"Pos Z\",\"Mass\",pos_x,posY\r\n\"3\",\"0.5\",1,2\r\n-6,1.5,4,5\r\n,,,\r\n",
           "x;y;z;mass\n1;2;3;0,5\n4;5;-6;1,5\n",
           "sep=|\nmass|pos[0]|pos[1]|pos[2]\n0,5|1|2|3\n1,5|4|5|\u22126\n",
           "mass,x,y,z\n\"0,5\",1,2,3\n\"1,5\",4,5,-6",
           ",pos,pos,pos,name,mass\n0,1,2,3,\"a, b\nc\",0.5\n1,4,5,-6,moon,1.5\n",
           ",0,1,2,3\n7,0.5,1,2,3\n9,1.5,4,5,-6\n",
           "Bodies, as measured\n\na,b,c,d\n0.5,1,2,3\n1.5,4,5,-6\n",
           "Bodies\n\n0.5,1,2,3\n1.5,4,5,-6\n", "# x y z mass\n1.0e+00 2 3 0.5\n4 5 -6 1.5\n",
           as_utf16("mass\tx\ty\tz\r\n0,5\t1\t2\t3\r\n1,5\t4\t5\t-6\r\n", false),
           as_utf16("0.5 1 2 3 1.5 4 5 -6", true)}) {
    CAPTURE(text);
    CHECK(bodies.read(text, "a.csv") == two_bodies);
  }
  CHECK(Declared("array<f32>").read("value\n1,5\n2\n") == Numbers{1.5, 2});
  CHECK(Declared("World").read("x,y,z,bodies.mass,scale\n1,2,3,4,9\n5,6,7,8,\n") ==
        Numbers{9, 4, 1, 2, 3, 8, 5, 6, 7});
}

TEST_CASE("data: JSON, consoles and source code give the same bodies") {
  const Declared bodies("array<Body>");
  for (
      const char* text :
      {R"([{"pos": [1, 2, 3], "mass": 0.5, "name": "a]"}, {"mass": 1.5, "name": null, "pos": [4, 5, -6]}])",
       R"({"mass": [0.5, 1.5], "pos": [[1, 2, 3], [4, 5, -6]]})",
       R"({"data": [{"mass": 0.5, "pos": {"z": 3, "y": 2, "x": 1}}, {"mass": 1.5, "pos": {"x": 4, "y": 5, "z": -6}}]})",
       R"({"7":-6,"0":0.5,"1":1,"2":2,"3":3,"4":1.5,"5":4,"6":5})",
       "{\"mass\": 0.5, \"pos\": {\"0\": 1, \"1\": 2, \"2\": 3}}\n{\"mass\": 1.5, \"pos\": [4, 5, "
       "-6]}",
       "Float32Array(8) [0.5, 1, 2, 3, 1.5, 4, 5, -6, buffer: ArrayBuffer(32), byteLength: 32, "
       "length: 8, Symbol(Symbol.toStringTag): 'Float32Array']",
       "(2) [{mass: 0.5, pos: Float32Array [1, 2, 3]}, {mass: 1.5, pos: Array(3) [4, 5, -6]}]",
       "const bodies = new Float32Array([\n  0.5, 1, 2, 3, // first\n  1.5, 4, 5, -6,\n]);",
       "array([[ 0.5,  1. ,  2. ,  3. ],\n       [ 1.5,  4. ,  5. , -6. ]], dtype=float32)",
       "[[ 0.5  1.   2.   3. ]\n [ 1.5  4.   5.  -6. ]]",
       "[(np.float32(0.5), (1, 2, 3)), (1.5, (4, 5, -6))]",
       "static const Body b[2] = {{.pos = {1.f, 2.f, 3.f}, .mass = .5f}, /* 9 */ {.mass = 1.5f, "
       ".pos = {4, 5, -6}}};",
       "const vec4 b[2] = vec4[2](vec4(0.5, vec3(1.0, 2.0, 3.0)), vec4(1.5, 4.0, 5.0, -6.0));",
       "var<private> b: array<Body, 2> = array<Body, 2>(Body(0.5, vec3<f32>(1, 2, 3)), Body(1.5f, "
       "vec3f(4, 5, -0x6)));"}) {
    CAPTURE(text);
    CHECK(bodies.read(text) == two_bodies);
  }
  CHECK(Declared("array<vec2f>").read("array(vec2f(3), vec2f(), vec2(1, 2))") ==
        Numbers{3, 3, 0, 0, 1, 2});
  CHECK(Declared("mat2x2f").read("mat2(5.0)") == Numbers{5, 0, 0, 5});
  CHECK(Declared("mat2x3f").read("Float32Array(8) [1, 2, 3, 0, 4, 5, 6, 0]") ==
        Numbers{1, 2, 3, 4, 5, 6});
  const Numbers odd = Declared("vec4f").read("[NaN, -Infinity, -np.inf, float('inf')]");
  CHECK((std::isnan(odd[0]) && odd[1] < -1e39 && odd[2] < -1e39 && odd[3] > 1e39));
}

TEST_CASE("data: what is ambiguous or lacking is refused with its cause") {
  for (const auto& [type, text, cause] : std::initializer_list<std::array<const char*, 3>>{
           {"array<vec2f>", "1\t1,234\n2\t5,678", "line 1 has '1,234', whose comma may be decimal"},
           {"array<vec2f>", "1,5;1.234\n1;2", "one decimal mark"},
           {"array<vec2f>", "x,y\n1,\n2,3", "line 2 has an empty cell under 'y'"},
           {"array<vec2f>", "x,y\n1,2\n3,", "has 1 number for 'y'"},
           {"array<vec2f>", "0,1\n0.5,0.5\n1.5,2.5", "pandas' names"},
           {"array<Body>", "weight,x,y,z,id\n1,2,3,4,5",
            "nothing for 'mass', and 'data' has no 'weight'"},
           {"array<Body>", "x,y,z,weight\n1,2,3,4", "nothing for 'mass'"},
           {"array<Body>", "mass,Mass,x,y,z\n1,2,3,4,5", "gives 'mass' twice"},
           {"array<Body>", R"([{"mass": 1, "pos": [1, 2, 3]}, {"pos": [1, 2, 3]}])",
            "only some of the objects in a list have 'mass'"},
           {"array<Body>", R"([{"mass": 1, "pos": [1, 2]}, {"mass": 1, "pos": [1, 2, 3, 4]}])",
            "lists of 2 and of 4"},
           {"array<vec4f>", "1,2\n3,4\n5,6\n7,8", "has 2 columns"},
           {"array<f32>", "PK\3\4\1\1\1\1", "it is an archive"},
           {"array<f32>", "[one, two]", "has 'one'"},
           {"array<f32>", "[1, null]", "JSON writes it for NaN"},
           {"array<f32>", "Float32Array(200) [1, 2, \u2026]", "numbers were left out"},
           {"array<f32>", "array([1, 2, ..., 8, 9])", "numbers were left out"},
           {"array<f32>", "[1.0/3.0, 2]", "has '/'"},
           {"array<f32>", "[1, 2, 3", "before its brackets are closed"},
           {"vec3f", "normalize(vec3f(1, 2, 3))", "has 'normalize'"},
           {"vec3f", "-vec3f(1, 2, 3)", "has '-vec3f'"},
           {"mat4x3f", "[[1,2,3,4],[1,2,3,4],[1,2,3,4]]", "column by column"}}) {
    CAPTURE(text);
    check_fails(Declared(type).decode(text), FailureKind::usage, cause);
  }
  check_fails(Declared("f32").decode(std::string(100000, '['), "a.json"), FailureKind::usage,
              "nest more than 32");
}

TEST_CASE("data: NPY of any version, dtype, byte order and axis order") {
  const Declared pairs("array<vec2f>");
  const auto header = [](std::string_view dtype, std::string_view shape, bool fortran = false) {
    return fmt::format("{{'descr': {}, 'fortran_order': {}, 'shape': {}, }}\n", dtype,
                       fortran ? "True" : "False", shape);
  };
  for (const std::string& file :
       {npy_with(header("'<f8'", "(3, 2)"), bytes_of<double>({1, 2, 3, 4, 5, 6})),
        npy_with(header("'>i2'", "(3L, 2L)", true), bytes_of<int16_t>({1, 3, 5, 2, 4, 6}, true), 2),
        npy_with(header("'|u1'", "(6,)"), "\1\2\3\4\5\6", 3),
        npy_with(header("'>c8'", "(3,)"), bytes_of<float>({1, 2, 3, 4, 5, 6}, true)),
        npy_with(header("'<f2'", "(1, 3, 2)"),
                 bytes_of<uint16_t>({0x3C00, 0x4000, 0x4200, 0x4400, 0x4500, 0x4600})),
        npy_with(header("[('y', '|i1'), ('', '|V1'), ('tag', '|S2'), ('x', '|u1')]", "(3,)"),
                 "\2-no\1\4-no\3\6-no\5")}) {
    CAPTURE(file);
    CHECK(pairs.read(file, "a.npy") == Numbers{1, 2, 3, 4, 5, 6});
  }
  for (const auto& [file, cause] :
       {std::pair(npy_with(header("'|u1'", "(2, 4)"), "12345678"), "transpose"),
        {npy_with(header("'<f4'", "(99999999999, 99999999999)"), "1234"), "has 4 bytes of data"},
        {npy_with(header("'|O'", "(2,)"), "1234"), "Python objects"},
        {npy_with(header("'<U1'", "(2,)"), "12345678"), "'<U1' is not of numbers"},
        {npy_with("{'descr': [[[[", ""), "header is damaged"},
        {"PK\3\4 an archive", ".npz"}}) {
    check_fails(pairs.decode(file, "a.npy"), FailureKind::usage, cause);
  }
}

TEST_CASE("data: a saved buffer reads back the same") {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  const float awkward[] = {std::numeric_limits<float>::quiet_NaN(),
                           infinity,
                           -infinity,
                           -0.0F,
                           1e-45F,
                           0.1F,
                           7.038531e-26F};
  for (const auto& [type, is_grid] : {std::pair("array<f32>", true),
                                      {"array<vec3f>", true},
                                      {"array<array<vec2f, 3>, 2>", true},
                                      {"array<Body>", false},
                                      {"World", false},
                                      {"Mixed", false},
                                      {"array<Mixed>", false},
                                      {"array<mat3x3f>", false},
                                      {"vec3i", false},
                                      {"u32", false}}) {
    CAPTURE(type);
    const Declared declared(type);
    std::vector<uint8_t> bytes(declared.buffer().bytes.size());
    size_t next = 0;
    for (const BufferRow& row :
         BufferRows("data", declared.buffer().type, bytes.size()).find("data")) {
      Numbers numbers(scalar_count(row.type));
      for (double& number : numbers) {
        ++next;
        number = row.type.scalar().is_float() ? awkward[next % std::size(awkward)]
                                              : 2e9 + static_cast<double>(next);
      }
      write_numbers(row.type, numbers, bytes, row.offset);
    }
    const TypedBuffer buffer{"data", declared.buffer().type, Blob(bytes)};
    for (const std::string path : {"a.csv", "a.tsv", "a.NPY", "a.bin", "a.exr"}) {
      CAPTURE(path);
      const Outcome<std::string> file = encode_buffer(buffer, path);
      if (path == "a.exr" && !is_grid) {
        CHECK_FALSE(file);
      } else {
        CHECK(value_of(declared.decode(value_of(file), path)) == buffer.bytes);
      }
    }
  }
}

TEST_CASE("data: a saved buffer goes by its members' names, which stay text") {
  const Declared world("World");
  const TypedBuffer buffer{"data", world.buffer().type,
                           value_of(world.decode("9 0.5 1 2 3 1.5 4 5 -6"))};
  CHECK(value_of(encode_buffer(buffer, "a.csv")) ==
        "scale,bodies.mass,bodies.pos.x,bodies.pos.y,bodies.pos.z\n9,0.5,1,2,3\n,1.5,4,5,-6\n");
  const std::string npy = value_of(encode_buffer(buffer, "a.npy"));
  CHECK(npy.find("[('scale', '<f4'), ('bodies', [('mass', '<f4'), ('pos', '<f4', (3,))], (2,))]") !=
        std::string::npos);
  CHECK(npy.ends_with('\n' + bytes_of<float>({9, 0.5, 1, 2, 3, 1.5, 4, 5, -6})));
  const std::vector<std::string> names{"ID", "=1+1", "@a,\"b", "mar1", "TRUE", "nan", "marker1"};
  CHECK(CsvWriter(names, ',').finish() == "'ID,'=1+1,\"'@a,\"\"b\",'mar1,'TRUE,'nan,marker1\n");
}

TEST_CASE("data: pasted text sets the members that it names") {
  const Declared world("World");
  const PastedValues pasted =
      value_of(read_pasted("{bodies: [{mass: 0.1}, {mass: 2}]}", "data", world.buffer().type));
  CHECK(pasted.values == ByName<Numbers>{{"data.bodies[].mass", {0.1, 2}}});
  CHECK(pasted.elements == 2);
  check_fails(read_pasted("{scael: 1}", "data", world.buffer().type), FailureKind::usage,
              "has no 'scael'");
  check_fails(read_pasted("x\ty\n1\t2", "data", world.buffer().type), FailureKind::usage,
              "only 2 of the 3");
}

}  // namespace
}  // namespace shadestep::test
