#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>
#include <cmath>

#include "base/errors.h"
#include "base/text.h"
#include "explain/explanation.h"

namespace rc {
namespace {

std::string row(std::string_view name, std::string_view content) {
  return fmt::format("  {:15} {}\n", name, content);
}

template <int length>
std::string numbers(const glm::vec<length, float>& vector) {
  return fmt::format("[{:.4f}]", fmt::join(&vector[0], &vector[0] + length, ", "));
}

std::string levels(Rgba8 color) {
  return fmt::format("[{}, {}, {}, {}]", color.r, color.g, color.b, color.a);
}

// Such as "add(previous.src_color, texture.src_color), scale 2".
std::string combiner_text(const Combiner& combiner) {
  std::vector<std::string> arguments(argument_count(combiner.combine));
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    arguments[i] =
        fmt::format("{}.{}", name_of(combiner.sources[i]), name_of(combiner.operands[i]));
  }
  return fmt::format("{}({}){}", name_of(combiner.combine), fmt::join(arguments, ", "),
                     combiner.scale == 1 ? "" : fmt::format(", scale {}", combiner.scale));
}

std::string lookup_rows(const Draw& draw, const raster::LookupRecord& lookup) {
  const TextureUnit* unit = unit_of(draw, lookup);
  std::string place = unit != nullptr && unit->texture->is_cube_map()
                          ? "direction " + numbers(lookup.coordinates)
                          : "coordinates " + numbers(vec2(lookup.coordinates));
  if (const auto& level = lookup.level_of_detail) {
    place += fmt::format(", level of detail {:.2f}", *level);
  }
  std::string text = row(lookup.name, place) + row("  texel", numbers(lookup.texel));
  if (unit == nullptr || !lookup.result) return text;
  if (unit->env == TextureEnv::combine) {
    text += row("  rgb", combiner_text(unit->rgb));
    if (unit->rgb.combine != CombineFunc::dot3_rgba) {
      text += row("  alpha", combiner_text(unit->alpha));
    }
  }
  return text + row(fmt::format("  {}", name_of(unit->env)), numbers(*lookup.result));
}

// Such as "N·L" for n_dot_l.
std::string label_of(raster::LightTerm term) {
  const std::string_view name = name_of(term);
  if (name.size() == 1) return std::string(name);
  return fmt::format("{:c}·{:c}", std::toupper(name.front()), std::toupper(name.back()));
}

std::string light_row(const raster::LightRecord& light) {
  std::vector<std::string> parts;
  for (const auto& [term, values] : light.terms) {
    const std::string value = fmt::format("{:.4f}", fmt::join(values, ", "));
    parts.push_back(
        fmt::format("{} {}", label_of(term), values.size() == 1 ? value : '[' + value + ']'));
  }
  std::string place;
  if (light.vertex) place = fmt::format("at vertex {}: ", *light.vertex);
  if (light.layer && light.layer != raster::PbrLayer::base) {
    place = fmt::format("{}: ", name_of(*light.layer));
  }
  return row(fmt::format("light {}", light.light),
             fmt::format("{}{}", place, fmt::join(parts, ", ")));
}

std::string word_text(shader::Word word, shader::Scalar scalar) {
  if (scalar == shader::Scalar::bool_) return word != 0 ? "true" : "false";
  if (scalar == shader::Scalar::int_) return fmt::to_string(static_cast<std::int32_t>(word));
  if (scalar == shader::Scalar::uint) return fmt::to_string(word);
  const float value = shader::to_float(word);
  return std::isnan(value) ? "NaN" : fmt::format("{:.7g}", value);
}

// A matrix is a list of rows, as in a scene.
std::string value_text(const raster::TraceRecord& record) {
  const std::size_t columns = record.assignment.columns;
  std::vector<std::string> rows(record.words.size() / columns);
  for (std::size_t y = 0; y < rows.size(); ++y) {
    for (std::size_t x = 0; x < columns; ++x) {
      if (x > 0) rows[y] += ", ";
      rows[y] += word_text(record.words[x * rows.size() + y], record.assignment.scalar);
    }
    if (columns > 1) rows[y] = '[' + rows[y] + ']';
  }
  return rows.size() == 1 ? rows[0] : fmt::format("[{}]", fmt::join(rows, ", "));
}

std::string trace_rows(const raster::FragmentRecord& fragment) {
  const std::size_t marked = first_not_finite(fragment.trace);
  std::string text;
  for (std::size_t i = 0; i < fragment.trace.size(); ++i) {
    const shader::Assignment& assignment = fragment.trace[i].assignment;
    const std::string value = value_text(fragment.trace[i]);
    text += fmt::format("  {}:{}  {} = {}", printable(assignment.where.file), assignment.where.line,
                        printable(assignment.name), value);
    if (i == marked) {
      text += value.find("NaN") != std::string::npos ? "  <-- the first NaN"
                                                     : "  <-- the first infinity";
    }
    text += '\n';
  }
  if (fragment.untraced == 0) return text;
  return text + fmt::format("  ... and {} that the trace has no room for\n",
                            counted(fragment.untraced, "assignment"));
}

std::string blend_text(const Blend& blend) {
  std::string text = fmt::format("src {}, dst {}", name_of(blend.src), name_of(blend.dst));
  if (blend.src_alpha != blend.src || blend.dst_alpha != blend.dst) {
    text += fmt::format(", src_alpha {}, dst_alpha {}", name_of(blend.src_alpha),
                        name_of(blend.dst_alpha));
  }
  if (blend.color != vec4(0)) text += ", color " + numbers(blend.color);
  return fmt::format("{}, equation {}", text, name_of(blend.equation));
}

std::string shading_rows(const Draw& draw, const raster::FragmentRecord& fragment) {
  std::string text;
  if (fragment.primary_color) text += row("primary_color", numbers(*fragment.primary_color));
  for (const raster::LookupRecord& lookup : fragment.lookups) text += lookup_rows(draw, lookup);
  if (fragment.normal) text += row("normal", numbers(*fragment.normal) + " in eye space");
  for (const raster::LightRecord& light : fragment.lights) text += light_row(light);
  for (const auto& [light, share] : fragment.visibilities) {
    text += row("shadow", fmt::format("lets {:.4f} of light {} through", share, light));
  }
  if (fragment.specular_color) text += row("specular", numbers(*fragment.specular_color));
  if (fragment.fog_factor) text += row("fog", fmt::format("factor {:.4f}", *fragment.fog_factor));
  text += trace_rows(fragment);
  if (fragment.is_discarded) return text + row("discard", "the shader discarded the fragment");
  return text + row("color", numbers(fragment.color));
}

std::string change_row(const raster::FragmentRecord& fragment) {
  return row("framebuffer", levels(fragment.color_before) + " -> " + levels(fragment.color_after));
}

std::string operation_rows(const FragmentOps& ops, const raster::FragmentRecord& fragment) {
  std::string text;
  for (const raster::TestRecord& test : fragment.tests) {
    text += row(test.name, fmt::format("{:.8g} {} {:.8g}: {}", test.incoming, name_of(test.func),
                                       test.reference, test.passed ? "passed" : "FAILED"));
  }
  if (fragment.stencil_before != fragment.stencil_after) {
    text += row("stencil buffer",
                fmt::format("{} -> {}", fragment.stencil_before, fragment.stencil_after));
  }
  if (!fragment.passed) return text + row("framebuffer", levels(fragment.color_after) + " stays");
  if (ops.blend) text += row("blend", blend_text(*ops.blend));
  if (ops.color_mask != FragmentOps().color_mask) {
    text += row("color_mask", fmt::format("[{}]", fmt::join(ops.color_mask, ", ")));
  }
  return text + change_row(fragment);
}

std::string sample_text(const Explanation& explanation, const raster::SampleHistory& sample) {
  if (sample.fragments.empty()) return "\nNo draw touched it.\n";
  std::string text;
  for (const raster::FragmentRecord& fragment : sample.fragments) {
    const Draw& draw = explanation.frame.draw(fragment.draw);
    text += fmt::format("\n{} {}, {}", explanation.is_of_program ? "Call" : "Draw",
                        explanation.number_of(fragment), printable(draw.label));
    if (!draw.primitives) {
      text += '\n';
      text += change_row(fragment);
      continue;
    }
    text += fmt::format(": {} {}", primitive_of(draw), fragment.triangle);
    if (draw.primitives->topology == Topology::triangles) {
      text += fragment.front_facing ? ", front face" : ", back face";
    }
    text += '\n';
    text += shading_rows(draw, fragment) + operation_rows(draw.state->ops, fragment);
  }
  return text;
}

// Such as "Sample 1,0", "Multisample 2", or both.
std::string sample_heading(const Frame& frame, const raster::SampleHistory& sample) {
  std::vector<std::string> names;
  if (frame.sample_grid > 1) {
    names.push_back(fmt::format("Sample {},{}", sample.position.x, sample.position.y));
  }
  if (frame.passes.back().samples > 1) {
    names.push_back(fmt::format("Multisample {}", sample.multisample));
  }
  return names.empty() ? "" : fmt::format("\n== {} ==\n", fmt::join(names, ", "));
}

std::string history_text(const Explanation& explanation) {
  const Frame& frame = explanation.frame;
  const raster::PixelHistory& history = explanation.history;
  std::string text =
      fmt::format("Pixel {},{} of frame {} ({}x{}) starts as {}{}\n", explanation.pixel.x,
                  explanation.pixel.y, explanation.frame_index, frame.size.x, frame.size.y,
                  explanation.is_of_program ? "" : "the background, ", levels(history.clear_color));
  for (const raster::SampleHistory& sample : history.samples) {
    text += sample_heading(frame, sample) + sample_text(explanation, sample);
  }
  if (history.samples.size() > 1) {
    text += fmt::format("\nThe samples' mean is {}\n", levels(history.color));
  }
  return text;
}

}  // namespace

void require_pixel_inside(std::string_view option, ivec2 pixel, ivec2 size) {
  if (glm::clamp(pixel, ivec2(0), size - 1) == pixel) return;
  throw InputError(
      fmt::format("{}: {},{} is outside the {}x{} picture, which runs from 0,0 to {},{}", option,
                  pixel.x, pixel.y, size.x, size.y, size.x - 1, size.y - 1));
}

std::string explanation_text(const Explanation& explanation) {
  std::string text = history_text(explanation);
  if (explanation.pinhole != nullptr) {
    text = fmt::format(
        "The lens bends a pinhole camera's picture. The nearest pixel of that comes first.\n\n"
        "{}\n==== Through the lens ====\n\n{}",
        history_text(*explanation.pinhole), text);
  }
  const Rgba8 color = explanation.picture_color();
  return text + fmt::format("\nThe picture has {}, #{:02x}\n", levels(color),
                            fmt::join(&color[0], &color[0] + (color.a == 255 ? 3 : 4), ""));
}

}  // namespace rc
