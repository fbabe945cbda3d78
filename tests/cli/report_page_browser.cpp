#include "tests/cli/report_page_browser.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <utility>

namespace rc::test {
namespace {

using Message = nlohmann::json;

// A command that never answers ends with the browser, at its timeout. The sandbox refuses to start
// as root.
constexpr const char* start_browser =
    "exec timeout 300 \"$0\" --headless --remote-debugging-pipe --user-data-dir=\"$1\" "
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --host-resolver-rules='MAP * ~NOTFOUND' "
    "$([ $(id -u) = 0 ] && echo --no-sandbox) about:blank >/dev/null 2>&1";

// Waits for pictures to load and be decoded, and for a frame that shows what the page made of them.
constexpr const char* settle_and_evaluate = R"((async () => {{
  const $$ = selector => [...document.querySelectorAll(selector)].filter(e => e.checkVisibility());
  const $ = selector => $$(selector)[0];
  const frame = () => new Promise(requestAnimationFrame);
  await frame();
  const viewers = typeof current === 'undefined' ? [] : await current?.viewers;  // with no script
  for (const viewer of viewers ?? []) await viewer.readers;
  await frame();
  return String(await ({}));
}})())";

std::array<int, 2> make_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("cannot make a pipe");
  for (int& end : ends) {  // out of the way of the browser's 3 and 4
    const int low = std::exchange(end, fcntl(end, F_DUPFD_CLOEXEC, 10));
    close(low);
  }
  return ends;
}

}  // namespace

Browser::Browser() {
  const auto [command_out, command_in] = make_pipe();
  const auto [reply_out, reply_in] = make_pipe();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, command_out, 3);
  posix_spawn_file_actions_adddup2(&actions, reply_in, 4);
  const char* const arguments[] = {
      "sh", "-c", start_browser, RENDER_CUBE_BROWSER, profile_.path().c_str(), nullptr};
  const int error = posix_spawnp(&process_, "sh", &actions, nullptr,
                                 const_cast<char* const*>(arguments), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(command_out);
  close(reply_in);
  commands_ = command_in;
  replies_ = reply_out;
  if (error != 0) throw std::runtime_error("cannot start the browser");
}

// The browser ends when its pipe does.
Browser::~Browser() {
  close(commands_);
  waitpid(process_, nullptr, 0);
  close(replies_);
}

std::string Browser::call(const std::string& method, const std::string& parameters) {
  Message command{{"id", ++last_id_}, {"method", method}, {"params", Message::parse(parameters)}};
  if (!session_.empty()) command["sessionId"] = session_;
  const std::string bytes = command.dump() + '\0';
  if (write(commands_, bytes.data(), bytes.size()) != std::ssize(bytes)) {
    throw std::runtime_error("the browser takes no commands");
  }
  while (true) {
    const std::size_t end = unread_.find('\0');
    if (end == std::string::npos) {
      std::array<char, 4096> buffer{};
      const ssize_t count = read(replies_, buffer.data(), buffer.size());
      if (count <= 0) throw std::runtime_error("the browser ended during " + method);
      unread_.append(buffer.data(), count);
      continue;
    }
    Message reply = Message::parse(unread_.substr(0, end));
    unread_.erase(0, end + 1);
    if (reply.contains("error") || reply["method"] == "Runtime.exceptionThrown" ||
        reply["result"].contains("exceptionDetails")) {
      throw std::runtime_error(method + ": " + reply.dump());
    }
    // A page is there when it has loaded, which is later than the reply.
    if (method == "Page.navigate" ? reply["method"] == "Page.loadEventFired"
                                  : reply["id"] == last_id_) {
      return reply["result"].dump();
    }
  }
}

