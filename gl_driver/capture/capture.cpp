#include "gl_driver/capture/capture.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "base/local_socket.h"
#include "base/preload_channel.h"
#include "base/run_channel.h"
#include "gl_driver/api/messages.h"
#include "gl_driver/capture/journal.h"
#include "gl_driver/framebuffers/surface.h"
#include "images/image.h"

namespace rc::gl {
namespace {

using preload_channel::Notice;
using run_channel::Event;
using run_channel::EventKind;
using run_channel::Orders;
using run_channel::Step;

constinit std::atomic<bool> reports_errors = false;
constinit std::atomic<bool> reports_window = false;

bool is_watched() { return std::getenv(run_channel::watch_variable) != nullptr; }

// False if nothing holds this process's clocks.
bool notify_clocks(Notice notice) {
  static const auto take =
      reinterpret_cast<void (*)(Notice)>(dlsym(RTLD_DEFAULT, preload_channel::function));
  if (take != nullptr) take(notice);
  return take != nullptr;
}

// The program's exit handlers are not run: it is in the middle of a GL call, with other threads.
[[noreturn]] void end_program(int status) {
  std::fflush(stdout);
  std::_Exit(status);
}

Orders orders_if(bool was_sent, const LocalSocket& run) {
  Orders orders;
  if (was_sent && run.receive_value(orders)) return orders;
  say("the `run` that watches this program is out of reach");
  end_program(EXIT_FAILURE);
}

bool send_frame(const Surface& surface, const Orders& orders, const LocalSocket& run) {
  Image frame(surface.size());
  const PixelLayout layout({GL_RGBA, GL_UNSIGNED_BYTE}, PixelStore(), {frame.size(), 1});
  surface.read_front({layout, &frame.pixels[0].x}, true);
  const FrameAccount account = read_journal(surface, orders.frame);
  return run.send(std::as_bytes(std::span(frame.pixels))) && run.send_text(account.digests) &&
         run.send_text(account.explanation);
}

// For the events that are answered. Only a frame has a surface.
void ask_for_orders(Event event, const Surface* surface = nullptr) {
  const char* name = std::getenv(run_channel::socket_variable);
  event.is_preloaded = notify_clocks(Notice::delivery) ? 1 : 0;
  const LocalSocket run = LocalSocket::connected_to(name != nullptr ? name : "");
  Orders orders = orders_if(run.send_value(event), run);
  if (orders.step == Step::send_frame && surface != nullptr) {
    orders = orders_if(send_frame(*surface, orders, run), run);
  }
  if (orders.step == Step::stop) end_program(EXIT_SUCCESS);
  reports_errors = orders.reports_errors;
  reports_window = orders.reports_window;
  if (surface != nullptr) clear_journal();
  keep_journal(orders);
  notify_clocks(orders.step == Step::next_frame ? Notice::frame : Notice::return_);
}

// False if `run` did not start this program.
bool announce(EventKind kind, std::optional<std::string_view> text = {}) {
  const char* name = std::getenv(run_channel::socket_variable);
  if (name == nullptr) return false;
  const LocalSocket run = LocalSocket::connected_to(name);
  return run.send_value(Event{kind}) && (!text || run.send_text(*text));
}

[[gnu::constructor]] void announce_loading() { announce(EventKind::loaded); }

}  // namespace

void announce_context() {
  if (is_watched()) return ask_for_orders({EventKind::context});
  announce(EventKind::context);
}

void announce_current_thread() { notify_clocks(Notice::context); }

void announce_refusal(const std::string& reason) {
  if (!announce(EventKind::refusal, reason)) say_once(reason.c_str());
}

void announce_robust_context() {
  announce_refusal("a robust context was asked for, and this driver has none");
}

void announce_unknown_context_attribute(int name) {
  announce_refusal(fmt::format("a context with the unknown attribute {:#x} was asked for", name));
}

bool run_wants_errors() { return reports_errors; }
void announce_error(const std::string& text) { announce(EventKind::gl_error, text); }

bool run_wants_window() { return reports_window; }

void announce_shown_window(std::uint32_t x_window) {
  ask_for_orders({.kind = EventKind::window_shown, .x_window = x_window});
}

void FrameEnds::end(const Surface& surface, FrameEnd how) {
  if (how == FrameEnd::finish && surface.format.buffering == Buffering::front_and_back) return;
  if (last_.value_or(how) != how) return;
  last_ = how;
  if (!is_watched()) return;
  static constinit std::atomic<std::uint32_t> surfaces = 0;
  if (number_ == 0) number_ = ++surfaces;
  ask_for_orders({EventKind::frame, surface.size(), number_, x_window}, &surface);
}

}  // namespace rc::gl
