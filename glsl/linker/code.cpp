// Gives a stage's globals their homes, and lowers its main().
#include <algorithm>

#include "glsl/limits.h"
#include "glsl/linker/steps.h"

namespace rc::glsl {
namespace {

using shader::Pin;

// Fragments read the colour of the side that shows, and the rasterizer reads the rest.
bool is_wanted(const Pin& pin, const shader::Code* next, bool is_rasterized) {
  namespace port = shader::port;
  const bool is_varying = pin.port >= port::varying && pin.port < port::draw_buffer;
  if (next == nullptr) return !is_varying;
  if (is_rasterized && (pin.port < port::color || pin.port == port::layer)) return true;
  const bool is_back = pin.port == port::back_color || pin.port == port::back_secondary_color;
  const int read_as = is_rasterized && is_back ? pin.port - 1 : pin.port;
  return std::ranges::any_of(next->inputs, [&](const Pin& input) {
    return input.port == read_as && input.component == pin.component;
  });
}

Surroundings surroundings_of(const LinkedStage& stage, const shader::Linked& program) {
  Surroundings surroundings{stage.stage, stage.definitions};
  const auto add_samplers = [&](const std::string&, const Type& leaf, int first) {
    for (int i = 0; leaf.base == Base::sampler && i < leaf.words(); ++i) {
      surroundings.samplers.emplace_back(program.initial_words[first + i], data_type_of(leaf));
    }
  };
  for (const Global& global : stage.globals) {
    if (!global.is_used || !global.type.holds(Base::sampler)) continue;
    for_each_leaf("", global.type, Packing::tight, global.first, add_samplers);
  }
  return surroundings;
}

class StageLowering {
 public:
  StageLowering(LinkedStage& stage, shader::Linked& program)
      : stage_(stage),
        program_(program),
        lowering_(builder_, with_emission(surroundings_of(stage, program))) {}

  shader::Code run(const shader::Code* next) {
    for (Global& global : stage_.globals) {
      if (!global.is_used && global.is_captured.empty()) continue;
      const Place place = make_home(global);
      for (const Variable* declaration : global.declarations) {
        lowering_.bind(*declaration, place, global.instances);
      }
      if (global.is(Storage::out)) add_output(global, place, next);
    }
    if (stage_.stage == Stage::geometry) {
      if (std::ssize(pins_) * stage_.geometry.most_vertices > limits::geometry_components) {
        fail({}, "{} vertices of {} components pass the limit of {} components in all",
             stage_.geometry.most_vertices, pins_.size(), limits::geometry_components);
      }
      emitted_ = lowering_.memory().allocate(int_type, false);
    }
    for (const Unit* unit : stage_.units) lowering_.call(unit->start);
    lowering_.call(*stage_.main);
    if (stage_.stage != Stage::geometry) emit();
    list_builtin_uniforms();
    shader::Code code = builder_.finish();
    code.outputs = pins_;  // even if it never emits
    return code;
  }

 private:
  struct Output {
    Place place;
    std::vector<int> words;  // those that have pins
  };

  Surroundings with_emission(Surroundings surroundings) {
    surroundings.emit_vertex = [this] {
      const Number count = lowering_.memory().load(emitted_)[0];
      builder_.branch((count < stage_.geometry.most_vertices).id(), [this] { emit(); });
      lowering_.memory().store(emitted_, {count + 1});
    };
    return surroundings;
  }

  Number input(int port, int component) {
    const Pin pin{static_cast<std::uint8_t>(port), static_cast<std::uint8_t>(component)};
    return {builder_, builder_.input(pin), Base::float_};
  }

  Place make_home(Global& global) {
    Memory& memory = lowering_.memory();
    if (global.is(Storage::uniform)) return make_uniform(global);
    if (global.qualifiers.starts_at_top || global.qualifiers.has_whole_centers) {
      return make_coordinates(global);
    }
    if (global.is(Storage::in)) {
      global.pins.resize(global.words());
      return {std::make_shared<Home>(Home{.kind = Home::inputs, .pins = global.pins}), global.type};
    }
    // Its declaration will give it a value to keep.
    if (global.has_initializer && global.written == 0 && global.declarations.size() == 1) {
      return memory.hold(global.type, std::vector<Word>(global.words()));
    }
    Place place = memory.allocate(float_type.with_length(global.words()), global.is_indexed);
    place.type = global.type;
    if (global.port == shader::port::depth) memory.store(place, {input(shader::port::position, 2)});
    return place;
  }