void Browser::open(const std::filesystem::path& page, Screen screen) {
  session_.clear();
  Message target = Message::parse(call("Target.createTarget", R"({"url": "about:blank"})"));
  target["flatten"] = true;
  session_ = Message::parse(call("Target.attachToTarget", target.dump()))["sessionId"];
  const bool is_phone = screen == Screen::phone;
  call("Emulation.setDeviceMetricsOverride",
       fmt::format(R"({{"width": {}, "height": 844, "deviceScaleFactor": 1, "mobile": {}}})",
                   is_phone ? 320 : 1400, is_phone));
  if (is_phone) call("Emulation.setTouchEmulationEnabled", R"({"enabled": true})");
  call("Runtime.enable", "{}");
  call("Page.enable", "{}");
  call("Page.navigate", Message{{"url", "file://" + page.string()}}.dump());
}

void Browser::prefer_dark() {
  call("Emulation.setEmulatedMedia",
       R"({"features": [{"name": "prefers-color-scheme", "value": "dark"}]})");
}

std::string Browser::ask(const std::string& expression) {
  const Message request{{"expression", fmt::format(settle_and_evaluate, expression)},
                        {"awaitPromise", true}};
  return Message::parse(call("Runtime.evaluate", request.dump()))["result"]["value"];
}

dvec2 Browser::point_in(const std::string& selector, dvec2 share) {
  ask(fmt::format("($('{0}').closest('.pane') ?? $('{0}')).scrollIntoView({{block: 'center'}})",
                  selector));
  const Message box =
      Message::parse(ask(fmt::format("JSON.stringify($('{}').getBoundingClientRect())", selector)));
  return dvec2(box["x"].get<double>(), box["y"].get<double>()) +
         share * dvec2(box["width"].get<double>(), box["height"].get<double>());
}

void Browser::mouse(const std::string& type, dvec2 point, const std::string& more) {
  call("Input.dispatchMouseEvent",
       fmt::format(R"({{"type": "{}", "x": {}, "y": {}{}}})", type, point.x, point.y, more));
}

void Browser::hover(dvec2 point) { mouse("mouseMoved", point); }

void Browser::drag(dvec2 from, dvec2 to) {
  const std::string button = R"(, "button": "left", "clickCount": 1)";
  mouse("mousePressed", from, button);
  if (to != from) mouse("mouseMoved", to, button);
  mouse("mouseReleased", to, button);
}

void Browser::click(const std::string& selector) {
  const dvec2 point = point_in(selector);
  drag(point, point);
}

void Browser::wheel(dvec2 point, double distance, Modifier modifier) {
  mouse("mouseWheel", point,
        fmt::format(R"(, "deltaX": 0, "deltaY": {}, "modifiers": {})", distance,
                    static_cast<int>(modifier)));
}

void Browser::press(const std::string& key, Modifier modifier) {
  Message event{{"type", "keyDown"}, {"key", key}, {"modifiers", static_cast<int>(modifier)}};
  if (key.size() == 1) event["text"] = key;
  if (key == "Enter") event["text"] = "\r";
  call("Input.dispatchKeyEvent", event.dump());
}

void Browser::type(const std::string& text) {
  call("Input.insertText", Message{{"text", text}}.dump());
}

void Browser::paste() {
  call("Input.dispatchKeyEvent", R"({"type": "keyDown", "commands": ["paste"]})");
}

void Browser::touch(const std::vector<dvec2>& from, const std::vector<dvec2>& to) {
  const auto send = [&](const char* type, std::size_t fingers, double progress) {
    Message event{{"type", type}, {"touchPoints", Message::array()}};
    for (std::size_t i = 0; i < fingers; ++i) {
      const dvec2 point = glm::mix(from[i], to[i], progress);
      event["touchPoints"].push_back({{"id", i}, {"x", point.x}, {"y", point.y}});
    }
    call("Input.dispatchTouchEvent", event.dump());
  };
  send("touchStart", from.size(), 0);
  for (int step = 1; step <= 4 && from != to; ++step) send("touchMove", from.size(), step / 4.0);
  send("touchEnd", 0, 1);
}

}  // namespace rc::test
