#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/errors.h"
#include "base/json_output.h"
#include "base/limits.h"
#include "cli/batch/workers.h"
#include "cli/commands/commands.h"
#include "cli/commands/model_info.h"
#include "cli/output/console.h"
#include "gl_backend/gl_backend.h"
#include "glsl/limits.h"
#include "raster/rasterizer.h"

namespace rc::cli {
namespace {

struct Limit {
  const char* key;
  std::int64_t value;
  const char* meaning;
};

constexpr Limit stated_limits[] = {
    {"image_side", limits::image_side, "pixels along a side of the picture"},
    {"sample_side", limits::sample_side, "samples along a side of the picture"},
    {"texture_side", limits::texture_side, "texels along a side of a texture"},
    {"triangles", limits::triangles, "triangles in a frame, counting each pass"},
    {"draws", limits::draws, "draws in a frame"},
    {"frames", limits::frames, "frames in an animation"},
    {"scene_bytes", limits::scene_bytes, "bytes in a scene file"},
    {"asset_bytes", limits::asset_bytes, "bytes in a model or an image file"},
    {"json_depth", limits::json_depth, "levels of JSON nesting"},
    {"lights", limits::lights, "lights"},
    {"texture_units", limits::texture_units, "texture units in a pass"},
    {"clip_planes", limits::clip_planes, "clip planes in a pass"},
    {"shader_bytes", limits::shader_bytes, "bytes in a shader, with all that it includes"},
    {"shader_tokens", limits::shader_tokens, "tokens in a shader, after macros are expanded"},
    {"shader_nesting", limits::shader_nesting, "levels of nesting in a shader"},
    {"shader_steps", limits::shader_steps, "operations in a shader, after functions are inlined"},
    {"shader_array_words", limits::shader_array_words, "numbers in a shader's arrays"},
    {"uniform_components", limits::uniform_components,
     "numbers in a shader's uniforms, outside blocks"},
    {"samplers", limits::samplers, "samplers in a shader"},
    {"varyings", limits::varyings, "varyings of four numbers"},
    {"loop_passes", limits::loop_passes, "passes through loops, for one vertex or fragment"},
};

struct GlInfo {
  const char* name;
  std::optional<gl::Capabilities> capabilities;
  std::string error;  // without them
};

GlInfo probe_gl(const char* name, gl::Platform platform) {
  try {
    return {name, gl::capabilities(platform)};
  } catch (const BackendError& error) {
    return {name, std::nullopt, error.what()};
  }
}

OutputJson gl_info_json(const GlInfo& info) {
  if (!info.capabilities) return {{"name", info.name}, {"available", false}, {"error", info.error}};
  const gl::Capabilities& gl = *info.capabilities;
  return {{"name", info.name},
          {"available", true},
          {"vendor", gl.vendor},
          {"renderer", gl.renderer},
          {"version", gl.version},
          {"multitexture", gl.multitexture},
          {"combine", gl.combine},
          {"glsl", gl.glsl},
          {"texture_units", gl.texture_units},
          {"texture_side", gl.max_texture_side},
          {"image_side", gl.max_image_side}};
}

std::string info_as_json(std::span<const GlInfo> drivers) {
  OutputJson json{{"version", RENDER_CUBE_VERSION},
                  {"techniques", technique_names()},
                  {"simd", raster::simd_targets()},
                  {"threads", thread_count({})}};
  json["backends"].push_back({{"name", "raster"}, {"available", true}});
  for (const GlInfo& driver : drivers) json["backends"].push_back(gl_info_json(driver));
  for (const Limit& limit : stated_limits) json["limits"][limit.key] = limit.value;
  return json_text(json);
}

std::string gl_info_text(const GlInfo& info) {
  if (!info.capabilities) return fmt::format("  {:8}{}\n", info.name, info.error);
  const gl::Capabilities& gl = *info.capabilities;
  const auto answer = [](bool has) { return has ? "yes" : "no"; };
  return fmt::format(
      "  {:8}{}, OpenGL {}\n"
      "          multitexture {}, combine {}, GLSL {}, {} texture units\n"
      "          textures up to {} a side, pictures up to {}\n",
      info.name, gl.renderer, gl.version, answer(gl.multitexture), answer(gl.combine),
      answer(gl.glsl), gl.texture_units, gl.max_texture_side, gl.max_image_side);
}

std::string info_as_text(std::span<const GlInfo> drivers) {
  std::string text =
      fmt::format("render-cube {}\n\nTechniques\n  {}\n\nBackends\n  raster  always available\n",
                  RENDER_CUBE_VERSION, fmt::join(technique_names(), "\n  "));
  for (const GlInfo& driver : drivers) text += gl_info_text(driver);
  text += fmt::format("\nSIMD targets, best first: {}\nThreads: {}\n\nLimits\n",
                      fmt::join(raster::simd_targets(), ", "), thread_count({}));
  for (const Limit& limit : stated_limits) {
    text += fmt::format("  {:10} {}\n", limit.value, limit.meaning);
  }
  return text;
}

void print_model_info(const std::filesystem::path& path, const InfoOptions& options) {
  Assets assets(path.parent_path(), options.assets);
  const ModelSummary model = summarize_model(path, assets);
  for (const std::string& warning : model.warnings) print_warning(warning);
  print_output(options.json ? model_info_json(model) : model_info_text(model));
}

}  // namespace

ExitCode run(const InfoOptions& options) {
  if (options.model) {
    print_model_info(*options.model, options);
    return ExitCode::done;
  }
  const GlInfo drivers[] = {probe_gl("osmesa", gl::Platform::osmesa),
                            probe_gl("egl", gl::Platform::egl)};
  print_output(options.json ? info_as_json(drivers) : info_as_text(drivers));
  return ExitCode::done;
}

}  // namespace rc::cli
