// The pins at the two ends of a program, and those of built-in variables.
#include <algorithm>
#include <bitset>

#include "glsl/limits.h"
#include "glsl/linker/steps.h"

namespace rc::glsl {
namespace {

namespace port = shader::port;

// A port for each column of each element.
int ports_of(const Type& type) { return std::max(type.length, 1) * type.columns; }

void pin_to_ports(Global& global, int first_port) {
  for (int word = 0; word < global.type.words(); ++word) {
    global.pins.emplace_back(
        shader::Pin{static_cast<std::uint8_t>(first_port + word / global.type.rows),
                    static_cast<std::uint8_t>(word % global.type.rows)});
  }
}

// Numbered places, of which a variable takes some in a row.
class Locations {
 public:
  Locations(int count, std::string_view kind) : count_(count), kind_(kind) {}

  void reserve(int location) { taken_.set(location); }

  void take(const Global& global, int first, bool may_overlap) {
    if (first < 0 || first > count_ - ports_of(global.type)) {
      fail(global.where, "{} does not fit among the {} {}", global.name, count_, kind_);
    }
    const int end = first + ports_of(global.type);
    if (!may_overlap && !is_free(first, end)) {
      fail(global.where, "{} shares its location with another", global.name);
    }
    for (int i = first; i < end; ++i) taken_.set(i);
  }

  int take_any(const Global& global) {
    int first = 0;
    while (first < count_ && !is_free(first, std::min(first + ports_of(global.type), count_))) {
      ++first;
    }
    take(global, first, false);
    return first;
  }

 private:
  bool is_free(int first, int end) const {
    return (taken_ >> first << (32 - (end - first))).none();
  }

  int count_;
  std::string_view kind_;
  std::bitset<32> taken_;
};

// GLSL ES 3.00 counts even attributes that are not used.
void refuse_aliases(const LinkedStage& vertex, const LinkOptions& options) {
  Locations generics(limits::generic_attributes, "attributes");
  for (const Global& global : vertex.globals) {
    if (!global.is(Storage::in) || global.port) continue;
    const auto bound = options.attributes.find(std::string(global.name));
    const int generic = global.qualifiers.location.value_or(
        bound != options.attributes.end() ? bound->second - attribute::generic : -1);
    if (generic >= 0) generics.take(global, generic, false);
  }
}

}  // namespace

void place_builtins(LinkedStage& stage) {
  for (Global& global : stage.globals) {
    if (!global.port) continue;
    shader::Pin pin = stage.manner_of(global);
    for (int word = 0; word < global.words(); ++word) {
      const int own = word % global.type.words();
      pin.port = *global.port + own / 4;
      pin.component = own % 4;
      pin.vertex = word / global.type.words();
      global.pins.emplace_back(pin);
    }
  }
}

void place_attributes(LinkedStage& vertex, const LinkOptions& options, shader::Linked& program) {
  if (vertex.dialect().has({never, 300})) refuse_aliases(vertex, options);
  Locations generics(limits::generic_attributes, "attributes");
  std::vector<std::pair<Global*, std::size_t>> unplaced;
  for (Global& global : vertex.globals) {
    if (!global.is(Storage::in) || !global.is_used) continue;
    shader::VertexInput& input = program.attributes.emplace_back(
        shader::VertexInput{named(std::string(global.name), global.type, global.where)});
    const auto bound = options.attributes.find(input.name);
    if (global.port) {
      input.number = std::max(*global.port - port::attribute, -1);
      if (input.number == attribute::position) generics.reserve(0);  // OpenGL takes them for one
    } else if (global.qualifiers.location || bound != options.attributes.end()) {
      const std::optional<int>& location = global.qualifiers.location;
      const int generic = location ? *location : bound->second - attribute::generic;
      if (generic >= 0) {
        generics.take(global, generic, true);
      } else if (ports_of(global.type) > 1) {
        fail(global.where, "{} must be a scalar or a vector", global.name);
      }
      input.number = attribute::generic + generic;
      pin_to_ports(global, port::attribute + input.number);
    } else {
      unplaced.emplace_back(&global, program.attributes.size() - 1);
    }
  }
  // The widest go first, while there are runs long enough for them.
  std::ranges::stable_sort(unplaced, {},
                           [](const auto& entry) { return -ports_of(entry.first->type); });
  for (const auto& [global, place] : unplaced) {
    program.attributes[place].number = attribute::generic + generics.take_any(*global);
    pin_to_ports(*global, port::attribute + program.attributes[place].number);
  }
}

void place_outputs(LinkedStage& fragment, const LinkOptions& options, shader::Linked& program) {
  program.broadcasts_color = fragment.writes("gl_FragColor");
  std::array sources{Locations(limits::draw_buffers, "draw buffers"),
                     Locations(limits::dual_source_draw_buffers, "second sources of blending")};
  for (const bool has_place : {true, false}) {
    for (Global& global : fragment.globals) {
      if (!global.is(Storage::out) || global.port || !global.pins.empty()) continue;
      shader::FragmentOutput output{named(std::string(global.name), global.type, global.where)};
      auto bound = options.outputs.find(output.name);
      if (bound == options.outputs.end() && global.type.is_array()) {
        bound = options.outputs.find(output.name + "[0]");
      }
      if (global.qualifiers.location) {
        output.draw_buffer = *global.qualifiers.location;
        output.index = global.qualifiers.index.value_or(0);
      } else if (bound != options.outputs.end()) {
        std::tie(output.draw_buffer, output.index) = bound->second;
      } else if (has_place) {
        continue;
      }
      if (has_place) sources.at(output.index).take(global, output.draw_buffer, false);
      if (!has_place) output.draw_buffer = sources[0].take_any(global);
      pin_to_ports(
          global, output.index == 1 ? port::second_source : port::draw_buffer + output.draw_buffer);
      program.outputs.push_back(std::move(output));
    }
  }
}

}  // namespace rc::glsl
