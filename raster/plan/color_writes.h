// What a draw does to the colour attachments, once its fragments have passed the tests.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>

#include "frame/render_pass.h"
#include "shader/program.h"

namespace rc::raster {

class ProgramBuilder;

struct ColorWrites {
  template <class T>
  using ForEachAttachment = std::array<T, most_color_attachments>;

  ForEachAttachment<std::uint32_t> channels{};  // the bits of an rgba8 word that would be written
  ForEachAttachment<Blend> blends;              // of those that blend in floats
  ForEachAttachment<PackedSample> clear_values{};
  LogicOp logic_op = LogicOp::copy;
  bool hides_destination = false;  // no kept colour depends on what the pixel had

  bool writes_any() const {
    return std::ranges::any_of(channels, [](std::uint32_t bits) { return bits != 0; });
  }
};

// A fragment's colour for a draw buffer, or for `second_source`, or no_value if it has none. It is
// asked for a Type::color, which is clamped, or for a Type::vec4 of the shader's own words.
using ShaderColors = std::function<shader::Value(int draw_buffer, shader::Type type)>;
inline constexpr int second_source = limits::draw_buffers;

// These end a program. The first gives one Type::color to all attachments but those of integers.
void emit_color_writes(ProgramBuilder& b, const FragmentOps& ops, shader::Value color,
                       ColorWrites& writes);
void emit_color_writes(ProgramBuilder& b, const FragmentOps& ops, const ShaderColors& colors,
                       ColorWrites& writes);

}  // namespace rc::raster
