// A user's own shaders in a draw, with the data that they read.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "frame/texture.h"
#include "shader/linked.h"

namespace rc {

// What a uniform block reads.
struct BlockView {
  std::span<const shader::Word> words;
  std::shared_ptr<const void> owner;

  bool operator==(const BlockView& other) const {
    return words.data() == other.words.data() && words.size() == other.words.size();
  }
};

// The same shaders, for a backend that compiles them itself.
struct ShaderTexts {
  std::string vertex;
  std::string fragment;
};

struct LoopLimit {
  // The passes through all its loops that one vertex or fragment may make.
  int passes = limits::loop_passes;

  // With this, loops end at the limit, and any thread calls it with the place of one that did.
  // Without it, rendering throws an InputError.
  std::function<void(const shader::SourceLine&)> report;
};

// Each stage that the program has replaces that part of a FixedFunction shading.
//
// After a vertex shader, fixed function takes its outputs for attributes: a unit's `uv_set` chooses
// among its texture coordinates, and there must be no lighting, texgen or texture matrix. A
// fragment shader's gl_TexCoord[i] comes from the unit whose `uv_set` is i, which needs no texture,
// or else straight from the vertex. It also takes the place of fog.
//
// A draw's own matrices then serve only the G-buffer, whose normals are those of the attribute.
struct UserShaders {
  std::shared_ptr<const shader::Linked> program;
  std::shared_ptr<const std::vector<shader::Word>> words;
  std::vector<TextureHandle> textures;  // one for each sampler, of its shape; null is (0, 0, 0, 1)
  std::vector<BlockView> blocks;
  std::shared_ptr<const ShaderTexts> texts;
  std::shared_ptr<const LoopLimit> loop_limit;  // null stands for the default

  // These apply to a vertex shader.
  bool sizes_points = true;  // by gl_PointSize, if it writes that
  bool is_two_sided = false;
  bool flips_y = false;             // of gl_Position, for ARB_clip_control
  bool clamps_colors = true;        // gl_FrontColor and the like
  std::uint8_t clip_distances = 0;  // a bit for each that clips; `clip_planes` take gl_ClipVertex

  bool has(shader::Stage stage) const { return program && program->code(stage); }
  bool operator==(const UserShaders&) const = default;
};

}  // namespace rc
