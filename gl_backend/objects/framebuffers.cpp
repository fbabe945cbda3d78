#include "gl_backend/objects/framebuffers.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "base/errors.h"

namespace rc::gl {
namespace {

void blit(const Api& gl, ivec2 size, BufferFormat format) {
  const Aspect aspect = layout_of(format).aspect;
  const GLbitfield mask = aspect == Aspect::color   ? GL_COLOR_BUFFER_BIT
                          : aspect == Aspect::depth ? GL_DEPTH_BUFFER_BIT
                                                    : GL_STENCIL_BUFFER_BIT;
  gl.BlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, mask, GL_NEAREST);
}

// To Mesa a framebuffer object is upside down, unless told otherwise. It would round differently
// from the window, take derivatives along other rows, and mirror the pattern of samples.
GLuint make_framebuffer(const Api& gl) {
  GLuint name = 0;
  gl.GenFramebuffers(1, &name);
  if (!gl.has(Feature::flipped_framebuffers)) return name;
  gl.BindFramebuffer(GL_READ_FRAMEBUFFER, name);
  gl.FramebufferParameteri(GL_READ_FRAMEBUFFER, GL_FRAMEBUFFER_FLIP_Y_MESA, GL_TRUE);
  return name;
}

}  // namespace

GLenum internal_format_of(BufferFormat format) {
  if (format == BufferFormat::rgba8) return GL_RGBA8;
  return format == BufferFormat::depth32f ? GL_DEPTH32F_STENCIL8 : GL_DEPTH24_STENCIL8;
}

void Framebuffers::draw_gbuffer_from(const Api& api, int output) {
  std::vector<GLenum> buffers(output, GL_NONE);
  buffers[0] = GL_COLOR_ATTACHMENT0;
  buffers.insert(buffers.end(), {normal_and_depth, id});
  api.DrawBuffers(static_cast<GLsizei>(buffers.size()), buffers.data());
}

void Framebuffers::drop_dead() {
  storage_.drop_dead([&](const Storage& dead) { gl.DeleteRenderbuffers(1, &dead.name); });
  std::erase_if(scratch_, [&](const auto& entry) {
    if (!entry.second.is_used) gl.DeleteRenderbuffers(1, &entry.second.name);
    return !entry.second.is_used;
  });
  for (auto& [key, kept] : scratch_) kept.is_used = false;
}

void Framebuffers::begin(const RenderPass& pass, Target target) {
  target_ = target;
  if (target == Target::window) {
    bind_window();
    return;
  }
  attach_offscreen(pass);
  if (pass.colors[0].is_loaded()) load(pass.colors[0].buffer);
  if (pass.depth.is_loaded()) load(pass.depth.buffer);
  if (pass.stencil.is_loaded()) load(pass.stencil.buffer);
}

void Framebuffers::store(const RenderPass& pass) {
  if (pass.colors[0].is_stored()) store(pass.colors[0].buffer);
  if (pass.depth.is_stored()) store(pass.depth.buffer);
  if (pass.stencil.is_stored()) store(pass.stencil.buffer);
}

void Framebuffers::show_in_window(ivec2 size) {
  read_from_target(GL_COLOR_ATTACHMENT0);
  gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  blit(gl, size, BufferFormat::rgba8);
}

void Framebuffers::read_from(const TexelsHandle& buffer) {
  const TexelsHandle& resolved = stored(buffer).resolved;
  attach_alone(GL_READ_FRAMEBUFFER, resolved ? resolved : buffer);
}

void Framebuffers::read_from_target(GLenum attachment) {
  gl.BindFramebuffer(GL_READ_FRAMEBUFFER, offscreen_);
  gl.ReadBuffer(attachment);
}

void Framebuffers::bind_window() {
  if (offscreen_ != 0) gl.BindFramebuffer(GL_FRAMEBUFFER, 0);
}

GLuint Framebuffers::allocate(GLenum format, ivec2 size, int samples) {
  gl.require(Feature::framebuffers);
  if (format == GL_DEPTH32F_STENCIL8 || format == GL_RGBA32F) gl.require(Feature::float_buffers);
  const int longest = gl.integer(GL_MAX_RENDERBUFFER_SIZE);
  if (std::max(size.x, size.y) > longest) {
    throw BackendError(fmt::format(
        "a render target is {}x{}, and this OpenGL driver draws up to {} a side; shrink it", size.x,
        size.y, longest));
  }
  if (samples > 1 && gl.integer(GL_MAX_SAMPLES) < samples) {
    throw BackendError("this OpenGL driver has no 4x multisampling; use --backend raster");
  }
  if (offscreen_ == 0) {
    offscreen_ = make_framebuffer(gl);
    transfer_ = make_framebuffer(gl);
  }
  GLuint name = 0;
  gl.GenRenderbuffers(1, &name);
  gl.BindRenderbuffer(GL_RENDERBUFFER, name);
  gl.RenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, format, size.x,
                                    size.y);
  gl.check("making a render target");
  return name;
}

