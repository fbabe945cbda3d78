#include <cmath>

#include "base/json_output.h"
#include "explain/explanation.h"

namespace rc {
namespace {

OutputJson combiner_json(const Combiner& combiner) {
  OutputJson json{{"combine", name_of(combiner.combine)}};
  for (int i = 0; i < argument_count(combiner.combine); ++i) {
    json["sources"].push_back(name_of(combiner.sources[i]));
    json["operands"].push_back(name_of(combiner.operands[i]));
  }
  json["scale"] = combiner.scale;
  return json;
}

OutputJson lookup_json(const Draw& draw, const raster::LookupRecord& lookup) {
  OutputJson json{{"name", lookup.name}, {"coordinates", json_array(lookup.coordinates)}};
  if (lookup.level_of_detail) json["level_of_detail"] = *lookup.level_of_detail;
  json["texel"] = json_array(lookup.texel);
  if (const TextureUnit* unit = unit_of(draw, lookup)) {
    json["env"] = name_of(unit->env);
    if (unit->env == TextureEnv::combine) {
      json["rgb"] = combiner_json(unit->rgb);
      json["alpha"] = combiner_json(unit->alpha);
    }
  }
  if (lookup.result) json["result"] = json_array(*lookup.result);
  return json;
}

// JSON has no number for these three.
OutputJson float_json(float value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value > 0 ? "Infinity" : "-Infinity";
  return value;
}

OutputJson word_json(shader::Word word, shader::Scalar scalar) {
  if (scalar == shader::Scalar::float_) return float_json(shader::to_float(word));
  if (scalar == shader::Scalar::int_) return static_cast<std::int32_t>(word);
  if (scalar == shader::Scalar::uint) return word;
  return word != 0;
}

// A scalar, a list, or a matrix as a list of rows, which is how a scene has it.
OutputJson value_json(const raster::TraceRecord& record) {
  const std::size_t rows = record.words.size() / record.assignment.columns;
  OutputJson value = OutputJson::array();
  for (std::size_t i = 0; i < record.words.size(); ++i) {
    OutputJson& list = record.assignment.columns > 1 ? value[i % rows] : value;
    list.push_back(word_json(record.words[i], record.assignment.scalar));
  }
  return record.words.size() == 1 ? value[0] : value;
}

OutputJson trace_json(const std::vector<raster::TraceRecord>& trace) {
  OutputJson json = OutputJson::array();
  for (const raster::TraceRecord& record : trace) {
    json.push_back({{"file", record.assignment.where.file},
                    {"line", record.assignment.where.line},
                    {"name", record.assignment.name},
                    {"value", value_json(record)}});
  }
  const std::size_t marked = first_not_finite(trace);
  if (marked < trace.size()) json[marked]["first_not_finite"] = true;
  return json;
}

OutputJson light_json(const raster::LightRecord& light) {
  OutputJson json{{"light", light.light}};
  if (light.layer) json["layer"] = name_of(*light.layer);
  if (light.vertex) json["vertex"] = *light.vertex;
  for (const auto& [term, values] : light.terms) {
    json[std::string(name_of(term))] =
        values.size() == 1 ? OutputJson(values[0]) : OutputJson(values);
  }
  return json;
}

OutputJson blend_json(const Blend& blend) {
  return {{"src", name_of(blend.src)},
          {"dst", name_of(blend.dst)},
          {"src_alpha", name_of(blend.src_alpha)},
          {"dst_alpha", name_of(blend.dst_alpha)},
          {"equation", name_of(blend.equation)},
          {"color", json_array(blend.color)}};
}

OutputJson test_json(const raster::TestRecord& test) {
  return {{"name", test.name},
          {"incoming", test.incoming},
          {"func", name_of(test.func)},
          {"reference", test.reference},
          {"passed", test.passed}};
}

OutputJson drawing_json(const Draw& draw, const raster::FragmentRecord& fragment) {
  OutputJson json{{"primitive", primitive_of(draw)},
                  {"triangle", fragment.triangle},
                  {"front_facing", fragment.front_facing},
                  {"depth", fragment.depth}};
  if (fragment.primary_color) json["primary_color"] = json_array(*fragment.primary_color);
  json["lookups"] = OutputJson::array();
  for (const auto& lookup : fragment.lookups) json["lookups"].push_back(lookup_json(draw, lookup));
  if (fragment.normal) json["normal"] = json_array(*fragment.normal);
  for (const auto& light : fragment.lights) json["lights"].push_back(light_json(light));
  for (const auto& [light, share] : fragment.visibilities) {
    json["shadows"].push_back({{"light", light}, {"visibility", share}});
  }
  if (fragment.specular_color) json["specular"] = json_array(*fragment.specular_color);
  if (fragment.fog_factor) json["fog_factor"] = *fragment.fog_factor;
  if (draw.state->shaders.has(shader::Stage::fragment)) {
    json["trace"] = trace_json(fragment.trace);
    json["untraced"] = fragment.untraced;
    json["discarded"] = fragment.is_discarded;
  }
  json["color"] = json_array(fragment.color);
  json["tests"] = OutputJson::array();
  for (const auto& test : fragment.tests) json["tests"].push_back(test_json(test));
  json["passed"] = fragment.passed;
  if (draw.state->ops.blend) json["blend"] = blend_json(*draw.state->ops.blend);
  json["color_mask"] = draw.state->ops.color_mask;
  json["stencil_before"] = fragment.stencil_before;
  json["stencil_after"] = fragment.stencil_after;
  return json;
}

OutputJson fragment_json(const Explanation& explanation, const raster::FragmentRecord& fragment) {
  const Draw& draw = explanation.frame.draw(fragment.draw);
  OutputJson json{{"draw", explanation.number_of(fragment)}, {"label", draw.label}};
  if (draw.primitives) json.update(drawing_json(draw, fragment));
  json["color_before"] = json_array(fragment.color_before);
  json["color_after"] = json_array(fragment.color_after);
  return json;
}

OutputJson sample_json(const Explanation& explanation, const raster::SampleHistory& sample) {
  OutputJson fragments = OutputJson::array();
  for (const raster::FragmentRecord& fragment : sample.fragments) {
    fragments.push_back(fragment_json(explanation, fragment));
  }
  return {{"position", json_array(sample.position)},
          {"multisample", sample.multisample},
          {"fragments", fragments},
          {"color", json_array(sample.color)}};
}

OutputJson pixel_json(const Explanation& explanation) {
  const raster::PixelHistory& history = explanation.history;
  OutputJson json{{"pixel", json_array(explanation.pixel)},
                  {"frame", explanation.frame_index},
                  {"size", json_array(explanation.frame.size)},
                  {"background", json_array(history.clear_color)}};
  for (const raster::SampleHistory& sample : history.samples) {
    json["samples"].push_back(sample_json(explanation, sample));
  }
  json["framebuffer"] = json_array(history.color);
  json["color"] = json_array(explanation.picture_color());
  if (explanation.pinhole != nullptr) json["pinhole"] = pixel_json(*explanation.pinhole);
  return json;
}

}  // namespace

std::string explanation_json(const Explanation& explanation) {
  return json_text(pixel_json(explanation));
}

}  // namespace rc
