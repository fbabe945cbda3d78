// A shader's lookups, on every SIMD target.
#include <bit>
#include <cmath>
#include <cstring>
#include <random>

#include "raster/buffer_pool.h"
#include "raster/kernels.h"
#include "shader/code/builder.h"
#include "tests/raster/frames.h"

namespace rc::test {
namespace {

using shader::LookupKind;
using shader::SamplerShape;
using Operands = std::array<float, shader::lookup_operand::count>;

constexpr Sampler nearest_sampler{MinFilter::nearest, MagFilter::nearest};
constexpr Sampler linear_sampler{
    MinFilter::linear, MagFilter::linear, {Wrap::clamp_to_edge, Wrap::clamp_to_edge}};

float as_integer(int value) { return std::bit_cast<float>(value); }

std::shared_ptr<shader::Linked> program_of(const shader::Lookup& how) {
  shader::Builder b;
  std::array<shader::Id, shader::lookup_operand::count> operands{};
  for (int i = 0; i < std::ssize(operands); ++i) {
    const bool is_absent = i == shader::lookup_operand::level && how.kind == LookupKind::gradients;
    operands[i] = is_absent ? shader::Id::none
                            : b.input({static_cast<std::uint8_t>(shader::port::varying + i / 4),
                                       static_cast<std::uint8_t>(i % 4)});
  }
  constexpr std::uint8_t port = shader::port::draw_buffer;
  b.emit(std::array<shader::Pin, 4>{{{port, 0}, {port, 1}, {port, 2}, {port, 3}}},
         b.look_up(how, operands));
  auto program = std::make_shared<shader::Linked>();
  program->stages[static_cast<int>(shader::Stage::fragment)] = b.finish();
  return program;
}

// The lanes are padded with the last. Every target must give the same bits.
std::vector<vec4> looked_up(const Texture& texture, const shader::Lookup& how,
                            const std::vector<Operands>& lanes, raster::BufferPool& buffers) {
  const UserShaders shaders{.program = program_of(how),
                            .textures = {std::make_shared<Texture>(texture)}};
  const std::size_t count = (lanes.size() + 15) / 16 * 16;
  std::vector<vec4> results;
  for (const std::string& simd : raster::simd_targets()) {
    raster::ShaderPlan plan;
    raster::plan_shader(shaders, {shader::Stage::fragment}, 0, buffers, plan);
    raster::ShaderMemory memory;
    memory.prepare(plan);
    for (const raster::PortPlace& port : plan.bytecode->inputs) {
      for (std::size_t lane = 0; lane < count; ++lane) {
        for (int c = 0; c < port.words; ++c) {
          memory[port][c].values[lane] = lanes[std::min(lane, lanes.size() - 1)]
                                              [4 * (port.port.port - shader::port::varying) + c];
        }
      }
    }
    raster::kernels_for(simd).run_shader(plan, memory, static_cast<int>(count), nullptr);
    const raster::Register& out = memory[*plan.bytecode->output(shader::port::draw_buffer)];
    std::vector<vec4> found;
    for (std::size_t i = 0; i < lanes.size(); ++i) {
      found.emplace_back(out[0].values[i], out[1].values[i], out[2].values[i], out[3].values[i]);
    }
    REQUIRE((results.empty() ||
             std::memcmp(results.data(), found.data(), found.size() * sizeof(vec4)) == 0));
    results = found;
  }
  return results;
}

std::vector<vec4> looked_up(const Texture& texture, const shader::Lookup& how,
                            const std::vector<Operands>& lanes) {
  raster::BufferPool buffers;
  return looked_up(texture, how, lanes, buffers);
}

std::vector<float> reds_of(const Texture& texture, const shader::Lookup& how,
                           const std::vector<Operands>& lanes) {
  std::vector<float> reds;
  for (const vec4& color : looked_up(texture, how, lanes)) reds.push_back(color.r);
  return reds;
}

Texels::Slice packed_slice(BufferFormat format, ivec2 size, const std::vector<dvec4>& colors) {
  auto image = std::make_shared<PackedImage>(PackedImage{format, size});
  for (int i = 0; i < size.x * size.y; ++i) {
    const PackedSample words = pack_color(format, colors[i % colors.size()]);
    image->words.insert(image->words.end(), words.begin(),
                        words.begin() + layout_of(format).words());
  }
  return image;
}

// The reds repeat.
Texels::Slice float_slice(ivec2 size, const std::vector<double>& reds) {
  return packed_slice(BufferFormat::r32f, size, {reds.begin(), reds.end()});
}

TexelsHandle float_texels(std::vector<Texels::Level> levels, glm::ivec3 border = glm::ivec3(0)) {
  return std::make_shared<Texels>(std::move(levels), BufferFormat::r32f, border);
}

TexelsHandle depth_slice(ivec2 size, const std::vector<double>& depths) {
  TexelsHandle target = raster::make_target(BufferFormat::depth24, size);
  target->contents->write({ivec2(0), size}, depths.data());
  return target;
}

std::shared_ptr<Image> random_image(Random& random, ivec2 size) {
  auto image = std::make_shared<Image>(size);
  for (Rgba8& texel : image->pixels) texel = random.rgba8();
  return image;
}

constexpr shader::Lookup at_level{.kind = LookupKind::level};
using Reds = std::vector<float>;

}  // namespace

TEST_CASE("a byte comes back as exactly its 255th, filtered or fetched") {
  auto image = std::make_shared<Image>(ivec2(256, 1));
  std::vector<Operands> centres, places;
  Reds expected;
  for (int b = 0; b < 256; ++b) {
    image->at(b, 0) = Rgba8(b);
    centres.push_back({(b + 0.5F) / 256, 0.3F});
    places.push_back({as_integer(b)});
    expected.push_back(b / 255.0F);
  }
  const Texture texture{std::make_shared<Texels>(std::vector<Texels::Level>{{image}}),
                        GENERATE(nearest_sampler, linear_sampler)};
  CHECK(reds_of(texture, at_level, centres) == expected);
  CHECK(reds_of(texture, {.kind = LookupKind::fetch}, places) == expected);
}

TEST_CASE("every colour format gives what it holds, given or drawn") {
  for (int i = 0; layout_of(BufferFormat(i)).aspect == Aspect::color; ++i) {
    const auto format = BufferFormat(i);
    const bool is_integer = layout_of(format).is_integer();
    const dvec4 color = is_integer ? dvec4(100, -7, 3, 2) : dvec4(0.3, -0.6, 1.7, 0.4);
    const dvec4 kept = unpack_color(format, pack_color(format, color));
    const TexelsHandle target = raster::make_target(format, ivec2(1));
    target->contents->write({ivec2(0), ivec2(1)}, &color);
    const auto given = std::make_shared<Texels>(
        std::vector<Texels::Level>{{packed_slice(format, ivec2(1), {color})}}, format);
    for (const TexelsHandle& texels : {target, TexelsHandle(given)}) {
      const vec4 found = looked_up({texels, nearest_sampler}, at_level, {{0.5F, 0.5F}})[0];
      CAPTURE(i);
      CHECK((is_integer ? vec4(std::bit_cast<glm::ivec4>(found)) : found) == vec4(kept));
    }
  }
}

TEST_CASE("each wrap mode puts its own texel beyond the edge") {
  const auto [wrap, expected] =
      GENERATE(table<Wrap, Reds>({{Wrap::repeat, {16, 12, 16, 8}},
                                  {Wrap::mirrored_repeat, {8, 8, 16, 16}},
                                  {Wrap::clamp, {54, 54, 16, 58}},
                                  {Wrap::clamp_to_edge, {8, 8, 16, 16}},
                                  {Wrap::clamp_to_border, {100, 54, 16, 100}}}));
  Texture texture{float_texels({{float_slice({2, 1}, {8, 16})}}), linear_sampler,
                  TextureTarget::texture_1d};
  texture.sampler.wrap[0] = wrap;
  texture.sampler.border = vec4(100);
  CHECK(reds_of(texture, {.shape = SamplerShape::d1, .kind = LookupKind::level},
                {{-0.25F}, {0}, {0.75F}, {1.25F}}) == expected);
}

TEST_CASE("a texture's own border stands in for the border colour") {
  Texture texture{float_texels({{float_slice({4, 1}, {2, 8, 16, 32})}}, {1, 0, 0}), linear_sampler,
                  TextureTarget::texture_1d};
  const shader::Lookup how{.shape = SamplerShape::d1, .kind = LookupKind::level};
  CHECK(reds_of(texture, how, {{-1}, {2}}) == Reds{8, 16});
  texture.sampler.wrap[0] = Wrap::clamp;
  CHECK(reds_of(texture, how, {{-1}, {2}}) == Reds{5, 24});
}

TEST_CASE("each lane has its own level, from its operand, its bias or its gradients") {
  std::vector<Texels::Level> images, floats;
  for (int level = 0; level < 4; ++level) {
    images.push_back({std::make_shared<Image>(ivec2(8 >> level), Rgba8(85 * level))});
    floats.push_back({float_slice(ivec2(8 >> level), {85 * level / 255.0})});
  }
  const Texture texture{
      GENERATE_COPY(TexelsHandle(std::make_shared<Texels>(images)), float_texels(floats))};
  const auto levels_of = [&](LookupKind kind, const std::vector<Operands>& lanes) {
    Reds levels = reds_of(texture, {.kind = kind}, lanes);
    for (float& level : levels) level = std::round(level * 300) / 100;
    return levels;
  };
  const Reds expected{0, 2, 1.5, 3};
  CHECK(levels_of(LookupKind::level,
                  {{0, 0, 0, 0, -1}, {0, 0, 0, 0, 2}, {0, 0, 0, 0, 1.5}, {0, 0, 0, 0, 9}}) ==
        expected);
  CHECK(levels_of(
            LookupKind::implicit,
            {{0, 0, 0, 0, -1}, {0.25, 0, 0, 0, 1}, {0, 0.25, 0, 0, 0.5}, {0.25, 0.25, 0, 0, 2}}) ==
        expected);
  CHECK(levels_of(LookupKind::gradients,
                  {{0, 0, 0, 0, 0, 0.5}, {0, 0, 0, 0, 0, 0, 0, 0, 0, -0.25}}) == Reds{2, 1});
}

TEST_CASE("an array's layers are chosen, a volume's slices mixed, and both are counted") {
  const TexelsHandle texels =
      float_texels({{float_slice({2, 1}, {1, 2}), float_slice({2, 1}, {11, 12})}});
  const Texture array{texels, linear_sampler, TextureTarget::array_2d};
  CHECK(reds_of(array, {.shape = SamplerShape::d2_array, .kind = LookupKind::level, .offset = {1}},
                {{0.25, 0, -3}, {0, 0, 0.5}, {0.25, 0, 7}}) == Reds{2, 11.5, 12});
  CHECK(reds_of({texels, linear_sampler, TextureTarget::texture_3d},
                {.shape = SamplerShape::d3, .kind = LookupKind::level},
                {{0.25, 0, 0.5}, {0.5, 0, 0.75}}) == Reds{6, 11.5});
  const vec4 size = looked_up(array, {.shape = SamplerShape::d2_array, .kind = LookupKind::size},
                              {{0, 0, 0, 0, as_integer(1)}})[0];
  CHECK(glm::ivec3(std::bit_cast<glm::ivec4>(size)) == glm::ivec3(1, 1, 2));
}

TEST_CASE("a seamless cube map mixes two faces at an edge and three at a corner") {
  Texels::Level faces;
  for (const double red : {3, 0, 30, 0, 300, 0}) faces.push_back(float_slice(ivec2(2), {red}));
  Texture texture{float_texels({faces}), linear_sampler, TextureTarget::cube_map};
  texture.sampler.seamless = true;
  CHECK(reds_of(texture, {.shape = SamplerShape::cube, .kind = LookupKind::level},
                {{1, 0, 0}, {1, 1, 0}, {0, 1, 1}, {1, 1, 1}}) == Reds{3, 16.5, 165, 111});
}

TEST_CASE("depths are compared before they are filtered, at every level") {
  Texture texture{std::make_shared<Texels>(
      std::vector<Texels::Level>{{depth_slice({2, 1}, {0.25, 0.75})}, {depth_slice({1, 1}, {0.5})}},
      BufferFormat::depth24)};
  texture.sampler.compare = CompareFunc::lequal;
  CHECK(reds_of(texture, {.kind = LookupKind::level, .compares = true},
                {{0.5, 0, 0, 0.5, 0},
                 {0.5, 0, 0, 0.5, 1},
                 {0.5, 0, 0, 0.6F, 1},
                 {0.5, 0, 0, 0.6F, 0.5}}) == Reds{0.5, 1, 0, 0.25});
}

TEST_CASE("a fetch chooses a sample, and finds zeros outside the texture") {
  const TexelsHandle target = raster::make_target(BufferFormat::r32f, {100, 2}, 4);
  target->contents->clear(pack_color(BufferFormat::r32f, dvec4(5)));
  const PackedSample seven = pack_color(BufferFormat::r32f, dvec4(7));
  target->contents->write({{97, 1}, ivec2(1)}, &seven, 2);
  const auto at = [](int x, int y, int sample) {
    return Operands{as_integer(x), as_integer(y), 0, 0, as_integer(sample)};
  };
  CHECK(reds_of({target, nearest_sampler, TextureTarget::multisample},
                {.shape = SamplerShape::multisample, .kind = LookupKind::fetch},
                {at(97, 1, 2), at(97, 1, 1), at(97, 0, 2), at(3, 1, 2), at(100, 1, 2),
                 at(3, -1, 0)}) == Reds{7, 5, 5, 5, 0, 0});
}

TEST_CASE("lookups find a target's texels in any of its tiles, clear or not") {
  constexpr ivec2 size(250, 200);
  const TexelsHandle target = raster::make_target(BufferFormat::r32f, size);
  target->contents->clear(pack_color(BufferFormat::r32f, dvec4(-1)));
  const Rect drawn{{60, 0}, {120, 90}};
  std::vector<dvec4> numbers(std::size_t{1} * drawn.size.x * drawn.size.y);
  for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i].r = static_cast<double>(i);
  target->contents->write(drawn, numbers.data());

