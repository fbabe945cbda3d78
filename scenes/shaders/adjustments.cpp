// These are made in the text, so that OpenGL draws the same picture and no backend need know.
#include <fmt/format.h>

#include <algorithm>

#include "frame/nudge_uniforms.h"
#include "scenes/shaders/shader_files.h"
#include "scenes/shaders/stage_text.h"

namespace rc {
namespace {

void append_to(glsl::Source& source, std::string_view text) {
  if (source.name.empty()) source.name = "(render-cube)";
  source.text += text;
}

void run_after_main(StageText& text, std::string_view statements) {
  append_to(text.options.prologue, "#define main rc_main\n");
  append_to(text.options.epilogue,
            fmt::format("#undef main\nvoid main() {{\n  rc_main();\n{}}}\n", statements));
}

// A macro of that name would also rewrite `in vec4 gl_FragCoord`. Columns stay as they are.
glsl::Source with_frag_coord_renamed(glsl::Source source) {
  std::string_view last;
  for (const std::string_view word : words_of(source.text)) {
    if (word == "gl_FragCoord" && last != "vec4")
      std::ranges::copy(own_prefix, source.text.begin() + (word.data() - source.text.data()));
    last = word;
  }
  return source;
}

void replace_frag_coord(StageText& fragment, std::string_view xy) {
  glsl::CompileOptions& options = fragment.options;
  fragment.source = with_frag_coord_renamed(std::move(fragment.source));
  options.epilogue = with_frag_coord_renamed(std::move(options.epilogue));
  options.include = [plain = options.include](const std::string& from, const std::string& name) {
    return with_frag_coord_renamed(plain(from, name));
  };
  append_to(options.prologue, fmt::format("#define rc_FragCoord vec4({}, gl_FragCoord.zw)\n", xy));
}

// So that a line which is fwidth() wide stays a pixel of the picture wide.
void scale_derivatives(StageText& fragment) {
  const std::string text = fragment.whole();
  const std::vector<std::string_view> words = words_of(text);
  const auto own = glsl::functions_in(fragment.stage, fragment.source, fragment.options);
  for (const std::string_view name : {"dFdx", "dFdy", "fwidth"}) {
    const auto defines_it = [&](auto first, auto second) {
      return first == "define" && second == name;
    };
    const bool is_macro = std::ranges::adjacent_find(words, defines_it) != words.end();
    if (is_macro || std::ranges::count(own, name) > 0) continue;
    append_to(fragment.options.prologue, fmt::format("#define {0}(p) ({0}(p) * rc_grid)\n", name));
  }
}

void paint_over(StageText& fragment, const shader::Linked& plain) {
  if (!plain.code(shader::Stage::fragment)->writes(shader::port::draw_buffer)) return;
  std::string color = plain.broadcasts_color ? "gl_FragColor" : "gl_FragData[0]";
  int channels = 4;
  for (const shader::FragmentOutput& output : plain.outputs) {
    if (output.draw_buffer != 0 || output.index != 0) continue;
    color = output.name + (output.array_size > 0 ? "[0]" : "");
    channels = output.type.rows;
  }
  std::string statements;
  if (channels >= 3)
    statements += fmt::format("  if (rc_paint.r >= 0.0) {}.rgb = rc_paint.rgb;\n", color);
  if (channels == 4)
    statements += fmt::format("  if (rc_paint.a >= 0.0) {}.a = rc_paint.a;\n", color);
  run_after_main(fragment, statements);
}

}  // namespace

void adjust(StageText& vertex, StageText& fragment, const shader::Linked& plain,
            glsl::Version version, const Adjustments& adjustments) {
  const auto declare = [&](StageText& text, std::string_view type, std::string_view name) {
    append_to(text.options.prologue,
              fmt::format("uniform {}{} {};\n", version.is_es ? "highp " : "", type, name));
  };
  std::string after_vertex;
  std::string xy = "gl_FragCoord.xy";
  if (adjustments.shifts) {
    declare(vertex, "vec2", clip_shift_uniform);
    after_vertex += fmt::format("  gl_Position.xy += {} * gl_Position.w;\n", clip_shift_uniform);
    declare(fragment, "vec2", pixel_shift_uniform);
    xy = fmt::format("({} - {})", xy, pixel_shift_uniform);
  }
  if (adjustments.supersamples) {
    declare(fragment, "float", "rc_grid");
    xy += " / rc_grid";
    scale_derivatives(fragment);
    if (plain.code(shader::Stage::vertex)->writes(shader::port::point_size)) {
      declare(vertex, "float", "rc_grid");
      after_vertex += "  gl_PointSize *= rc_grid;\n";
    }
  }
  if (!after_vertex.empty()) run_after_main(vertex, after_vertex);
  if (adjustments.shifts || adjustments.supersamples) replace_frag_coord(fragment, xy);
  if (adjustments.paints) {
    declare(fragment, "vec4", "rc_paint");
    paint_over(fragment, plain);
  }
}

}  // namespace rc
