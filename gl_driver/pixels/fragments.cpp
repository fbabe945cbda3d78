#include "gl_driver/pixels/fragments.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>
#include <vector>

#include "gl_driver/api/values.h"
#include "gl_driver/context.h"
#include "gl_driver/programs/user_shaders.h"
#include "shader/code/builder.h"

namespace rc::gl {
namespace {

// Fragments are textured, fogged, tested and blended as any others, and each fills its pixel.
DrawState state_of_fragments(Context& c) {
  const DrawState& current = *current_draw_state(c);
  FixedFunction shading{.units = std::get<FixedFunction>(current.shading).units};
  for (TextureUnit& unit : shading.units) {
    unit.texgen = {};
    unit.matrix = mat4(1);
    unit.point_sprite = false;
  }
  return {.shading = std::move(shading),
          .ops = current.ops,
          .fog = current.fog,
          .multisample = false,
          .shaders = with_stage_alone(current.shaders, shader::Stage::fragment)};
}

std::shared_ptr<Primitives> with_raster_attributes(const Context& c, Topology topology) {
  const auto raster = std::make_shared<const RasterPosition>(c.raster);
  const auto constant = [](const vec4& value) { return Attribute(&value.x, 0, 4); };
  auto primitives = std::make_shared<Primitives>();
  primitives->topology = topology;
  primitives->owners = {raster};
  primitives->attributes[attribute::color] = constant(raster->color);
  if (c.fog.color_sum || c.programs.has(shader::Stage::fragment))
    primitives->attributes[attribute::secondary_color] = {&raster->secondary_color.x, 0, 3};
  primitives->attributes[attribute::fog_coordinate] = {&raster->distance, 0, 1};
  for (int unit = 0; unit < limits::texture_units; ++unit) {
    primitives->attributes[attribute::texcoord + unit] = constant(raster->texcoords[unit]);
  }
  return primitives;
}

// Takes positions in window coordinates. Depths reach the buffer as they are.
void submit_in_window(Context& c, std::shared_ptr<Primitives> primitives,
                      std::vector<vec3> positions, const Shared<DrawState>& state) {
  if (positions.empty()) return;
  const vec2 scale = 2.0F / vec2(current_target(c).size);
  for (vec3& position : positions) position = {vec2(position) * scale - 1.0F, position.z};
  primitives->vertex_count = positions.size();
  primitives->attributes[attribute::position] = primitives->own(std::move(positions));
  submit(c, Draw{.primitives = std::move(primitives),
                 .state = state,
                 .depth_range = {.clips_at_zero = true}});
}

struct PixelPoints {
  std::vector<vec3> positions;
  std::vector<vec4> colors;
};

// Calls add(points, index, centre) for each pixel, and draws the points many at a time.
template <class Add>
void draw_as_points(Context& c, const Rect& area, const Add& add) {
  constexpr std::size_t most_points = 1 << 16;
  Shared<DrawState>& state = c.pixels.rectangle_state;
  if (DrawState wanted = state_of_fragments(c); wanted != *state) state = std::move(wanted);

  PixelPoints points;
  std::size_t index = 0;
  for (int y = 0; y < area.size.y; ++y) {
    for (int x = 0; x < area.size.x; ++x) {
      add(points, index++, vec2(area.origin + ivec2(x, y)) + 0.5F);
    }
    if (points.positions.size() < most_points && y + 1 < area.size.y) continue;
    auto [positions, colors] = std::exchange(points, {});
    const std::size_t bytes = positions.size() * sizeof(vec3) + colors.size() * sizeof(vec4);
    auto primitives = with_raster_attributes(c, Topology::points);
    if (!colors.empty())
      primitives->attributes[attribute::color] = primitives->own(std::move(colors));
    submit_in_window(c, std::move(primitives), std::move(positions), state);
    hold_bytes(c, bytes);
  }
}

// gl_FragColor = texture2DRect(pixels, gl_TexCoord[0].st), for colours that fixed function would
// round and clamp.
std::shared_ptr<const shader::Linked> make_copying_program() {
  using namespace shader;
  Builder b;
  std::array<Id, lookup_operand::count> operands{};
  operands.fill(Id::none);
  operands[0] = b.input({port::texcoord, 0});
  operands[1] = b.input({port::texcoord, 1});
  constexpr std::array<Pin, 4> color{{{port::draw_buffer, 0},
                                      {port::draw_buffer, 1},
                                      {port::draw_buffer, 2},
                                      {port::draw_buffer, 3}}};
  b.emit(color, b.look_up({.shape = SamplerShape::rectangle}, operands));
  auto program = std::make_shared<Linked>();
  program->stages[static_cast<int>(Stage::fragment)] = b.finish();
  program->broadcasts_color = true;
  return program;
}

TextureHandle texture_of_pixels(Texels::Slice pixels, BufferFormat format) {
  return std::make_shared<const Texture>(Texture{
      .texels =
          std::make_shared<const Texels>(std::vector<Texels::Level>{{std::move(pixels)}}, format),
      .sampler = {MinFilter::nearest,
                  MagFilter::nearest,
                  {Wrap::clamp_to_edge, Wrap::clamp_to_edge}},
      .target = TextureTarget::rectangle});
}

// A texture cannot stand in for the primary colour where the program's own state uses that.
bool takes_colors_as_they_are(const DrawState& state) {
  return std::get<FixedFunction>(state.shading).units.empty() && !state.shaders.program;
}

// Its texture coordinates count pixels.
void draw_as_quad(Context& c, const Rect& area, DrawState state) {
  std::vector<vec2> corners = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
  std::vector<vec3> positions;
  for (vec2& corner : corners) {
    corner *= vec2(area.size);
    positions.emplace_back(vec2(area.origin) + corner, saturate(c.raster.window.z));
  }
  auto primitives = with_raster_attributes(c, Topology::triangles);
  primitives->attributes[attribute::texcoord] = primitives->own(std::move(corners));
  submit_in_window(c, std::move(primitives), std::move(positions), std::move(state));
}

template <class ColorAt>
void draw_colors_as_points(Context& c, const Rect& area, const ColorAt& color_at) {
  draw_as_points(c, area, [&](PixelPoints& points, std::size_t index, vec2 center) {
    points.positions.emplace_back(center, saturate(c.raster.window.z));
    points.colors.push_back(color_at(index));
  });
}

}  // namespace

bool draws_wide_colors(Context& c) {
  return c.programs.has(shader::Stage::fragment) ||
         std::ranges::any_of(current_target(c).colors, [](const ColorTarget& color) {
           return color.format != BufferFormat::rgba8;
         });
}

void draw_colors(Context& c, const Rect& area, LargeVector<Rgba8> colors) {
  if (area.empty()) return;
  DrawState state = state_of_fragments(c);
  if (!takes_colors_as_they_are(state)) {
    return draw_colors_as_points(c, area, [&](std::size_t i) { return vec4(colors[i]) / 255.0F; });
  }
  const std::size_t bytes = colors.size() * sizeof(Rgba8);
  auto image = std::make_shared<Image>();
  image->width = area.size.x;
  image->height = area.size.y;
  image->pixels = std::move(colors);
  std::get<FixedFunction>(state.shading).units = {
      {.texture = texture_of_pixels(std::move(image), BufferFormat::rgba8),
       .env = TextureEnv::replace}};
  draw_as_quad(c, area, std::move(state));
  hold_bytes(c, bytes);
}

void draw_colors(Context& c, const Rect& area, const LargeVector<dvec4>& colors) {
  if (area.empty()) return;
  DrawState state = state_of_fragments(c);
  if (!takes_colors_as_they_are(state) || state.fog || c.fog.color_sum) {
    return draw_colors_as_points(c, area, [&](std::size_t i) { return colors[i]; });
  }
  auto image = std::make_shared<PackedImage>(PackedImage{BufferFormat::rgba32f, area.size});
  image->words.resize(4 * colors.size());
  for (std::size_t i = 0; i < colors.size(); ++i) {
    std::ranges::copy(std::bit_cast<PackedSample>(vec4(colors[i])), &image->words[4 * i]);
  }
  static const auto& program =
      *new auto(make_copying_program());  // hosts call GL from their exit handlers
  state.shaders = {.program = program,
                   .textures = {texture_of_pixels(std::move(image), BufferFormat::rgba32f)}};
  draw_as_quad(c, area, std::move(state));
  hold_bytes(c, colors.size() * sizeof(vec4));
}

void draw_depths(Context& c, const Rect& area, const LargeVector<double>& depths) {
  draw_as_points(c, area, [&](PixelPoints& points, std::size_t index, vec2 center) {
    points.positions.emplace_back(center, depths[index]);
  });
}

void draw_bits(Context& c, const Rect& area, const LargeVector<std::uint8_t>& bits) {
  draw_as_points(c, area, [&](PixelPoints& points, std::size_t index, vec2 center) {
    if (bits[index] != 0) points.positions.emplace_back(center, saturate(c.raster.window.z));
  });
}

}  // namespace rc::gl
