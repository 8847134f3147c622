// Moves a scene's choices to the keys that they have after a rename.

#pragma once

#include <functional>

#include "renderer/editing/shader_keys.h"
#include "renderer/scene/expectations.h"

namespace shadestep {

using KeyRule = std::function<NewKeys(std::string_view key)>;

// The shaders that one scene, or one call of a frame, runs. Each is none if it is not known.
struct StageKeys {
  const ShaderKeys* own = nullptr;
  const ShaderKeys* vertex = nullptr;  // The own one, unless the scene names another file.
  const ShaderKeys* fragment = nullptr;
  bool generates_vertices = false;

  // Of a variable, a part of one, or an attribute.
  NewKeys input(std::string_view path) const;
  NewKeys overridden(std::string_view key) const;
};

class ChoiceMover {
 public:
  // A key that had another choice already, which has been lost. Empty if there was none.
  const std::string& clash() const { return clash_; }
  void note_clash(const std::string& key) { clash_ = clash_.empty() ? key : clash_; }

  template <typename Choice>
  void move(ByName<Choice>& table, const KeyRule& rule) {
    ByName<Choice> moved;
    for (auto each = table.begin(); each != table.end();) {
      const NewKeys keys = rule(each->first);
      for (const std::string& key : keys) {
        if (key != each->first) {
          moved.emplace(key, each->second);
        }
      }
      each = keys.empty() || keys.contains(each->first) ? std::next(each) : table.erase(each);
    }
    for (auto& [key, choice] : moved) {
      if (const auto old = table.find(key); old != table.end() && old->second != choice) {
        note_clash(key);
      }
      table[key] = std::move(choice);
    }
  }
  static void move(std::string& name, const KeyRule& rule);

  void move_inputs(Scene& scene, const KeyRule& inputs, const KeyRule& overrides);
  static void move_entries(Scene& scene, const StageKeys& stages);
  // `inputs` is also for what the shaders write.
  void move_expectations(Scene& scene, const StageKeys& stages, const KeyRule& inputs);

 private:
  std::string clash_;
};

}  // namespace shadestep
