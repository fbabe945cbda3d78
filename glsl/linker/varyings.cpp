// Matches one stage's outputs with the next one's inputs, and packs them word by word.
#include <algorithm>

#include "glsl/limits.h"
#include "glsl/linker/steps.h"

namespace rc::glsl {
namespace {

using shader::Interpolation;

// Words of an output that transform feedback takes.
struct Capture {
  std::string name;
  Global* output;
  Type type;
  int first;
};

Interpolation interpolation_of(const Variable& variable) {
  return variable.qualifiers.interpolation.value_or(Interpolation::smooth);
}

void match_varying(const Global& output, const Global& input, const LinkedStage& reader) {
  const Dialect& dialect = reader.dialect();
  const bool is_per_vertex = reader.stage == Stage::geometry;
  const Type type = is_per_vertex && !input.block ? input.type.element() : input.type;
  const Position& where = input.where;
  // Unless it is used, a block's array may have come out shorter in one stage, for want of a size.
  if ((input.is_used || !input.block) && !is_same(type, output.type)) {
    fail(where, "{} is {} here, but the stage before gives {}", input.name, type, output.type);
  }
  if (input.block && output.block->length != (is_per_vertex ? 0 : input.block->length)) {
    fail(where, "the block {} has another size in the stage before", input.block->name);
  }
  if (interpolation_of(input) != interpolation_of(output)) {
    fail(where, "{} is {} here, but {} in the stage before", input.name,
         rc::name_of(interpolation_of(input)), rc::name_of(interpolation_of(output)));
  }
  if (input.qualifiers.is_invariant != output.qualifiers.is_invariant && dialect.has(only_legacy) &&
      !input.block) {
    fail(where, "{} must be invariant in both stages, or in neither", input.name);
  }
}

void match_builtins(const LinkedStage& writer, const LinkedStage& reader) {
  for (const std::string color : {"Color", "SecondaryColor"}) {
    const Global* const input = reader.find(Storage::in, "gl_" + color);
    for (const std::string& name : {"gl_Front" + color, "gl_Back" + color}) {
      if (input == nullptr || !input->is_used || !writer.writes(name)) continue;
      if (writer.find(Storage::out, name)->qualifiers.interpolation !=
          input->qualifiers.interpolation) {
        fail(input->where, "{} and {} must be redeclared alike", name, input->name);
      }
    }
  }
  if (!reader.dialect().is_es()) return;
  for (const auto& [from, to] :
       {std::pair("gl_Position", "gl_FragCoord"), {"gl_PointSize", "gl_PointCoord"}}) {
    const Global *output = writer.find(Storage::out, from), *input = reader.find(Storage::in, to);
    if (input && input->qualifiers.is_invariant && !(output && output->qualifiers.is_invariant)) {
      fail(input->where, "{} can be invariant only if {} is", to, from);
    }
  }
}

// Each output that is read, with its input.
std::vector<std::pair<Global*, Global*>> match_stages(const LinkedStage& writer,
                                                      LinkedStage& reader) {
  match_builtins(writer, reader);
  for (const auto& [key, block] : reader.blocks) {
    const auto other = writer.blocks.find({Storage::out, block->name});
    if (block->storage != Storage::in || other == writer.blocks.end()) continue;
    match_blocks(*other->second, *block);
  }
  std::vector<std::pair<Global*, Global*>> pairs;
  for (Global& input : reader.globals) {
    if (!input.is(Storage::in) || input.port) continue;
    Global* const output = writer.find(Storage::out, input.full_name());
    if (output != nullptr) match_varying(*output, input, reader);
    if (!input.is_used) continue;
    if (output == nullptr) {
      std::vector<std::string_view> names;
      for (const Global& other : writer.globals) {
        if (other.is(Storage::out)) names.push_back(other.name);
      }
      fail(input.where, "the {} shader has no output {}{}", rc::name_of(writer.stage),
           input.full_name(), input.block ? "" : hint_for(input.name, names));
    }
    if (!reader.dialect().has({130, 100}) && output->written == 0) {
      fail(input.where, "the vertex shader never writes {}", input.name);
    }
    if (output->is_used) pairs.emplace_back(output, &input);
  }
  return pairs;
}

// A name is that of a leaf, or of one element of that.
Capture find_capture(const LinkedStage& writer, const std::string& name) {
  std::optional<Capture> found;
  for (const auto& [key, output] : writer.by_name) {
    if (key.first != Storage::out || output->words() > limits::varying_components) continue;
    const auto visit = [&, global = output](const std::string& leaf, const Type& type, int first) {
      if (leaf == name) found = {name, global, type, first};
      for (int i = 0; name.starts_with(leaf) && i < type.length; ++i) {
        if (name != fmt::format("{}[{}]", leaf, i)) continue;
        found = {name, global, type.element(), first + i * type.element().words()};
      }
    };
    const Block* const block = output->block;
    for (int i = 0; i < output->instances; ++i) {
      const std::string whole = !block || block->instance.empty() ? std::string(output->name)
                                : block->length == 0
                                    ? output->full_name()
                                    : fmt::format("{}[{}].{}", block->name, i, output->name);
      for_each_leaf(whole, output->type, Packing::tight, i * output->type.words(), visit);
    }
  }
  if (!found) {
    fail({}, "transform feedback names {}, which is no output of the {} shader", name,
         rc::name_of(writer.stage));
  }
  return *found;
}

std::vector<Capture> find_captures(const LinkedStage* writer, const LinkOptions& options) {
  if (options.captured.empty()) return {};
  if (writer == nullptr) fail({}, "transform feedback needs a vertex shader");
  std::vector<Capture> captures;
  int words = 0;
  for (const std::string& name : options.captured) {
    const Capture& capture = captures.emplace_back(find_capture(*writer, name));
    std::vector<bool>& is_captured = capture.output->is_captured;
    is_captured.resize(capture.output->words());
    for (int word = capture.first; word < capture.first + capture.type.words(); ++word) {
      if (is_captured[word]) fail({}, "transform feedback names {} twice", name);
      is_captured[word] = true;
    }
    words = (options.captures_apart ? 0 : words) + capture.type.words();
    const int limit =
        options.captures_apart ? limits::separate_components : limits::interleaved_components;
    if (words > limit) {
      fail({}, "with {}, transform feedback passes the limit of {} components", name, limit);
    }
  }
  if (options.captures_apart && captures.size() > limits::separate_attributes) {
    fail({}, "transform feedback has at most {} separate buffers", limits::separate_attributes);
  }
  return captures;
}

// Gives the next free words to those of an output that a test picks.
template <class IsWanted>
void pack_output(Global& output, int& next_word, const IsWanted& is_wanted) {
  output.pins.resize(output.words());
  for (int word = 0; word < output.words(); ++word) {
    if (output.pins[word] || !is_wanted(word)) continue;
    if (next_word >= limits::varying_components) {
      fail(output.where, "with {}, the outputs pass the limit of {} components", output.name,
           limits::varying_components);
    }
    output.pins[word] =
        shader::Pin{static_cast<std::uint8_t>(shader::port::varying + next_word / 4),
                    static_cast<std::uint8_t>(next_word % 4)};
    ++next_word;
  }
}

// A geometry shader has the output once for each vertex.
void connect(const Global& output, Global& input, const LinkedStage& reader) {
  const shader::Pin manner = reader.manner_of(input);
  for (int word = 0; word < input.words(); ++word) {
    std::optional<shader::Pin>& pin = input.pins.emplace_back(output.pins[word % output.words()]);
    if (!pin) continue;
    pin = {pin->port,
           pin->component,
           static_cast<std::uint8_t>(word / output.words()),
           manner.interpolation,
           manner.is_centroid,
           manner.is_stated};
  }
}

}  // namespace

void place_varyings(LinkedStage* writer, LinkedStage* reader, const LinkOptions& options,
                    shader::Linked& program) {
  std::vector<std::pair<Global*, Global*>> pairs;
  if (writer != nullptr && reader != nullptr) pairs = match_stages(*writer, *reader);
  int next_word = 0;
  const auto manner_of = [&](const std::pair<Global*, Global*>& pair) {
    const shader::Pin pin = reader->manner_of(*pair.second);
    return std::pair(pin.interpolation, pin.is_centroid);
  };
  std::ranges::stable_sort(pairs, {}, manner_of);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    Global& output = *pairs[i].first;
    pack_output(output, next_word, [&](int word) { return output.is_written(word); });
    connect(output, *pairs[i].second, *reader);
    const bool ends_port = i + 1 == pairs.size() || manner_of(pairs[i + 1]) != manner_of(pairs[i]);
    if (ends_port) next_word = (next_word + 3) / 4 * 4;
  }
  for (const Capture& capture : find_captures(writer, options)) {
    Global& output = *capture.output;
    pack_output(output, next_word, [&](int word) { return output.is_captured[word]; });
    shader::CapturedVarying& captured = program.captured.emplace_back(
        shader::CapturedVarying{named(capture.name, capture.type, output.where)});
    for (int i = 0; i < capture.type.words(); ++i) {
      captured.pins.push_back(*output.pins[capture.first + i]);
    }
  }
}

}  // namespace rc::glsl
