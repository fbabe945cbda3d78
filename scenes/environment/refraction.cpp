// Glass that has no other in front of it is layer 0, what only that covers is layer 1, and so on.
// Each layer has one picture, which shows the layers behind it.
#include "scenes/environment/refraction.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <memory>

#include "scenes/box.h"
#include "scenes/objects/depth_order.h"
#include "scenes/objects/object.h"

namespace rc {
namespace {

constexpr int most_glass_layers = 4;  // what lies deeper shares the last
constexpr int overlap_cells = 32;     // along a side of the picture

bool is_refracted(const Draw& draw) {
  const auto* pbr = std::get_if<Pbr>(&draw.state->shading);
  return pbr != nullptr && pbr->output == PbrOutput::refracted;
}

Box box_in_eye_space(const Draw& draw) {
  Box box;
  const auto add = [&](const dvec3& point) { box.add(point); };
  for (int i = 0; draw.primitives->bounds && i < 8; ++i)
    visit_transformed(draw.modelview, box_of(*draw.primitives->bounds).corner(i), add);
  return box;
}

Rect cells_under(const Box& box, const dmat4& projection) {
  Box outline;
  for (int i = 0; i < 8; ++i) {
    const dvec4 clip = projection * dvec4(box.corner(i), 1);
    if (!(clip.w > 0) || !is_finite(clip)) return {ivec2(0), ivec2(overlap_cells)};
    outline.add((glm::clamp(dvec3(clip) / clip.w, -1.0, 1.0) + 1.0) * (overlap_cells / 2.0));
  }
  const ivec2 first(outline.lower);
  return {first, ivec2(glm::ceil(outline.upper)) - first};
}

struct GlassDraw {
  std::size_t index;
  Box box;
  int layer = -1;  // if it is out of view
};

// A vessel begins nearer to the eye than what it holds, wherever their centres are.
std::vector<GlassDraw> glass_in_layers(std::span<const Draw> draws) {
  std::vector<GlassDraw> glass;
  for (std::size_t i = 0; i < draws.size(); ++i) {
    if (is_refracted(draws[i])) glass.push_back({i, box_in_eye_space(draws[i])});
  }
  std::ranges::stable_sort(glass, std::greater(), [](const GlassDraw& g) { return g.box.upper.z; });
  std::array<std::array<int, overlap_cells>, overlap_cells> layers_over{};
  for (GlassDraw& next : glass) {
    const Rect cells = cells_under(next.box, draws[next.index].projection);
    const auto for_each_cell = [&](const auto& visit) {
      for (auto& row : std::span(layers_over).subspan(cells.origin.y, cells.size.y))
        std::ranges::for_each(std::span(row).subspan(cells.origin.x, cells.size.x), visit);
    };
    for_each_cell([&](int count) { next.layer = std::max(next.layer, count); });
    for_each_cell([&](int& count) { count = std::min(next.layer + 1, most_glass_layers - 1); });
  }
  return glass;
}

// Whether the draw is sure to change nothing from `z` back.
bool stays_in_front_of(const Draw& draw, double z, const mat4& projection) {
  const DrawState& state = *draw.state;
  if (state.shaders.program || state.ops.stencil || state.ops.depth.func == CompareFunc::always ||
      draw.projection != projection)
    return false;
  const Box box = box_in_eye_space(draw);
  return !box.empty() && box.lower.z > z;
}

PrimitivesHandle front_to_back(const Draw& draw) {
  const auto indices = std::make_shared<std::vector<std::uint32_t>>(
      indices_back_to_front(*draw.primitives, draw.modelview, draw.projection[2][3] != 0,
                            draw.state->polygons.front_face == FrontFace::cw));
  std::ranges::reverse(*indices);
  for (std::size_t i = 0; i < indices->size(); i += 3) std::swap((*indices)[i], (*indices)[i + 2]);
  const auto sorted = variant_of(draw.primitives);
  replace_indices(indices, *sorted);
  return sorted;
}

// A tumbler's far wall shows through its near one, and is blended into its picture unbent. Each
// draw has a stencil bit, which the first face at a pixel only sets.
void add_hidden_faces(const Draw& glass, bool is_opaque, std::vector<Draw>& draws) {
  if (glass.primitives->topology != Topology::triangles) return;
  const PrimitivesHandle sorted = front_to_back(glass);
  std::uint8_t bit = 1;
  for (const auto& [output, blend] : glass_blends(is_opaque)) {
    Draw& draw = draws.emplace_back(glass);
    draw.label += " (hidden faces)";
    draw.primitives = sorted;
    DrawState& state = draw.state.edit();
    Pbr& shading = std::get<Pbr>(state.shading);
    shading.output = output;
    if (shading.factors.thickness > 0) state.polygons.cull = Cull::back;  // once for each volume
    state.fog.reset();
    state.ops = {.stencil = StencilTest{CompareFunc::equal, bit, bit, bit, StencilOp::replace},
                 .depth = {.write = false},
                 .blend = blend};
    bit *= 2;
  }
}

void show_picture(TextureHandle picture, Draw& draw) {
  mat4 clip_to_picture(mat3(0.5F));
  clip_to_picture[3] = {0.5F, 0.5F, 0.5F, 1};
  Refraction& refraction = std::get<Pbr>(draw.state.edit().shading).refraction;
  refraction.behind = std::move(picture);
  refraction.eye_to_behind = clip_to_picture * draw.projection;
}

// All that is not glass of this layer or a nearer one, nor in front of the whole layer.
std::vector<Draw> draws_behind(int layer, const GlassDraw& nearest, std::span<const Draw> draws,
                               std::span<const GlassDraw> glass) {
  std::vector<bool> is_left_out(draws.size());
  for (const GlassDraw& each : glass) is_left_out[each.index] = each.layer <= layer;
  std::vector<Draw> behind;
  for (std::size_t i = 0; i < draws.size(); ++i) {
    if (!is_left_out[i] &&
        !stays_in_front_of(draws[i], nearest.box.upper.z, draws[nearest.index].projection))
      behind.push_back(draws[i]);
  }
  return behind;
}

}  // namespace

// Filters what is behind, and then adds the surface's own light. Where nothing is behind, one alpha
// cannot filter three channels, so the colour that white would take on is added as well.
std::vector<std::pair<PbrOutput, Blend>> glass_blends(bool is_picture_opaque) {
  using enum BlendFactor;
  std::vector blends{std::pair(PbrOutput::glass_filter, Blend{zero, src_color, zero, one})};
  if (!is_picture_opaque)
    blends.emplace_back(PbrOutput::glass_tint, Blend{one_minus_dst_alpha, one, zero, one});
  blends.emplace_back(PbrOutput::glass_light, Blend{one, one, one, one_minus_src_alpha});
  return blends;
}

std::vector<TextureHandle> draw_behind_glass(std::vector<Draw> draws, const RenderPass& blank,
                                             Frame& frame) {
  const std::vector<GlassDraw> glass = glass_in_layers(draws);
  const bool is_opaque = blank.colors[0].clear_value.rgba8().a == 255;
  const auto has_stencil = [](const Draw& draw) { return draw.state->ops.stencil.has_value(); };
  for (int layer = most_glass_layers - 1; layer >= 0; --layer) {
    const auto nearest = std::ranges::find(glass, layer, &GlassDraw::layer);
    if (nearest == glass.end()) continue;
    RenderPass& pass = frame.passes.emplace_back(blank);
    pass.colors[0].buffer = std::make_shared<Texels>(BufferFormat::rgba8, pass.size, pass.samples);
    pass.draws = draws_behind(layer, *nearest, draws, glass);
    if (std::ranges::any_of(pass.draws, has_stencil))
      pass.clears.push_back({.draws_before = pass.draws.size(), .stencil = 0});

    const auto picture = std::make_shared<Texture>(
        Texture{.texels = pass.colors[0].buffer,
                .sampler = {.min_filter = MinFilter::linear,
                            .wrap = {Wrap::clamp_to_edge, Wrap::clamp_to_edge}},
                .format = is_opaque ? TextureFormat::rgb : TextureFormat::rgba});
    for (const GlassDraw& each : glass) {
      if (each.layer != layer) continue;
      Draw& draw = draws[each.index];
      add_hidden_faces(draw, is_opaque, pass.draws);
      show_picture(picture, draw);
      if (std::get<Pbr>(draw.state->shading).factors.roughness > 0)
        picture->sampler.min_filter = MinFilter::linear_mipmap_linear;
    }
    for (Draw& draw : pass.draws)
      draw.label = fmt::format("behind glass {}: {}", layer, draw.label);
  }
  std::vector<TextureHandle> pictures;
  for (const Draw& draw : draws) {
    if (is_refracted(draw))
      pictures.push_back(std::get<Pbr>(draw.state->shading).refraction.behind);
  }
  return pictures;
}

void show_behind_glass(std::span<const TextureHandle> pictures, std::span<Draw> draws) {
  auto next = pictures.begin();
  for (Draw& draw : draws) {
    if (is_refracted(draw)) show_picture(*next++, draw);
  }
}

}  // namespace rc