  Random random(3);
  const int spread = GENERATE(3, 100);
  std::vector<Operands> fetches, centres;
  Reds expected;
  for (ivec2 near(0); expected.size() < 256;) {
    if (expected.size() % 16 == 0) near = {random.integer(0, size.x), random.integer(0, size.y)};
    const ivec2 at = (near + ivec2{random.integer(0, spread), random.integer(0, spread)}) % size;
    const vec2 centre = (vec2(at) + 0.5F) / vec2(size);
    fetches.push_back({as_integer(at.x), as_integer(at.y)});
    centres.push_back({centre.x - 1, centre.y + 2});
    const bool is_drawn = !intersection({at, ivec2(1)}, drawn).empty();
    expected.push_back(static_cast<float>(is_drawn ? at.y * drawn.size.x + at.x - 60 : -1));
  }
  CHECK(reds_of({target, nearest_sampler}, {.kind = LookupKind::fetch}, fetches) == expected);
  CHECK(reds_of({target, nearest_sampler}, at_level, centres) == expected);
}

TEST_CASE("a target is filtered as an image of its texels is, also after a part has changed") {
  Random random(1);
  const ivec2 size(100, 99);
  const std::shared_ptr<Image> image = random_image(random, size);
  const TexelsHandle target = raster::make_target(BufferFormat::rgba8, size);
  target->contents->write({ivec2(0), size}, image->pixels.data());
  Sampler sampler = linear_sampler;
  sampler.wrap.fill(GENERATE(Wrap::repeat, Wrap::clamp_to_edge, Wrap::clamp_to_border));
  std::vector<Operands> lanes;
  for (const float t : {-0.1F, 0.0F, 0.03F, 0.5F, 1.0F, 1.1F}) {
    for (const float s : {-0.1F, 0.0F, 0.5F, 0.96F, 1.0F, 1.1F}) lanes.push_back({s, t});
  }
  raster::BufferPool buffers;
  for (const ivec2 changed : {ivec2(96, 2), ivec2(0, 98), ivec2(0)}) {
    const auto given = std::make_shared<Texels>(std::vector<Texels::Level>{{image}});
    CHECK(looked_up({target, sampler}, at_level, lanes, buffers) ==
          looked_up({given, sampler}, at_level, lanes));
    target->contents->write({changed, ivec2(1)},
                            &(image->at(changed.x, changed.y) = random.rgba8()));
  }
}