GLuint Framebuffers::scratch(GLenum attachment, GLenum format, const RenderPass& pass) {
  Scratch& found = scratch_[{attachment, format, pass.size.x, pass.size.y, pass.samples}];
  if (found.name == 0) found.name = allocate(format, pass.size, pass.samples);
  found.is_used = true;
  return found.name;
}

Framebuffers::Storage& Framebuffers::storage(const TexelsHandle& buffer) {
  gl.require(Feature::framebuffers);
  Storage& found = storage_[buffer];
  if (found.name == 0)
    found.name = allocate(internal_format_of(buffer->format), buffer->size, buffer->samples);
  return found;
}

Framebuffers::Storage& Framebuffers::stored(const TexelsHandle& buffer) {
  Storage& found = storage(buffer);
  if (found.version == 0) throw BackendError("a pass reads a buffer that no pass has stored");
  return found;
}

// There are colours even in a pass that keeps none. Mesa would go on using a fixed-function program
// that writes no colour after the framebuffer has changed, and would test alpha in floats.
void Framebuffers::attach_offscreen(const RenderPass& pass) {
  const auto name_for = [&](const TexelsHandle& buffer, GLenum attachment, GLenum format) {
    if (buffer && is_attached(*buffer)) return storage(buffer).name;
    return scratch(attachment, buffer ? internal_format_of(buffer->format) : format, pass);
  };
  const bool has_gbuffer = target_ != Target::offscreen;
  const std::array<std::pair<GLenum, GLuint>, 4> attachments{{
      {GL_COLOR_ATTACHMENT0, name_for(pass.colors[0].buffer, GL_COLOR_ATTACHMENT0, GL_RGBA8)},
      {GL_DEPTH_STENCIL_ATTACHMENT,
       name_for(pass.depth.buffer, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8)},
      {normal_and_depth, has_gbuffer ? scratch(normal_and_depth, GL_RGBA32F, pass) : 0},
      {id, has_gbuffer ? scratch(id, GL_RGBA8, pass) : 0},
  }};
  gl.BindFramebuffer(GL_FRAMEBUFFER, offscreen_);
  for (const auto& [attachment, name] : attachments) {
    if (name == 0 && attachment > GL_COLOR_ATTACHMENT0 && !gl.has(Feature::float_buffers)) continue;
    gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name);
  }
  gl.DrawBuffer(GL_COLOR_ATTACHMENT0);
  if (gl.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw BackendError(
        "this OpenGL driver cannot draw into a pass's buffers; use --backend raster");
  }
}

void Framebuffers::attach_alone(GLenum binding, const TexelsHandle& buffer) {
  const GLuint name = storage(buffer).name;
  const bool is_color = buffer->format == BufferFormat::rgba8;
  gl.BindFramebuffer(binding, transfer_);
  gl.FramebufferRenderbuffer(binding, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, is_color ? name : 0);
  gl.FramebufferRenderbuffer(binding, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER,
                             is_color ? 0 : name);
  (binding == GL_READ_FRAMEBUFFER ? gl.ReadBuffer : gl.DrawBuffer)(is_color ? GL_COLOR_ATTACHMENT0
                                                                            : GL_NONE);
}

// Whether the pass draws straight into the buffer. Stencil is drawn in the bits beside the depth.
bool Framebuffers::is_attached(const Texels& buffer) const {
  return target_ != Target::gbuffer_only && buffer.format != BufferFormat::stencil8;
}

void Framebuffers::load(const TexelsHandle& buffer) {
  stored(buffer);
  if (is_attached(*buffer)) return;
  attach_alone(GL_READ_FRAMEBUFFER, buffer);
  blit(gl, buffer->size, buffer->format);
}

void Framebuffers::store(const TexelsHandle& buffer) {
  Storage& kept = storage(buffer);
  ++kept.version;
  if (buffer->samples > 1 && buffer->format == BufferFormat::rgba8 && !kept.resolved)
    kept.resolved = std::make_shared<Texels>(buffer->format, buffer->size);
  if (is_attached(*buffer) && !kept.resolved) return;
  read_from_target(GL_COLOR_ATTACHMENT0);
  attach_alone(GL_DRAW_FRAMEBUFFER, kept.resolved ? kept.resolved : buffer);
  blit(gl, buffer->size, buffer->format);
}

}  // namespace rc::gl
