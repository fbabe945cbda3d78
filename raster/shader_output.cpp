// Geometry shaders and transform feedback lie outside the pipeline: what they give is drawn later,
// as primitives like any others.
#include <algorithm>
#include <map>
#include <new>
#include <utility>

#include "raster/pipeline.h"
#include "raster/renderer.h"
#include "shader/code/builder.h"

namespace rc::raster {
namespace {

using shader::Pin;
using shader::Word;
namespace port = shader::port;

constexpr std::size_t most_output_words = std::size_t{1} << 29;

void require_room(std::size_t words) {
  if (words > most_output_words) throw std::bad_alloc();
}

// Where each of a shader's outputs is after a run.
std::vector<const Plane*> output_planes(const Bytecode& bytecode, ShaderMemory& memory) {
  std::vector<const Plane*> planes;
  for (const Pin& pin : bytecode.code.outputs)
    planes.push_back(&memory[*bytecode.output(pin.port)][pin.component]);
  return planes;
}

void append_lane(std::span<const Plane* const> planes, int lane, std::vector<Word>& words) {
  for (const Plane* plane : planes) words.push_back(shader::to_word(plane->values[lane]));
}

// The vertices of each of the draw's primitives, through all its instances.
std::vector<std::uint32_t> list_elements(const Draw& draw, std::size_t size, std::size_t step) {
  const Primitives& input = *draw.primitives;
  require_room(input.element_count() * draw.instances);
  std::vector<std::uint32_t> indices;
  for (std::uint32_t instance = 0; instance < draw.instances; ++instance) {
    for (std::size_t first = 0; first + size <= input.element_count(); first += step) {
      for (std::size_t k = 0; k < size; ++k)
        indices.push_back(instance * input.vertex_count + input.vertex_of(first + k));
    }
  }
  return indices;
}

// Runs a geometry shader with a primitive in each lane, and keeps what they emit in their order.
class GeometryStage {
 public:
  GeometryStage(const Draw& draw, const Kernels& kernels, BufferPool& buffers, ShaderMemory& memory)
      : draw_(draw), program_(*draw.state->shaders.program), kernels_(kernels), memory_(memory) {
    plan_shader(draw.state->shaders, {shader::Stage::geometry}, 0, buffers, plan_);
    memory.prepare(plan_);
    planes_ = output_planes(*plan_.bytecode, memory);
    constexpr std::array topologies{Topology::points, Topology::lines, Topology::triangles};
    output_.topology = topologies[static_cast<int>(program_.geometry.output)];
  }

  ShaderOutput run(std::span<const Word> vertices) {
    constexpr std::array<std::size_t, 5> sizes{1, 2, 4, 3, 6};  // of each GeometryInput
    const std::size_t size = sizes[static_cast<int>(program_.geometry.input)];
    const std::vector<std::uint32_t> elements = list_elements(draw_, size, size);
    const std::size_t total = elements.size() / size;
    const ShaderObserver observer = [&](const Instruction& effect) { take(effect.opcode); };
    for (std::size_t first = 0; first < total; first += batch_size) {
      count_ = static_cast<int>(std::min<std::size_t>(batch_size, total - first));
      for (const PortPlace& input : plan_.bytecode->inputs) {
        for (int c = 0; c < input.words; ++c) {
          const std::vector<Pin>& given = program_.code(shader::Stage::vertex)->outputs;
          const std::size_t word =
              std::ranges::find_if(given,
                                   [&](const Pin& pin) {
                                     return pin.port == input.port.port && pin.component == c;
                                   }) -
              given.begin();
          for (int lane = 0; lane < count_; ++lane) {
            const std::size_t vertex = elements[(first + lane) * size + input.port.vertex];
            memory_[input][c].values[lane] = shader::to_float(
                input.port.port == port::primitive_id ? (first + lane) % (total / draw_.instances)
                : word < given.size()                 ? vertices[vertex * given.size() + word]
                                                      : 0);
          }
        }
      }
      kernels_.run_shader(plan_, memory_, count_, &observer);
      for (Lane& lane : std::span(lanes_).first(count_)) append(std::exchange(lane, {}));
    }
    return std::move(output_);
  }

