// Sections 4.1.8 to 4.2.3 of OpenGL 3.3, for each attachment.
#include "raster/plan/color_writes.h"

#include <bit>

#include "raster/plan/shading.h"

namespace rc::raster {
namespace {

struct Sources {
  Value first = no_value;
  Value second = no_value;
};

// With the channels that the format lacks set as blue is, since a whole mask is the fastest.
std::uint32_t channels_of(ColorMask mask, const ColorAttachment& attachment) {
  const int count =
      std::min(layout_of(format_of(attachment)).channels, attachment.has_alpha ? 4 : 3);
  std::fill(mask.begin() + count, mask.end(), mask[count - 1]);
  return std::bit_cast<std::uint32_t>(mask) * 0xFF;
}

vec4 clamped_for(const FormatLayout& layout, const vec4& color) {
  return layout.is_float()
             ? color
             : glm::clamp(color, layout.type == ChannelType::snorm ? -1.0F : 0.0F, 1.0F);
}

Blend blend_for(Blend blend, const ColorAttachment& attachment) {
  const FormatLayout& layout = layout_of(format_of(attachment));
  blend.color = clamped_for(layout, blend.color);
  if (attachment.has_alpha) return blend;
  for (BlendFactor* factor : {&blend.src, &blend.dst}) {
    using enum BlendFactor;
    if (*factor == dst_alpha) *factor = one;
    if (*factor == one_minus_dst_alpha || *factor == src_alpha_saturate) *factor = zero;
  }
  return blend;
}

class ColorWriter {
 public:
  ColorWriter(ProgramBuilder& builder, const FragmentOps& ops, ColorWrites& writes)
      : b_(builder), ops_(ops), writes_(writes), attachments_(builder.context().colors) {}

  // color_for(attachment, draw buffer) is as ShaderColors, in the type that the attachment takes.
  template <class ColorFor>
  void emit(const ColorFor& color_for) {
    writes_.channels = {};
    writes_.logic_op = ops_.logic_op.value_or(LogicOp::copy);
    writes_.hides_destination = true;
    if (!b_.context().keeps_colors) return;
    ColorWrites::ForEachAttachment<Sources> sources;
    for (int i = 0; i < std::ssize(attachments_); ++i) {
      const std::uint32_t channels =
          channels_of(ops_.color_mask_of(attachments_[i].draw_buffer), attachments_[i]);
      if (channels != 0 && !is_cleared_in_words(i)) {
        sources[i].first = color_for(i, attachments_[i].draw_buffer);
        if (blends(i) && ops_.blend->is_dual_source())
          sources[i].second = color_for(i, second_source);
      }
      if (sources[i].first != no_value || is_cleared_in_words(i)) writes_.channels[i] = channels;
      if (writes_.channels[i] != ~0U) writes_.hides_destination = false;
    }
    if (!writes_.writes_any()) return;
    b_.begin_per_sample();
    for (int i = 0; i < std::ssize(attachments_); ++i) {
      if (writes_.channels[i] != 0)
        is_rgba8(i) ? emit_fixed_point(i, sources[i]) : emit_words(i, sources[i]);
    }
  }

  bool is_rgba8(int i) const { return format_of(attachments_[i]) == BufferFormat::rgba8; }
  const FormatLayout& layout(int i) const { return layout_of(format_of(attachments_[i])); }

  // Storing clamps to a format's range by itself, so only blending needs that beforehand.
  Value clamped(int i, Value words) {
    if (!ops_.clamps_color && (layout(i).is_float() || !blends(i))) return words;
    const bool is_signed = !ops_.clamps_color && layout(i).type == ChannelType::snorm;
    return b_.emit(Op::clamp_floats, std::array{words}, is_signed ? 1 : 0);
  }

 private:
  bool is_cleared_in_words(int i) const { return b_.context().clear != nullptr && !is_rgba8(i); }

  bool blends(int i) const {
    return ops_.blend && !ops_.logic_op &&
           (ops_.unblended >> attachments_[i].draw_buffer & 1) == 0 && !layout(i).is_integer();
  }

  Value load(Op op, int i) { return b_.emit(op, std::span<const Value>(), i); }

  void emit_fixed_point(int i, Sources sources) {
    Value color = sources.first;
    if (writes_.logic_op != LogicOp::copy) {
      color = b_.emit(Op::logic_op, color, load(Op::destination, i));
    } else if (blends(i)) {
      color = emit_blend(b_, blend_for(*ops_.blend, attachments_[i]), color, sources.second,
                         load(Op::destination, i));
    }
    b_.emit(Op::store, std::array{color}, i);
  }

  void emit_words(int i, Sources sources) {
    if (is_cleared_in_words(i)) {
      writes_.clear_values[i] =
          pack_color(format_of(attachments_[i]), b_.context().clear->color->value);
      b_.emit(Op::store_clear_value, std::span<const Value>(), i);
      return;
    }
    Value words = sources.first;
    if (blends(i)) {
      writes_.blends[i] = blend_for(*ops_.blend, attachments_[i]);
      const Value second = sources.second != no_value ? sources.second : words;
      words =
          b_.emit(Op::blend_floats, std::array{words, load(Op::destination_floats, i), second}, i);
    }
    const bool has_logic = writes_.logic_op != LogicOp::copy && !layout(i).is_float() &&
                           layout(i).type != ChannelType::srgb;
    b_.emit(has_logic ? Op::store_by_logic_op : Op::store_words, std::array{words}, i);
  }

  ProgramBuilder& b_;
  const FragmentOps& ops_;
  ColorWrites& writes_;
  std::span<const ColorAttachment> attachments_;
};

}  // namespace

void emit_color_writes(ProgramBuilder& b, const FragmentOps& ops, Value color,
                       ColorWrites& writes) {
  ColorWriter writer(b, ops, writes);
  writer.emit([&](int i, int /*draw_buffer*/) {
    if (writer.is_rgba8(i)) return color;
    return writer.layout(i).is_integer() ? no_value : b.emit(Op::to_floats, color);
  });
}

void emit_color_writes(ProgramBuilder& b, const FragmentOps& ops, const ShaderColors& colors,
                       ColorWrites& writes) {
  ColorWriter writer(b, ops, writes);
  writer.emit([&](int i, int draw_buffer) {
    const bool is_rgba8 = writer.is_rgba8(i);
    Value color = colors(draw_buffer, is_rgba8 ? Type::color : Type::vec4);
    if (color == no_value || writer.layout(i).is_integer()) return color;
    if (ops.multisample.alpha_to_one && b.context().samples > 1) {
      color = is_rgba8 ? b.merge(color, b.one()) : b.emit(Op::opaque_floats, color);
    }
    return is_rgba8 ? color : writer.clamped(i, color);
  });
}

}  // namespace rc::raster