  Place make_coordinates(const Global& global) {
    Value value;
    for (int i = 0; i < 4; ++i) value.push_back(input(shader::port::position, i));
    if (global.qualifiers.starts_at_top) value[1] = input(shader::port::pass_size, 1) - value[1];
    for (int i = 0; i < 2 && global.qualifiers.has_whole_centers; ++i) value[i] = value[i] - 0.5;
    return lowering_.memory().hold(global.type, value);
  }

  Place make_uniform(Global& global) {
    if (global.block != nullptr) {
      return {std::make_shared<Home>(
                  Home{Home::block, shader::memory::first_block + global.block_number}),
              global.type, global.packing(), global.first};
    }
    const std::vector<Word>& words = program_.initial_words;
    auto home = std::make_shared<Home>(Home{Home::uniforms, global.first});
    if (global.is_builtin()) {
      home->is_read.resize(global.words());
    } else if (global.type.holds(Base::sampler)) {
      home->words.assign(words.begin() + global.first,
                         words.begin() + global.first + global.words());
    }
    return {std::move(home), global.type};
  }

  void add_output(const Global& global, const Place& place, const shader::Code* next) {
    const bool is_rasterized = stage_.stage == Stage::geometry || !program_.code(Stage::geometry);
    Output output{place};
    for (int word = 0; word < std::ssize(global.pins); ++word) {
      const std::optional<Pin>& pin = global.pins[word];
      const bool is_captured = !global.is_captured.empty() && global.is_captured[word];
      if (!is_captured &&
          !(pin && global.is_written(word) && is_wanted(*pin, next, is_rasterized))) {
        continue;
      }
      pins_.push_back(*pin);
      output.words.push_back(word);
    }
    if (!output.words.empty()) outputs_.push_back(std::move(output));
  }

  void emit() {
    std::vector<Id> values;
    for (const Output& output : outputs_) {
      Place word = output.place;
      word.type = float_type;
      for (const int offset : output.words) {
        word.offset = offset;
        values.push_back(lowering_.memory().load(word)[0].id());
      }
    }
    builder_.emit(pins_, values);
  }

  // Only what the code reads, since a draw pays for each.
  void list_builtin_uniforms() {
    for (const Global& global : stage_.globals) {
      if (!global.is_used || !global.is(Storage::uniform) || !global.is_builtin()) continue;
      const Home& home = *lowering_.place_of(*global.declarations[0]).home;
      const auto list = [&](const std::string& name, Type leaf, int first) {
        int words = leaf.words();
        while (words > 0 && !home.is_read[first + words - 1]) --words;
        if (words == 0) return;
        if (leaf.is_array()) leaf.length = (words - 1) / leaf.element().words() + 1;
        list_builtin(
            {named(name, leaf, global.where), true, false, static_cast<Word>(home.first + first)});
      };
      for_each_leaf(std::string(global.name), global.type, Packing::tight, 0, list);
    }
  }

  void list_builtin(shader::Uniform uniform) {
    const auto twin = std::ranges::find(program_.uniforms, uniform.name, &shader::Uniform::name);
    if (twin == program_.uniforms.end()) return program_.uniforms.push_back(std::move(uniform));
    twin->array_size = std::max(twin->array_size, uniform.array_size);
  }

  LinkedStage& stage_;
  shader::Linked& program_;
  Builder builder_;
  Lowering lowering_;
  std::vector<Pin> pins_;
  std::vector<Output> outputs_;
  Place emitted_;  // how many vertices a geometry shader has made
};

}  // namespace

shader::Code lower_stage(LinkedStage& stage, const shader::Code* next, shader::Linked& program) {
  return placing_errors(stage.main->where, [&] { return StageLowering(stage, program).run(next); });
}

}  // namespace rc::glsl
