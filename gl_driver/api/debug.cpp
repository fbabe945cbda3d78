#include "gl_driver/api/debug.h"

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <utility>

#include "gl_driver/api/entry.h"
#include "gl_driver/api/text.h"
#include "gl_driver/programs/objects.h"
#include "gl_driver/state/tables.h"

namespace rc::gl {
namespace {

constexpr std::size_t message_capacity = 4096;  // with its NUL
constexpr std::size_t label_capacity = 256;
constexpr std::size_t log_capacity = 128;
constexpr std::size_t group_stack_capacity = 64;

bool is_debug_source(GLenum name) {
  return name >= GL_DEBUG_SOURCE_API && name <= GL_DEBUG_SOURCE_OTHER;
}

bool is_debug_type(GLenum name) {
  return (name >= GL_DEBUG_TYPE_ERROR && name <= GL_DEBUG_TYPE_OTHER) ||
         (name >= GL_DEBUG_TYPE_MARKER && name <= GL_DEBUG_TYPE_POP_GROUP);
}

bool is_debug_severity(GLenum name) {
  return is_one_of(name, {GL_DEBUG_SEVERITY_HIGH, GL_DEBUG_SEVERITY_MEDIUM, GL_DEBUG_SEVERITY_LOW,
                          GL_DEBUG_SEVERITY_NOTIFICATION});
}

void control_messages(Context& c, GLenum source, GLenum type, GLenum severity, GLsizei count,
                      const GLuint* ids, GLboolean enabled) {
  require((source == GL_DONT_CARE || is_debug_source(source)) &&
              (type == GL_DONT_CARE || is_debug_type(type)) &&
              (severity == GL_DONT_CARE || is_debug_severity(severity)),
          GL_INVALID_ENUM);
  const auto chosen = names_in(count, ids);
  require(
      count == 0 || (source != GL_DONT_CARE && type != GL_DONT_CARE && severity == GL_DONT_CARE),
      GL_INVALID_OPERATION, "ids need a source and a type, and no severity");
  std::vector<DebugRule>& rules = c.debug.groups.back().rules;
  const auto add = [&](std::optional<GLuint> id) {
    const DebugRule rule{source, type, severity, id, enabled != 0};
    std::erase_if(rules, [&](const DebugRule& earlier) { return rule.covers(earlier); });
    rules.push_back(rule);
  };
  if (count == 0) add(std::nullopt);
  for (const GLuint id : chosen) add(id);
}

DebugMessage users_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                           std::string_view text) {
  one_of(source, {GL_DEBUG_SOURCE_APPLICATION, GL_DEBUG_SOURCE_THIRD_PARTY});
  require(is_debug_type(type) && is_debug_severity(severity), GL_INVALID_ENUM);
  require(text.size() < message_capacity, GL_INVALID_VALUE, "the message is too long");
  return {source, type, id, severity, std::string(text)};
}

void push_group(Context& c, GLenum source, GLuint id, GLsizei length, const GLchar* text) {
  const DebugMessage message = users_message(source, GL_DEBUG_TYPE_PUSH_GROUP, id,
                                             GL_DEBUG_SEVERITY_NOTIFICATION, text_at(text, length));
  std::vector<DebugGroup>& groups = c.debug.groups;
  require(groups.size() < group_stack_capacity, GL_STACK_OVERFLOW);
  groups.push_back({message, groups.back().rules});
  c.debug.send(message);
}

void pop_group(Context& c) {
  require(c.debug.groups.size() > 1, GL_STACK_UNDERFLOW);
  DebugMessage message = std::move(c.debug.groups.back().message);
  c.debug.groups.pop_back();
  message.type = GL_DEBUG_TYPE_POP_GROUP;
  c.debug.send(std::move(message));
}

GLuint take_messages(Context& c, GLuint count, GLsizei capacity, GLenum* sources, GLenum* types,
                     GLuint* ids, GLenum* severities, GLsizei* lengths, GLchar* text) {
  require(capacity >= 0 || text == nullptr, GL_INVALID_VALUE);
  GLuint taken = 0;
  for (; taken < count && !c.debug.log.empty(); ++taken, c.debug.log.pop_front()) {
    const DebugMessage& message = c.debug.log.front();
    const auto size = static_cast<GLsizei>(message.text.size() + 1);
    if (text != nullptr) {
      if (size > capacity) break;
      store_text(message.text, size, nullptr, text);
      text += size;
      capacity -= size;
    }
    if (sources != nullptr) sources[taken] = message.source;
    if (types != nullptr) types[taken] = message.type;
    if (ids != nullptr) ids[taken] = message.id;
    if (severities != nullptr) severities[taken] = message.severity;
    if (lengths != nullptr) lengths[taken] = size;
  }
  return taken;
}

template <class Object>
std::string& label_in(Names<Object>& names, GLuint name, bool is_of_its_kind = true) {
  require(is_of_its_kind && names.find(name), GL_INVALID_VALUE, "no such object has that name");
  return names.label(name);
}

std::string& label_of(Context& c, GLenum kind, GLuint name) {
  ShareGroup& shared = *c.shared;
  switch (existing(c.api, kind)) {
    case GL_SHADER:
    case GL_PROGRAM: {
      const bool is_program =
          std::dynamic_pointer_cast<ProgramObject>(shared.glsl_objects.find(name)) != nullptr;
      return label_in(shared.glsl_objects, name, is_program == (kind == GL_PROGRAM));
    }
    case GL_BUFFER: return label_in(shared.buffers, name);
    case GL_VERTEX_ARRAY: return label_in(c.array_objects, name);
    case GL_TRANSFORM_FEEDBACK: return label_in(c.transform_feedback.objects, name);
    case GL_DISPLAY_LIST: return label_in(shared.lists, name);
    case GL_TEXTURE: return label_in(shared.textures, name);
    case GL_SAMPLER: return label_in(shared.samplers, name);
    case GL_FRAMEBUFFER: return label_in(shared.framebuffers.framebuffers, name);
    case GL_RENDERBUFFER: return label_in(shared.framebuffers.renderbuffers, name);
    case GL_QUERY: return label_in(c.queries.objects, name);
    default: fail(GL_INVALID_ENUM);
  }
}

// A GLsync is a name.
std::string& label_of_sync(Context& c, const void* sync) {
  const auto name = reinterpret_cast<std::uintptr_t>(sync);
  require(std::in_range<GLuint>(name) && c.shared->syncs.is_used(name), GL_INVALID_VALUE,
          "there is no such sync object");
  return c.shared->syncs.label(name);
}

void set_label(std::string& label, GLsizei length, const GLchar* text) {
  require(text_at(text, length).size() < label_capacity, GL_INVALID_VALUE, "the label is too long");
  label = text_at(text, length);
}

// Without a buffer, the length is that of the whole label.
void get_label(const std::string& label, GLsizei capacity, GLsizei* length, GLchar* out) {
  store_text(label, capacity, length, out);
  if (out == nullptr || capacity == 0) Values(label.size()).store(length);
}

}  // namespace

