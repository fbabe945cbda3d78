#include "scenes/read/uniform_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <set>

#include "base/spelling.h"
#include "scenes/blame.h"
#include "scenes/read/uniform_numbers.h"

namespace rc {
namespace {

using shader::Uniform;

const Supply* find_supply(std::span<const Supply> table, std::string_view name) {
  const auto found = std::ranges::find(table, name, &Supply::name);
  return found == table.end() ? nullptr : &*found;
}

// A struct counts as used with all its fields, though the code may read only some.
bool is_idle_field(const Uniform& uniform, const shader::Linked& linked) {
  if (uniform.name.find('.') == std::string::npos || uniform.type.sampler || uniform.block >= 0)
    return false;
  const auto may_read_it = [&](const shader::Step& step) {
    if (step.opcode == shader::Opcode::read) return step.immediate == shader::memory::uniforms;
    return step.opcode == shader::Opcode::uniform && step.immediate >= uniform.first &&
           step.immediate < uniform.first + uniform.elements() * uniform.type.words();
  };
  return std::ranges::none_of(linked.stages, [&](const std::optional<shader::Code>& code) {
    return code && std::ranges::any_of(shader::optimize(*code).steps, may_read_it);
  });
}

// A whole uniform, or an element such as "weights[2]".
struct NamedUniform {
  const Uniform& uniform;
  std::optional<int> element;
};

class UniformReader {
 public:
  UniformReader(TextureLibrary& textures, Shader& shader) : textures_(textures), shader_(shader) {
    const shader::Linked& linked = *shader.program->linked;
    for (const Uniform& uniform : linked.uniforms) {
      if (!uniform.name.starts_with("gl_")) uniforms_[uniform.name] = &uniform;
    }
    shader.words = linked.initial_words;
    shader.words.initial().resize(shader.program->block_starts.back());
    shader.textures.resize(linked.samplers.size());
  }

  // `name` is that of a uniform, a struct or a block, or of a part of one.
  void assign(const std::string& name, const Node& node) {
    if (const auto named = find(name)) return assign_uniform(named->uniform, named->element, node);
    if (!under(name + '.').empty()) {
      for (const auto& [key, member] : node.members())
        assign(fmt::format("{}.{}", name, key), member);
    } else if (!under(name + '[').empty()) {
      assign_structs(name, node);
    } else {
      refuse_unknown(name, node);
    }
  }

  void supply_the_rest() {
    for (const auto& [name, uniform] : uniforms_) {
      if (!uniform->is_used || set_.contains(uniform)) continue;
      const Supply* supply = find_supply(supplied_uniforms(), name);
      if (supply == nullptr && name.starts_with(own_prefix))
        supply = find_supply(supplied_uniforms(), without_own_prefix(name));
      if (supply != nullptr && supply->fits(*uniform)) {
        shader_.supplies.push_back({{uniform, 0, uniform->elements()}, supply});
      } else if (!uniform->has_initializer && !is_idle_field(*uniform, *shader_.program->linked)) {
        refuse_unset(*uniform, supply);
      }
    }
  }

 private:
  std::vector<const Uniform*> under(const std::string& start) const {
    std::vector<const Uniform*> found;
    for (auto next = uniforms_.lower_bound(start);
         next != uniforms_.end() && next->first.starts_with(start); ++next)
      found.push_back(next->second);
    return found;
  }

  std::optional<NamedUniform> find(std::string_view name) const {
    if (const auto whole = uniforms_.find(name); whole != uniforms_.end())
      return NamedUniform{*whole->second};
    const std::size_t bracket = name.rfind('[');
    const auto array = uniforms_.find(name.substr(0, bracket));
    if (array == uniforms_.end() || !name.ends_with(']')) return std::nullopt;
    int index = -1;
    const char* end = std::from_chars(name.data() + bracket + 1, &name.back(), index).ptr;
    if (end != &name.back() || index < 0 || index >= array->second->array_size) return std::nullopt;
    return NamedUniform{*array->second, index};
  }