 private:
  struct Lane {
    std::vector<Word> words;
    std::vector<std::uint32_t> indices;
    std::uint32_t vertices = 0;
    std::uint32_t strip_start = 0;
  };

  void take(shader::Opcode effect) {
    for (int i = 0; i < count_; ++i) {
      if (shader::to_word(memory_.emitted.values[i]) == 0) continue;
      Lane& lane = lanes_[i];
      if (effect == shader::Opcode::end_primitive) lane.strip_start = lane.vertices;
      if (effect != shader::Opcode::emit) continue;
      append_lane(planes_, i, lane.words);
      extend_strip(lane);
    }
  }

  // Every other triangle is turned over, about the vertex that provokes.
  void extend_strip(Lane& lane) const {
    const std::uint32_t size = vertices_per_primitive(output_.topology);
    const std::uint32_t length = ++lane.vertices - lane.strip_start;
    if (length < size) return;
    for (std::uint32_t k = size; k > 0; --k) lane.indices.push_back(lane.vertices - k);
    if (size < 3 || length % 2 == 1) return;
    const auto pair = lane.indices.end() - (draw_.state->first_vertex_provokes ? 2 : 3);
    std::swap(pair[0], pair[1]);
  }

  void append(const Lane& lane) {
    require_room(output_.words.size() + output_.indices.size());
    for (const std::uint32_t index : lane.indices) output_.indices.push_back(vertices_ + index);
    output_.words.insert(output_.words.end(), lane.words.begin(), lane.words.end());
    vertices_ += lane.vertices;
  }

  const Draw& draw_;
  const shader::Linked& program_;
  const Kernels& kernels_;
  ShaderMemory& memory_;
  ShaderPlan plan_;
  std::vector<const Plane*> planes_;
  std::vector<Lane> lanes_ = std::vector<Lane>(batch_size);
  int count_ = 0;
  std::uint32_t vertices_ = 0;
  ShaderOutput output_;
};

// A program with the same fragment stage, whose vertices only hand on an attribute for each port.
struct Replay {
  Replay(const shader::Linked& source, bool /*key*/) {
    program.take_stage(source, shader::Stage::fragment);
    const std::vector<Pin>& pins = source.last_vertex_code()->outputs;
    shader::Builder builder;
    std::vector<shader::Id> values;
    std::map<int, int> generics;  // of each port
    for (const Pin& pin : pins) {
      const int generic = generics.emplace(pin.port, generics.size()).first->second;
      places.push_back(4 * generic + pin.component);
      values.push_back(
          builder.input({static_cast<std::uint8_t>(port::attribute + attribute::generic + generic),
                         pin.component}));
    }
    builder.emit(pins, values);
    program.stages[static_cast<int>(shader::Stage::vertex)] = builder.finish();
    stride = 4 * generics.size();
  }