TEST_CASE("whatever bits its neighbours have, a quad's lookups stay the same") {
  Random random(2);
  std::mt19937 dice(2);
  const auto [target, shape, layers] = GENERATE(
      table<TextureTarget, SamplerShape, int>({{TextureTarget::texture_2d, SamplerShape::d2, 1},
                                               {TextureTarget::cube_map, SamplerShape::cube, 6},
                                               {TextureTarget::array_2d, SamplerShape::d2_array, 3},
                                               {TextureTarget::texture_3d, SamplerShape::d3, 1}}));
  std::vector<Texels::Level> images(2), floats(2);
  for (int i = 0; i < 2 * layers; ++i) {
    images[i % 2].push_back(random_image(random, ivec2(3 >> i % 2)));
    floats[i % 2].push_back(float_slice(ivec2(3 >> i % 2), {1.0 * i, 7, 2, 5}));
  }
  for (const TexelsHandle& texels :
       {TexelsHandle(std::make_shared<Texels>(images)), float_texels(floats)}) {
    for (const LookupKind kind :
         {LookupKind::implicit, LookupKind::level, LookupKind::gradients, LookupKind::fetch}) {
      const Texture texture{texels,
                            {.wrap = {Wrap(dice() % 5), Wrap(dice() % 5)},
                             .wrap_r = Wrap(dice() % 5),
                             .anisotropy = dice() % 2 == 0 ? 1 : 4,
                             .seamless = true},
                            target};
      std::vector<Operands> lanes(64);
      for (std::size_t i = 0; i < lanes.size(); ++i) {
        for (float& operand : lanes[i]) {
          operand = i < 4 ? static_cast<float>(dice() % 100) / 99
                          : as_integer(static_cast<int>(dice() | (i % 4 == 0 ? 0x7F80'0000 : 0)));
        }
      }
      const shader::Lookup how{.shape = shape, .kind = kind};
      std::vector<vec4> among_others = looked_up(texture, how, lanes);
      among_others.resize(4);
      lanes.resize(4);
      CHECK(among_others == looked_up(texture, how, lanes));
    }
  }
}

}  // namespace rc::test
