#include "compiler/host/types/host_type.h"

#include <fmt/format.h>

#include <algorithm>
#include <iomanip>
#include <sstream>
#include <unordered_map>

namespace shadestep {
namespace {

// Names each field once, for both directions.
template <typename Stream, typename Whole>
void transfer(Stream& stream, Whole& host) {
  stream.list(host.types, [&](auto& owned) {
    auto& type = stream.define(owned);
    stream.all(type.kind, type.name, type.size, type.align, type.element, type.count, type.stride,
               type.problem, type.by_encase);
    stream.list(type.members,
                [&](auto& m) { stream.all(m.name, m.type_name, m.type, m.align, m.offset); });
  });
  stream.list(host.structs, [&](auto& s) { stream.all(s.name, s.scope, s.type, s.is_included); });
  stream.list(host.assumptions, [&](auto& sentence) { stream.all(sentence); });
  stream.all(host.language);
}

struct HostEncoder {
  std::ostringstream out;
  std::unordered_map<const HostType*, uint64_t> numbers{{nullptr, 0}};

  void one(const std::string& text) { out << std::quoted(text); }
  void one(const HostType* type) { one(numbers.at(type)); }
  void one(auto number) { out << static_cast<uint64_t>(number) << ' '; }
  void all(const auto&... fields) { (one(fields), ...); }
  void list(const auto& items, const auto& each) {
    one(items.size());
    std::ranges::for_each(items, each);
  }
  const HostType& define(const std::unique_ptr<HostType>& type) {
    numbers.emplace(type.get(), numbers.size());
    return *type;
  }
};

struct HostDecoder {
  std::istringstream in;
  std::vector<const HostType*> types{nullptr};

  uint64_t number() {
    uint64_t value = 0;
    in >> value;
    return value;
  }
  void one(std::string& text) { in >> std::quoted(text); }
  void one(const HostType*& type) { type = types.at(number()); }
  template <typename Number>
  void one(Number& value) {
    value = static_cast<Number>(number());
  }
  void all(auto&... fields) { (one(fields), ...); }
  void list(auto& items, const auto& each) {
    items.resize(number());
    std::ranges::for_each(items, each);
  }
  HostType& define(std::unique_ptr<HostType>& type) {
    type = std::make_unique<HostType>();
    types.push_back(type.get());
    return *type;
  }
};

}  // namespace

std::string host_to_bytes(const Host& host) {
  HostEncoder encoder;
  transfer(encoder, host);
  return encoder.out.str();
}

Host host_from_bytes(const std::string& bytes) {
  HostDecoder decoder{std::istringstream(bytes)};
  Host host;
  transfer(decoder, host);
  return host;
}

std::string assumed_from(std::string_view library, const std::vector<std::string>& names) {
  return fmt::format("The host does not say where `{}` comes from. This takes it to be {}'s.",
                     fmt::join(names, "` or `"), library);
}

}  // namespace shadestep
