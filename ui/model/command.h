// A change that the user can make, as a value. Menus, keys, panes and tests all send these.

#pragma once

#include <concepts>
#include <functional>
#include <vector>

namespace shadestep::ui {

class Model;

class Command {
 public:
  // A struct that names a feature as its `Owner` goes to that feature's `on`.
  template <typename T, typename Owner = typename T::Owner>
  Command(T command)
      : apply_([command = std::move(command)](auto& model) -> void {
          model.template get<Owner>().on(command);
        }) {}
  // One that needs no feature's private state is a function of the model.
  template <typename F>
    requires std::same_as<std::invoke_result_t<F, Model&>, void>
  Command(F function) : apply_(std::move(function)) {}

  void apply(Model& model) const { apply_(model); }

 private:
  std::function<void(Model&)> apply_;
};

// Sets a choice that a feature keeps as a public member.
template <typename Owner, typename T>
Command assign(T Owner::* member, std::type_identity_t<T> value) {
  return [member, value = std::move(value)](auto& model) -> void {
    model.template get<Owner>().*member = value;
  };
}

Command in_order(std::vector<Command> commands);

}  // namespace shadestep::ui
