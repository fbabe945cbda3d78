// A user's fragment shader as stages of a program: its inputs, and what becomes of its outputs.
#include "raster/simd/shaders/operands.h"
#include "raster/simd/stages/stages.h"
#include "raster/simd/stages/varyings.h"
#include "raster/simd/tiles/depth_stencil.h"

RC_SIMD_BEGIN

namespace port = shader::port;

namespace {

// What `explain` keeps of one fragment.
constexpr std::size_t longest_trace = 100'000;

// Calls visit(first lane, lanes, piece) for each block or quad.
template <class Visit>
void for_each_piece(const FragmentBatch& batch, const Visit& visit) {
  const int size = batch.is_one_primitive ? block_pixels : 4;
  for (int i = 0; i < std::ssize(batch.pieces); ++i) visit(i * size, size, batch.pieces[i]);
}

void find_coverage(const FragmentBatch& batch, Plane& out) {
  std::array<std::uint16_t, batch_size / group_lanes> masks{};
  for_each_piece(batch, [&](int first, int size, Block piece) {
    const unsigned own = size == 4 ? piece.mask() >> piece.quad_offset() : piece.mask();
    masks[first / group_lanes] |= own << first % group_lanes;
  });
  for (int i = 0, count = batch.lane_count(); i < count; i += lanes) {
    store(to_bits(mask_of(masks[i / group_lanes] >> i % group_lanes)), out, i);
  }
}

void find_window_position(const FragmentBatch& batch, Register& out) {
  const vec2 corner = vec2(batch.job.origin()) + 0.5F;
  const float top = static_cast<float>(batch.job.pass.size.y) - corner.y;
  const auto write = [&](std::ptrdiff_t i, auto pieces) RC_LAMBDA {
    store(corner.x + x_of(pieces), out[0], i);
    store(top - y_of(pieces), out[1], i);
  };
  batch.is_one_primitive ? for_each_part_of_block(batch, write) : for_each_few_quads(batch, write);
}

// The depth from 0 to 1, and 1 / w.
void find_depth_and_inverse_w(const FragmentBatch& batch, Plane& depths, Plane& inverse_w) {
  struct Planes {
    Float anchor_and_divisor, depth, first_vertex;
  };
  const Slot* slots = batch.job.geometry.slots.data();
  const vec2 bounds = batch.draw.viewport.depth_bounds;
  for_each_vector(
      batch,
      [&](const auto& records) RC_LAMBDA {
        return Planes{records([](const PrimitiveSetup& setup) RC_LAMBDA { return &setup.anchor; }),
                      records([](const PrimitiveSetup& setup) RC_LAMBDA { return &setup.depth; }),
                      records([&](const PrimitiveSetup& setup)
                                  RC_LAMBDA { return slots + setup.primitive.vertices[0]; })};
      },
      [&](std::ptrdiff_t i, auto pieces, const Planes& p) RC_LAMBDA {
        const Float dx = x_of(pieces) - from_quad_lane<0>(p.anchor_and_divisor);
        const Float dy = y_of(pieces) - from_quad_lane<1>(p.anchor_and_divisor);
        const Float depth = from_quad_lane<0>(p.depth) +
                            (from_quad_lane<1>(p.depth) * dx + from_quad_lane<2>(p.depth) * dy);
        const Float divisor = 1.0F + from_quad_lane<2>(p.anchor_and_divisor) * dx +
                              from_quad_lane<3>(p.anchor_and_divisor) * dy;
        store(clamp(depth, bounds.x, bounds.y) / float{max_depth}, depths, i);
        store(from_quad_lane<3>(p.first_vertex) * divisor, inverse_w, i);
      });
}

template <class WordOf>
void find_for_primitives(const FragmentBatch& batch, Plane& out, const WordOf& word_of) {
  for_each_piece(batch, [&](int first, int size, Block piece) {
    const shader::Word word = word_of(batch.tile.queue.setups[piece.setup()].primitive);
    std::fill_n(&out.values[first], size, shader::to_float(word));
  });
}

void find_sprite_coordinates(const FragmentBatch& batch, const Register& weights, Register& out) {
  for (int i = 0, count = batch.lane_count(); i < count; i += lanes) {
    store(Words{load(weights[0], i), load(weights[1], i), 0.0F, 1.0F}, out, i);
  }
}

void find_varying(const FragmentBatch& batch, const FragmentInput& input, int words,
                  const Register& weights, Register& out) {
  const Stage stage{
      .type = static_cast<Type>(words), .is_two_sided = input.is_two_sided, .index = input.slot};
  if (input.interpolation == shader::Interpolation::flat) return copy_flat(batch, stage, out);
  interpolate(batch, stage, weights, out);
  if (input.interpolation != shader::Interpolation::noperspective) return;
  // The vertices have it times their w, which clipping keeps right.
  Plane depths, inverse_w;
  find_depth_and_inverse_w(batch, depths, inverse_w);
  for (int c = 0; c < words; ++c) {
    for (int i = 0, count = batch.lane_count(); i < count; i += lanes)
      store(load(out[c], i) * load(inverse_w, i), out[c], i);
  }
}

// Moves a pixel's centre into its primitive, if it lies outside.
void find_centroids(const FragmentBatch& batch, const Register& weights, Register& out) {
  for (int i = 0, count = batch.lane_count(); i < count; i += lanes) {
    const Float w1 = load(weights[0], i), w2 = load(weights[1], i), w0 = 1.0F - w1 - w2;
    const Float sum = max(w0, 0.0F) + max(w1, 0.0F) + max(w2, 0.0F);
    const Mask is_inside = (w0 >= 0.0F) & (w1 >= 0.0F) & (w2 >= 0.0F);
    store(select(is_inside, w1, max(w1, 0.0F) / sum), out[0], i);
    store(select(is_inside, w2, max(w2, 0.0F) / sum), out[1], i);
  }
}

void find_input(const FragmentBatch& batch, const PortPlace& place, const FragmentInput& input,
                const Register& weights, Register& out) {
  const DrawPlan& draw = batch.draw;
  if (input.is_sprite && batch.face.shape == PolygonMode::point)
    return find_sprite_coordinates(batch, weights, out);
  if (input.slot != 0 && place.port.is_centroid && batch.state.is_multisampled) {
    Register centroids;
    find_centroids(batch, weights, centroids);
    return find_varying(batch, input, place.words, centroids, out);
  }
  if (input.slot != 0) return find_varying(batch, input, place.words, weights, out);
  switch (place.port.port) {
    case port::position:
      if (place.words > 2) find_depth_and_inverse_w(batch, out[2], out[3]);
      return find_window_position(batch, out);
    case port::front_facing:
      return find_for_primitives(batch, out[0], [](const Primitive& primitive) {
        return primitive.is_back ? 0 : shader::true_word;
      });
    case port::primitive_id:
      return find_for_primitives(batch, out[0], [&](const Primitive& primitive) {
        return (primitive.number - draw.first_primitive) % draw.primitives->count() /
               draw.triangles_per_id;
      });
    default: {
      const vec2 xy = place.port.port == port::pass_size ? vec2(batch.job.pass.size) : vec2(0);
      for (int c = 0; c < place.words; ++c)
        fill_plane(out[c], batch.lane_count(), vec4(xy, 0, 1)[c]);
    }
  }
}

void trace(const FragmentBatch& batch, const Instruction& instruction) {
  const Bytecode& bytecode = *batch.state.fragment_shader.bytecode;
  ShaderMemory& memory = batch.tile.shader;
  const int lane = batch.job.probe->lane();
  if (instruction.opcode != shader::Opcode::note ||
      shader::to_word(memory.emitted.values[lane]) == 0)
    return;
  FragmentRecord& fragment = batch.job.probe->fragment();
  if (fragment.trace.size() == longest_trace) return void(++fragment.untraced);
  TraceRecord& record = fragment.trace.emplace_back();
  record.assignment = bytecode.code.notes[instruction.immediate];
  for (const Place place : bytecode.noted[instruction.immediate])
    record.words.push_back(memory.word(place, lane));
}

const Register& output_of(const FragmentBatch& batch, int which) {
  return batch.tile.shader[*batch.state.fragment_shader.bytecode->output(which)];
}

}  // namespace

