#include "renderer/capture/devtools.h"

#include <fmt/core.h>

#include <sstream>
#include <system_error>

#include "compiler/source/needed.h"

namespace shadestep {
namespace {

// A page can make the browser send any amount, as by printing it on the console.
constexpr size_t longest_message = size_t{64} << 20U;
constexpr int poll_milliseconds = 50;

const DevTools::Message& value_at(const DevTools::Message& message, const char* pointer) {
  static const DevTools::Message absent;
  const DevTools::Message::json_pointer path(pointer);
  return message.contains(path) ? message[path] : absent;
}

}  // namespace

DevTools::DevTools(const BrowserOptions& options) : program_(needed(find_browser(options))) {
  try {
    const std::string folder = system::make_private_folder(profile_parent(program_));
    browser_.emplace(browser_launch(program_, options, folder), folder);
  } catch (const std::system_error& error) {
    throw Failure(FailureKind::usage, fmt::format("cannot start {}: {}", program_, error.what()));
  }
}

void DevTools::call(const std::string& session, std::string_view method, Message parameters,
                    OnReply on_reply) {
  Message message{{"id", ++last_id_}, {"method", method}, {"params", std::move(parameters)}};
  if (!session.empty()) {
    message["sessionId"] = session;
  }
  if (on_reply) {
    awaited_[last_id_] = std::move(on_reply);
  }
  browser_->send(message.dump(-1, ' ', false, Message::error_handler_t::replace) + '\0');
}

void DevTools::take(std::string_view text, std::vector<Message>& events) {
  Message message = Message::parse(text, nullptr, false);
  if (message.contains("method")) {
    events.push_back(std::move(message));
  } else if (auto awaited = awaited_.extract(static_cast<int64_t>(count_at(message, "/id")))) {
    awaited.mapped()(message);
  }
}

std::optional<std::vector<DevTools::Message>> DevTools::poll() {
  const size_t searched = unread_.size();
  if (!browser_->receive(unread_, poll_milliseconds)) {
    return std::nullopt;
  }
  std::vector<Message> events;
  size_t start = 0;
  for (size_t end = unread_.find('\0', searched); end != std::string::npos;
       end = unread_.find('\0', start)) {
    if (!std::exchange(skipping_, false)) {
      take(std::string_view(unread_).substr(start, end - start), events);
    }
    start = end + 1;
  }
  skipping_ = skipping_ || unread_.size() - start > longest_message;
  unread_.erase(0, skipping_ ? unread_.size() : start);
  return events;
}

std::string DevTools::last_words() const {
  std::string last;
  std::istringstream lines(browser_->last_output());
  for (std::string line; std::getline(lines, line);) {
    // Its log has a prefix in brackets.
    const size_t prefix = line.starts_with('[') ? line.find("] ") : std::string::npos;
    last = line.empty() ? last : line.substr(prefix == std::string::npos ? 0 : prefix + 2);
  }
  return last;
}

std::string_view text_at(const DevTools::Message& message, const char* pointer) {
  const auto* text = value_at(message, pointer).get_ptr<const std::string*>();
  return text != nullptr ? std::string_view(*text) : "";
}

uint64_t count_at(const DevTools::Message& message, const char* pointer) {
  const DevTools::Message& value = value_at(message, pointer);
  return value.is_number_unsigned() ? value.get<uint64_t>() : 0;
}

bool is_true_at(const DevTools::Message& message, const char* pointer) {
  const DevTools::Message& value = value_at(message, pointer);
  return value.is_boolean() && value.get<bool>();
}

}  // namespace shadestep