  shader::Linked program;
  std::vector<std::size_t> places;  // of each output, among a vertex's attributes
  std::uint32_t stride;
};

Primitives vertices_of(const ShaderOutput& output, const Replay& replay) {
  Primitives primitives{.topology = output.topology,
                        .vertex_count = *std::ranges::max_element(output.indices) + 1};
  auto words =
      std::make_shared<std::vector<float>>(std::size_t{primitives.vertex_count} * replay.stride);
  auto next = output.words.begin();
  for (std::size_t first = 0; first < words->size(); first += replay.stride) {
    for (const std::size_t place : replay.places)
      (*words)[first + place] = shader::to_float(*next++);
  }
  for (std::uint32_t first = 0; first < replay.stride; first += 4)
    primitives.generics.push_back({Attribute(words->data() + first, replay.stride, 4)});
  primitives.owners.push_back(std::move(words));
  return primitives;
}

}  // namespace

ShaderOutput Renderer::run_shaders(const Draw& draw) {
  const Primitives& input = *draw.primitives;
  pipeline_->buffers().forget_copies();
  const Kernels& kernels = pipeline_->kernels();
  const auto memory = std::make_unique<ShaderMemory>();
  StatePlan state;
  plan_shader(draw.state->shaders, {shader::Stage::vertex}, 0, pipeline_->buffers(),
              state.vertex_shader);
  if (const auto* fixed = std::get_if<FixedFunction>(&draw.state->shading))
    state.uniforms.vertex_color = fixed->color;
  const DrawPlan plan{.state = &state,
                      .primitives = &input,
                      .instances = draw.instances,
                      .first_instance = draw.first_instance};
  memory->prepare(state.vertex_shader);
  const std::vector<const Plane*> planes = output_planes(*state.vertex_shader.bytecode, *memory);
  require_room(plan.vertex_count() * (planes.size() + 1));

  ShaderOutput output;
  const auto total = static_cast<std::uint32_t>(plan.vertex_count());
  for (std::uint32_t first = 0; first < total; first += batch_size) {
    const int count = std::min<std::uint32_t>(batch_size, total - first);
    kernels.run_vertex_shader(plan, {first, first + count}, *memory);
    for (int lane = 0; lane < count; ++lane) append_lane(planes, lane, output.words);
  }
  if (draw.state->shaders.has(shader::Stage::geometry))
    return GeometryStage(draw, kernels, pipeline_->buffers(), *memory).run(output.words);
  const bool is_strip = input.topology == Topology::line_strip;
  const std::size_t size = vertices_per_primitive(input.topology);
  output.topology = is_strip ? Topology::lines : input.topology;
  output.indices = list_elements(draw, size, is_strip ? 1 : size);
  return output;
}

std::vector<std::pair<int, Draw>> draws_of(const ShaderOutput& output, const Draw& draw) {
  if (output.indices.empty()) return {};
  const UserShaders& shaders = draw.state->shaders;
  const auto replay = shaders.program->compiled.get<Replay>(*shaders.program, true);
  const auto vertices = std::make_shared<const Primitives>(vertices_of(output, *replay));

  const std::vector<Pin>& pins = shaders.program->last_vertex_code()->outputs;
  const std::size_t layer_word = std::ranges::find(pins, port::layer, &Pin::port) - pins.begin();
  const std::size_t size = vertices_per_primitive(output.topology);
  const bool is_first = draw.state->first_vertex_provokes;
  const bool turns = is_first && size == 3 && shaders.has(shader::Stage::geometry);
  std::map<int, std::vector<std::uint32_t>> layers;
  for (std::size_t first = 0; first < output.indices.size(); first += size) {
    const std::size_t provoking = output.indices[first + (is_first ? 0 : size - 1)];
    auto& indices = layers[static_cast<int>(
        layer_word < pins.size() ? output.words[provoking * pins.size() + layer_word] : 0)];
    for (std::size_t k = 0; k < size; ++k)
      indices.push_back(output.indices[first + (turns ? (k + 1) % 3 : k)]);
  }

  Draw replayed = draw;
  replayed.instances = 1;
  replayed.first_instance = 0;
  replayed.state.edit().shaders.program = {replay, &replay->program};
  std::vector<std::pair<int, Draw>> draws;
  for (auto& [layer, indices] : layers) {
    const auto kept = std::make_shared<const std::vector<std::uint32_t>>(std::move(indices));
    const std::shared_ptr<Primitives> primitives = variant_of(vertices);
    primitives->indices = *kept;
    primitives->owners.push_back(kept);
    replayed.primitives = primitives;
    draws.emplace_back(layer, replayed);
  }
  return draws;
}

}  // namespace rc::raster
