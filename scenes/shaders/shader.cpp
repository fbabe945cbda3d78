#include "scenes/shaders/shader.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "glsl/fixed_state.h"
#include "scenes/box.h"

namespace rc {
namespace {

using shader::Word;

Word word_of(double number, shader::Scalar scalar) {
  if (scalar == shader::Scalar::float_) return shader::to_word(static_cast<float>(number));
  if (scalar == shader::Scalar::bool_) return number >= 0.5 ? 1 : 0;
  return static_cast<Word>(std::llround(number));
}

void store_supply(const ShaderProgram& program, const UniformRange& range, const dmat4& value,
                  std::span<Word> words) {
  const shader::DataType& type = range.uniform->type;
  std::array<double, 16> numbers{};
  for (int i = 0; i < range.count * type.words(); ++i)
    numbers[i] = value[i / type.rows][i % type.rows];
  store(program, range, numbers, words);
}

// As OpenGL holds it once a backend has set the draw's state.
glsl::FixedState fixed_state_of(const DrawState& state, const ShaderContext& context) {
  glsl::FixedState fixed{.modelview = context.pose.mesh_to_eye,
                         .projection = context.view.projection};
  std::ranges::copy(state.clip_planes, fixed.clip_planes.begin());
  fixed.point.size = state.points.size;
  if (const auto& fog = state.fog) fixed.fog = {fog->color, fog->density, fog->start, fog->end};
  const Lighting* lighting = lighting_of(state.shading);
  if (lighting == nullptr) return fixed;

  const auto opaque = [](const vec3& color) { return vec4(color, 1); };
  const Material& material = lighting->material;
  fixed.materials.fill({opaque(material.emission), opaque(material.ambient), material.diffuse,
                        opaque(material.specular), material.shininess});
  fixed.ambient = opaque(lighting->lights->ambient);
  auto* next = fixed.lights.data();
  for (const Light& light : lighting->lights->sources) {
    *next = {opaque(light.ambient), opaque(light.diffuse), opaque(light.specular), light.position};
    next->attenuation = light.attenuation;
    if (light.spot) {
      next->spot_direction = light.spot->direction;
      next->spot_exponent = light.spot->exponent;
      next->spot_cutoff = light.spot->cutoff;
    }
    ++next;
  }
  return fixed;
}

std::shared_ptr<const Lights> without_shadows(const std::shared_ptr<const Lights>& lights) {
  if (!lights->have_shadows()) return lights;
  auto plain = std::make_shared<Lights>(*lights);
  for (Light& light : plain->sources) light.shadow.reset();
  return plain;
}

// Distance does not change a point's size after a vertex shader, so a cloud takes that of its
// centre.
void settle_point_size(const Primitives& primitives, const Pose& pose, PointRasterization& points) {
  if (points.attenuation == vec3(1, 0, 0)) return;
  const double d =
      glm::length(dvec3(pose.mesh_to_eye * dvec4(box_of(*primitives.bounds).centre(), 1)));
  const double size = points.size / std::sqrt(glm::dot(dvec3(points.attenuation), {1, d, d * d}));
  points = {.size = static_cast<float>(std::clamp<double>(size, points.min_size, points.max_size))};
}

// An input with a layout qualifier has a generic number, and its name says what it takes.
void route_attributes(const shader::Linked& linked, const vec4& color,
                      PrimitivesHandle& primitives) {
  std::shared_ptr<Primitives> routed;
  for (const shader::VertexInput& input : linked.attributes) {
    if (input.number < attribute::generic) continue;
    if (!routed) routed = variant_of(primitives);
    const int source = *mesh_attribute_of(input);
    Attribute values = routed->attributes[source];
    if (!values) {
      const vec4 missing =
          source == attribute::color ? color : vec4(0, 0, source == attribute::normal ? 1 : 0, 1);
      values = routed->own(std::vector{missing});
      values.stride = 0;
    }
    const std::size_t place = input.number - attribute::generic;
    routed->generics.resize(std::max(routed->generics.size(), place + 1));
    routed->generics[place].values = values;
  }
  if (routed) primitives = routed;
}

}  // namespace

bool Shader::reads_material(std::string_view key) const {
  constexpr std::array lit{"ambient", "diffuse", "specular", "emission", "shininess"};
  const auto is_this_number = [&](const auto& supply) { return supply.second->name == key; };
  const auto is_this_map = [&](const auto& map) {
    return name_of(map.second) == key ||
           (map.second == MaterialMap::normal_map && (key == "height_map" || key == "bump_scale"));
  };
  return (program->reads_lighting && std::ranges::count(lit, key) > 0) ||
         std::ranges::any_of(supplies, is_this_number) || std::ranges::any_of(maps, is_this_map);
}

void store(const ShaderProgram& program, const UniformRange& range, std::span<const double> numbers,
           std::span<Word> words) {
  const shader::Uniform& uniform = *range.uniform;
  const shader::DataType& type = uniform.type;
  std::size_t start = uniform.first;
  int element_step = type.words();
  int column_step = type.rows;
  int row_step = 1;
  if (uniform.block >= 0) {
    start = program.block_starts[uniform.block] + uniform.first / 4;
    element_step = uniform.array_stride / 4;
    column_step = uniform.matrix_stride / 4;
    if (uniform.is_row_major && type.columns > 1) std::swap(row_step, column_step);
  }
  auto number = numbers.begin();
  for (int element = range.first; element < range.first + range.count; ++element) {
    for (int i = 0; i < type.words(); ++i) {
      const int place =
          element * element_step + i / type.rows * column_step + i % type.rows * row_step;
      words[start + place] = word_of(*number++, type.scalar);
    }
  }
}

void apply_shader(const Shader& shader, ShaderContext context, const PassMaps& maps,
                  PrimitivesHandle& primitives, DrawState& state) {
  const ShaderProgram& program = *shader.program;
  UserShaders& shaders = state.shaders;
  shaders.program = program.linked;
  shaders.texts = program.texts;
  shaders.textures = shader.textures;
  for (const auto& [sampler, key] : shader.maps) shaders.textures[sampler] = maps.at(key).texture;
  for (const shader::Pin& pin : program.vertex().outputs) {
    const int distance = 4 * (pin.port - shader::port::clip_distances) + pin.component;
    if (distance >= 0 && distance < limits::clip_distances) shaders.clip_distances |= 1 << distance;
  }
  shaders.is_two_sided = program.vertex().writes(shader::port::back_color);
  settle_point_size(*primitives, context.pose, state.points);
  state.points.sprite = program.fragment().reads(shader::port::point_coordinates);

  // The OpenGL backends take the built-in uniforms from this.
  auto& fixed = std::get<FixedFunction>(state.shading);
  if (program.reads_lighting) {
    fixed.lighting = {without_shadows(context.view.lights), context.material.for_fixed_function()};
  }

  context.shaders = &shaders;
  auto words = std::make_shared<std::vector<Word>>(shader.words.at(context.view.time));
  for (const auto& [range, supply] : shader.supplies)
    store_supply(program, range, supply->value(context), *words);
  if (program.reads_fixed_state)
    glsl::write_fixed_state(*program.linked, fixed_state_of(state, context), *words);
  shaders.words = words;
  const std::vector<std::uint32_t>& starts = program.block_starts;
  for (std::size_t i = 1; i < starts.size(); ++i) {
    shaders.blocks.push_back(
        {std::span(*words).subspan(starts[i - 1], starts[i] - starts[i - 1]), words});
  }
  route_attributes(*program.linked, fixed.color, primitives);
}

}  // namespace rc
