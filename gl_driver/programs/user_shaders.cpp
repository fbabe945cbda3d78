#include "gl_driver/programs/user_shaders.h"

#include <algorithm>
#include <cstring>
#include <string>

#include "gl_driver/api/messages.h"
#include "gl_driver/context.h"
#include "gl_driver/framebuffers/clamping.h"
#include "gl_driver/state/lighting.h"
#include "glsl/fixed_state.h"

namespace rc::gl {
namespace {

using Words = std::vector<shader::Word>;

constexpr int most_loop_passes = 65'536;  // about where llvmpipe stops

void name_endless_loop(const shader::SourceLine& where) {
  const std::string place =
      where.file + ':' + std::to_string(where.line) + ':' + std::to_string(where.column);
  say_once((place + ": a loop was stopped after " + std::to_string(most_loop_passes) + " passes")
               .c_str());
}

const std::shared_ptr<const LoopLimit>& driver_loop_limit() {
  static const auto& limit =  // hosts call GL from their exit handlers
      *new auto(std::make_shared<const LoopLimit>(LoopLimit{most_loop_passes, name_endless_loop}));
  return limit;
}

glsl::FixedState fixed_state_of(const Context& c) {
  const PointRasterization& points = c.point.points;
  const Fog& fog = c.fog.fog;
  glsl::FixedState state{.modelview = c.matrices.modelview.top(),
                         .projection = c.matrices.projection.top(),
                         .depth_range = vec2(c.viewport.near, c.viewport.far),
                         .point = {points.size, points.min_size, points.max_size,
                                   c.point.fade_threshold, points.attenuation},
                         .ambient = c.lighting.ambient,
                         .fog = {as_queried(c, fog.color), fog.density, fog.start, fog.end}};
  std::ranges::copy(c.transform.clip_planes, state.clip_planes.begin());
  std::ranges::transform(c.lighting.materials, state.materials.begin(), [](const MaterialState& m) {
    return glsl::FixedState::Material{m.emission, m.ambient, m.diffuse, m.specular, m.shininess};
  });
  std::ranges::copy(c.lighting.lights, state.lights.begin());
  for (int i = 0; i < limits::texture_units; ++i) {
    const auto& unit = c.textures.units[i];
    state.units[i].matrix = c.matrices.texture[i].top();
    state.units[i].color = unit.environment.color;
    for (int axis = 0; axis < 4; ++axis) {
      state.units[i].eye_planes[axis] = unit.texgen[axis].eye_plane;
      state.units[i].object_planes[axis] = unit.texgen[axis].object_plane;
    }
  }
  return state;
}

// Built-in state goes into a copy, since contexts may share the program.
std::shared_ptr<const Words> words_of(Context& c, const Executable& executable) {
  if (!executable.reads_fixed_state) return executable.words;
  apply_color_material(c);
  auto words = std::make_shared<Words>(*executable.words);
  glsl::write_fixed_state(*executable.linked, fixed_state_of(c), *words);
  const auto& before = c.derived.draw.state->shaders.words;
  if (before && *before == *words) return before;
  return words;
}

struct BlockCopy {
  Words words;
  std::size_t bytes() const { return words.size() * sizeof(shader::Word); }
};

// A copy, so that a later write to the buffer need not copy all of it. What is missing reads as 0.
BlockView view_of_block(Context& c, const BufferRange& range, std::size_t block_bytes) {
  const std::size_t words = std::min(range.usable_size(), block_bytes) / sizeof(shader::Word);
  if (words == 0) return {};
  const std::byte* first = range.buffer->read(range.offset, words * sizeof(shader::Word));
  const auto copy = range.buffer->converted<BlockCopy>(
      {static_cast<std::size_t>(Conversion::uniform_block), range.offset, words}, [&] {
        BlockCopy made{Words(words)};
        std::memcpy(made.words.data(), first, made.bytes());
        c.queue.held_bytes += made.bytes();
        return made;
      });
  return {copy->words, copy};
}

std::uint8_t enabled_clip_distances(const Context& c) {
  unsigned mask = 0;
  for (int i = 0; i < limits::clip_distances; ++i) mask |= c.transform.clips[i] ? 1U << i : 0;
  return static_cast<std::uint8_t>(mask);
}

}  // namespace

std::vector<TextureHandle> sampled_textures(Context& c) {
  if (!c.programs.executable) return {};
  const Executable& executable = *c.programs.executable;
  require(!executable.has_clashing_samplers(), GL_INVALID_OPERATION,
          "samplers of different types use one texture unit");
  std::vector<TextureHandle> textures(executable.image_units.size());
  for (const int i : executable.used_samplers) {
    const shader::DataType& sampler = executable.linked->samplers[i];
    textures[i] = sampled_texture(c, executable.image_units[i], *sampler.sampler,
                                  executable.has_scalar_shadows && sampler.compares);
  }
  return textures;
}

UserShaders user_shaders(Context& c) {
  const Executable* executable = c.programs.executable.get();
  if (executable == nullptr) return {.clamps_colors = clamps_vertex_color(c, c.derived.target)};
  UserShaders shaders{.program = executable->linked,
                      .words = words_of(c, *executable),
                      .textures = c.derived.textures,
                      .loop_limit = driver_loop_limit(),
                      .sizes_points = c.point.is_sized_by_program || c.api.is_es(),
                      .is_two_sided = c.lighting.program_two_side,
                      .flips_y = c.transform.clip_origin == GL_UPPER_LEFT,
                      .clamps_colors = clamps_vertex_color(c, c.derived.target)};
  for (std::size_t i = 0; i < executable->block_bindings.size(); ++i) {
    shaders.blocks.push_back(view_of_block(c,
                                           c.buffers.uniform_ranges[executable->block_bindings[i]],
                                           executable->linked->blocks[i].bytes));
  }
  if (executable->writes_clip_distances) shaders.clip_distances = enabled_clip_distances(c);
  return shaders;
}

bool reads_unwatched_state(const Context& c) {
  const Executable* executable = c.programs.executable.get();
  return executable != nullptr && (executable->reads_buffers ||
                                   (executable->reads_fixed_state && c.lighting.color_material));
}

UserShaders with_stage_alone(UserShaders shaders, shader::Stage stage) {
  if (!shaders.has(stage)) return {};
  shaders.program = stage_alone(*shaders.program, stage);
  return shaders;
}

}  // namespace rc::gl