void shade_fragments(const FragmentBatch& batch, const Register& weights) {
  const ShaderPlan& plan = batch.state.fragment_shader;
  const std::vector<PortPlace>& inputs = plan.bytecode->inputs;
  ShaderMemory& memory = batch.tile.shader;
  memory.prepare(plan);
  for (std::size_t k = 0; k < inputs.size(); ++k)
    find_input(batch, inputs[k], batch.state.fragment_inputs[k], weights, memory[inputs[k]]);
  if (plan.bytecode->has_loops) find_coverage(batch, memory.covered);
  if (batch.job.probe == nullptr) return run_shader(plan, memory, batch.lane_count(), nullptr);
  const ShaderObserver tracer = [&](const Instruction& instruction) { trace(batch, instruction); };
  run_shader(plan, memory, batch.lane_count(), &tracer);
}

void take_shader_output(const FragmentBatch& batch, const Stage& stage, Register& out) {
  const Register& words = output_of(batch, stage.index);
  if (stage.type != Type::color) return void(out = words);
  for (int i = 0, count = batch.lane_count(); i < count; i += lanes) {
    store(to_color(load_vec3(words, i), load(words[3], i)), out, i);
  }
}

void discard_as_shaded(const FragmentBatch& batch) {
  discard_unless(batch, batch.tile.shader.emitted);
  if (Probe* probe = batch.job.probe) probe->fragment().is_discarded = batch.pieces[0].mask() == 0;
}

void test_shader_depths(const FragmentBatch& batch) {
  test_late(batch.face.late,
            {batch.job.pass, batch.draw, batch.tile, &output_of(batch, port::depth)[0]},
            batch.pieces, batch.is_one_primitive, batch.job.probe);
}

// Its z and w depend on depth alone, in any projection that a camera has.
void find_shader_eye(const FragmentBatch& batch, Register& out) {
  const Plane& depths = output_of(batch, port::depth)[0];
  const ViewportPlan& view = batch.draw.viewport;
  const auto near = static_cast<float>(view.near), scale = static_cast<float>(1 / view.depth_scale);
  const mat4& m = batch.draw.to_eye;
  for (int i = 0, count = batch.lane_count(); i < count; i += lanes) {
    const Float z =
        (clamp(load(depths, i), 0.0F, 1.0F) * float{max_depth} - near) * scale + view.lowest_z;
    store((m[2].z * z + m[3].z) / (m[2].w * z + m[3].w), out[2], i);
  }
}

RC_SIMD_END
