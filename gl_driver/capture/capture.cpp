#include "gl_driver/capture/capture.h"

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "base/local_socket.h"
#include "base/run_channel.h"
#include "gl_driver/api/messages.h"
#include "gl_driver/framebuffers/surface.h"
#include "images/image.h"

namespace rc::gl {
namespace {

using run_channel::Event;
using run_channel::EventKind;
using run_channel::Reply;

// The program's exit handlers are not run: it is in the middle of a GL call, with other threads.
[[noreturn]] void end_program(int status) {
  std::fflush(stdout);
  std::_Exit(status);
}

Reply reply_if(bool was_sent, const LocalSocket& run) {
  Reply reply{};
  if (was_sent && run.receive_value(reply)) return reply;
  say("the `run` that captures this program's frames is out of reach");
  end_program(EXIT_FAILURE);
}

void capture_frame(const Surface& surface) {
  const char* name = std::getenv(run_channel::socket_variable);
  if (name == nullptr || std::getenv(run_channel::frames_variable) == nullptr) return;
  const LocalSocket run = LocalSocket::connected_to(name);
  Reply reply = reply_if(run.send_value(Event{EventKind::frame, surface.size()}), run);
  if (reply == Reply::send_pixels) {
    Image frame(surface.size());
    const PixelLayout layout({GL_RGBA, GL_UNSIGNED_BYTE}, PixelStore(), {frame.size(), 1});
    surface.read_front({layout, &frame.pixels[0].x}, true);
    reply = reply_if(run.send(std::as_bytes(std::span(frame.pixels))), run);
  }
  if (reply == Reply::stop) end_program(EXIT_SUCCESS);
}

// False if `run` did not start this program.
bool announce(EventKind kind, std::string_view text = "") {
  const char* name = std::getenv(run_channel::socket_variable);
  if (name == nullptr) return false;
  const LocalSocket run = LocalSocket::connected_to(name);
  return run.send_value(Event{kind, ivec2(text.size(), 0)}) &&
         run.send(std::as_bytes(std::span(text)));
}

[[gnu::constructor]] void announce_loading() { announce(EventKind::loaded); }

}  // namespace

void announce_context() { announce(EventKind::context); }

void announce_refusal(const std::string& reason) {
  if (!announce(EventKind::refusal, reason)) say_once(reason.c_str());
}

void announce_robust_context() {
  announce_refusal("a robust context was asked for, and this driver has none");
}

void announce_unknown_context_attribute(int name) {
  announce_refusal(fmt::format("a context with the unknown attribute {:#x} was asked for", name));
}

void FrameEnds::end(const Surface& surface, FrameEnd how) {
  if (how == FrameEnd::finish && surface.format.buffering == Buffering::front_and_back) return;
  if (last_.value_or(how) != how) return;
  last_ = how;
  capture_frame(surface);
}

}  // namespace rc::gl