bool DebugRule::covers(const DebugRule& other) const {
  const auto matches = [](GLenum mine, GLenum its) { return mine == GL_DONT_CARE || mine == its; };
  return matches(source, other.source) && matches(type, other.type) &&
         matches(severity, other.severity) && (!id || id == other.id);
}

void DebugState::send(DebugMessage message) {
  if (!is_enabled) return;
  DebugRule own{message.source, message.type, message.severity, message.id,
                message.severity != GL_DEBUG_SEVERITY_LOW};
  for (const DebugRule& rule : groups.back().rules) {
    if (rule.covers(own)) own.lets_through = rule.lets_through;
  }
  if (!own.lets_through) return;
  message.text.resize(std::min(message.text.size(), message_capacity - 1));
  if (callback != nullptr) {
    callback(message.source, message.type, message.id, message.severity,
             static_cast<GLsizei>(message.text.size()), message.text.c_str(), user_data);
  } else if (log.size() < log_capacity) {
    log.push_back(std::move(message));
  }
}

StateTables debug_tables() {
  static constexpr std::array variables{
      GL_VARIABLE(GL_DEBUG_LOGGED_MESSAGES, c.debug.log.size()),
      GL_VARIABLE(GL_DEBUG_NEXT_LOGGED_MESSAGE_LENGTH,
                  c.debug.log.empty() ? 0 : c.debug.log.front().text.size() + 1),
      GL_VARIABLE(GL_DEBUG_GROUP_STACK_DEPTH, c.debug.groups.size()),
      GL_VARIABLE(GL_MAX_DEBUG_MESSAGE_LENGTH, message_capacity),
      GL_VARIABLE(GL_MAX_DEBUG_LOGGED_MESSAGES, log_capacity),
      GL_VARIABLE(GL_MAX_DEBUG_GROUP_STACK_DEPTH, group_stack_capacity),
      GL_VARIABLE(GL_MAX_LABEL_LENGTH, label_capacity),
  };
  static constexpr std::array capabilities{
      GL_CAPABILITY(GL_DEBUG_OUTPUT, c.debug.is_enabled),
      GL_CAPABILITY(GL_DEBUG_OUTPUT_SYNCHRONOUS, c.debug.is_synchronous),
  };
  static constexpr std::array extensions{Extensions{apis::all, "GL_KHR_debug"},
                                         Extensions{apis::desktop, "GL_ARB_debug_output"}};
  return {.variables = variables, .capabilities = capabilities, .extensions = extensions};
}

GL_UNLISTED(glDebugMessageControl, control_messages)
GL_UNLISTED(glDebugMessageInsert, [](Context& c, GLenum source, GLenum type, GLuint id,
                                     GLenum severity, GLsizei length, const GLchar* text) {
  c.debug.send(users_message(source, type, id, severity, text_at(text, length)));
})
GL_UNLISTED(glDebugMessageCallback, [](Context& c, GLDEBUGPROC callback, const void* user_data) {
  c.debug.callback = callback;
  c.debug.user_data = user_data;
})
GL_UNLISTED(glGetDebugMessageLog, take_messages)
GL_UNLISTED(glPushDebugGroup, push_group)
GL_UNLISTED(glPopDebugGroup, pop_group)
GL_UNLISTED(glObjectLabel, [](Context& c, GLenum kind, GLuint name, auto... text) {
  set_label(label_of(c, kind, name), text...);
})
GL_UNLISTED(glGetObjectLabel, [](Context& c, GLenum kind, GLuint name, auto... out) {
  get_label(label_of(c, kind, name), out...);
})
GL_UNLISTED(glObjectPtrLabel, [](Context& c, const void* sync, auto... text) {
  set_label(label_of_sync(c, sync), text...);
})
GL_UNLISTED(glGetObjectPtrLabel, [](Context& c, const void* sync, auto... out) {
  get_label(label_of_sync(c, sync), out...);
})

}  // namespace rc::gl