  void assign_uniform(const Uniform& uniform, std::optional<int> index, const Node& node) try {
    set_.insert(&uniform);
    if (uniform.array_size == 0 || index)
      return assign_element({&uniform, index.value_or(0)}, node);
    if (node.is_object() && !uniform.type.sampler)
      return drive({&uniform, 0, uniform.array_size}, read_array(node, uniform));
    int element = 0;
    for (const Node& value : read_short_list(node, uniform.array_size))
      assign_element({&uniform, element++}, value);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}\n{}: {} is declared as {}", error.what(),
                                 place_of(uniform.where), uniform.name, type_of(uniform)));
  }

  static std::vector<Node> read_short_list(const Node& node, int length) {
    std::vector<Node> nodes = node.list(0, length, "elements");
    if (std::ssize(nodes) < length)
      node.warn(fmt::format("sets only {} of {} elements", nodes.size(), length));
    return nodes;
  }

  void assign_structs(const std::string& name, const Node& node) {
    const auto element = [&](int index) { return fmt::format("{}[{}]", name, index); };
    int length = 0;
    while (!under(element(length)).empty()) ++length;
    int index = 0;
    for (const Node& value : read_short_list(node, length)) assign(element(index++), value);
    for (; index < length; ++index) {
      for (const Uniform* field : under(element(index))) set_.insert(field);
    }
  }

  void assign_element(const UniformRange& range, const Node& node) {
    const Uniform& uniform = *range.uniform;
    if (uniform.type.sampler) return assign_sampler(uniform, uniform.first + range.first, node);
    if (!node.is_string() || node.string().starts_with('#'))
      return drive(range, read_numbers(node, uniform.type));
    const Supply* key = find_supply(material_numbers(), node.string());
    if (key == nullptr) {
      node.fail(fmt::format(R"({} is no number, "#rrggbb" or key of a material; {})",
                            in_quotes(node.string()),
                            suggest(node.string(), names_in(material_numbers()))));
    }
    Uniform one = uniform;
    one.array_size = 0;
    if (!key->fits(one)) node.fail(fmt::format("a material's {} is a {}", key->name, key->type));
    shader_.supplies.emplace_back(range, key);
  }

  void drive(const UniformRange& range, Animated<Numbers> numbers) {
    shader_.words.drive(std::move(numbers),
                        [range, &program = *shader_.program](auto& words, const Numbers& values) {
                          store(program, range, {std::begin(values), values.size()}, words);
                        });
  }

  void assign_sampler(const Uniform& uniform, std::uint32_t place, const Node& name) {
    const shader::DataType& type = uniform.type;
    const bool is_cube = type.sampler == shader::SamplerShape::cube;
    if (!name.is_string()) name.fail_expecting("a texture's name");
    if ((!is_cube && type.sampler != shader::SamplerShape::d2) ||
        type.scalar != shader::Scalar::float_)
      name.fail("a scene's textures suit only sampler2D, samplerCube and sampler2DShadow");
    const auto key = material_map_named(name.string(), textures_);
    const TextureHandle texture = key ? nullptr : textures_.named(name).texture();
    if (is_cube != (texture && texture->is_cube_map())) {
      name.fail(is_cube ? R"(names no cube map; a scene's texture makes one of six "faces")"
                        : "names a cube map");
    }
    if (type.compares != (texture && texture->sampler.compare)) {
      name.fail(type.compares ? R"(names no depth texture that has "compare")"
                              : "names a texture that compares");
    }
    std::erase_if(shader_.maps, [&](const auto& map) { return map.first == place; });
    if (key) shader_.maps.emplace_back(place, *key);
    shader_.textures[place] = texture;
  }

  [[noreturn]] void refuse_unknown(const std::string& name, const Node& node) const {
    std::vector<std::string_view> names;
    for (const auto& entry : uniforms_) {
      if (!entry.first.starts_with(own_prefix)) names.push_back(entry.first);
    }
    node.fail(fmt::format("the shader declares no uniform {}; {}", in_quotes(name),
                          suggest(name, names)));
  }

  [[noreturn]] static void refuse_unset(const Uniform& uniform, const Supply* supply) {
    std::string advice = fmt::format(R"(give --uniform {}={}, or set it under "uniforms")",
                                     uniform.name, uniform.type.sampler ? "IMAGE" : "VALUE");
    if (supply != nullptr)
      advice = fmt::format("declare it as {} to have it supplied, or {}", supply->type, advice);
    fail_at(place_of(uniform.where), fmt::format("nothing sets the uniform {} {}; {}",
                                                 type_of(uniform), uniform.name, advice));
  }

  TextureLibrary& textures_;
  Shader& shader_;
  std::map<std::string_view, const Uniform*> uniforms_;
  std::set<const Uniform*> set_;
};

}  // namespace

void read_uniforms(const std::optional<Node>& uniforms, TextureLibrary& textures, Shader& shader) {
  UniformReader reader(textures, shader);
  if (uniforms) {
    // In this order, "light.colour" overrides that part of "light".
    const auto members = uniforms->members();
    for (const auto& [name, value] : std::map(members.begin(), members.end()))
      reader.assign(std::string(name), value);
  }
  reader.supply_the_rest();
}

}  // namespace rc
