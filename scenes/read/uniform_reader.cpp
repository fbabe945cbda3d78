#include "scenes/read/uniform_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <set>
#include <valarray>

#include "base/spelling.h"
#include "scenes/blame.h"
#include "scenes/read/values.h"

namespace rc {
namespace {

using shader::Uniform;
using Numbers = std::valarray<double>;

double read_scalar(const Node& node, shader::Scalar scalar) {
  if (scalar == shader::Scalar::float_) return node.number();
  if (scalar == shader::Scalar::bool_) return node.boolean() ? 1 : 0;
  const double lowest = scalar == shader::Scalar::uint ? 0 : -0x1p31;
  const double value = Range{lowest, lowest + 0x1p32 - 1}.read(node);
  if (value != std::floor(value)) node.fail_expecting("a whole number");
  return value;
}

// Column by column. There may be keys for the whole, for a row, or for one number.
Animated<Numbers> read_numbers(const Node& node, const shader::DataType& type) {
  if (node.is_object()) {
    return read_keys<Numbers>(node, [&](const Node& value) { return read_numbers(value, type); });
  }
  if (type.words() == 1) return Numbers{read_scalar(node, type.scalar)};
  if (node.is_string() && type.scalar == shader::Scalar::float_ && type.columns == 1 &&
      type.rows >= 3) {
    const dvec4 color = read_color(node).initial();
    return Numbers(&color.r, type.rows);
  }
  const char* of_what = type.columns > 1                       ? "rows"
                        : type.scalar == shader::Scalar::bool_ ? "booleans"
                                                               : "numbers";
  Animated<Numbers> numbers(Numbers(type.words()));
  std::size_t row = 0;
  for (const Node& part : node.list(type.rows, type.rows, of_what)) {
    const std::slice places(row++, type.columns, type.rows);
    numbers.drive(read_numbers(part, {type.scalar, type.columns}),
                  [places](Numbers& whole, const Numbers& values) { whole[places] = values; });
  }
  return numbers;
}

const Supply* find_supply(std::span<const Supply> table, std::string_view name) {
  const auto found = std::ranges::find(table, name, &Supply::name);
  return found == table.end() ? nullptr : &*found;
}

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
    if (const auto range = find_range(name)) return assign_range(*range, node);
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
      } else if (!uniform->has_initializer) {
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

  // A whole uniform, or an element such as "weights[2]".
  std::optional<std::pair<const Uniform*, std::optional<int>>> find_range(
      std::string_view name) const {
    if (const auto whole = uniforms_.find(name); whole != uniforms_.end())
      return {{whole->second, std::nullopt}};
    const std::size_t bracket = name.rfind('[');
    const auto array = uniforms_.find(name.substr(0, bracket));
    if (array == uniforms_.end() || !name.ends_with(']')) return std::nullopt;
    int index = -1;
    const char* end = std::from_chars(name.data() + bracket + 1, &name.back(), index).ptr;
    if (end != &name.back() || index < 0 || index >= array->second->array_size) return std::nullopt;
    return {{array->second, index}};
  }

  void assign_range(const std::pair<const Uniform*, std::optional<int>>& target,
                    const Node& node) try {
    const Uniform& uniform = *target.first;
    set_.insert(&uniform);
    if (uniform.array_size == 0 || target.second)
      return assign_element({&uniform, target.second.value_or(0)}, node);
    if (node.is_object() && !uniform.type.sampler)
      return drive({&uniform, 0, uniform.array_size}, read_array(node, uniform));
    int element = 0;
    for (const Node& value : read_short_list(node, uniform.array_size))
      assign_element({&uniform, element++}, value);
  } catch (const InputError& error) {
    const Uniform& uniform = *target.first;
    throw InputError(fmt::format("{}\n{}: {} is declared as {}", error.what(),
                                 place_of(uniform.where), uniform.name, type_of(uniform)));
  }

  static std::vector<Node> read_short_list(const Node& node, int length) {
    std::vector<Node> nodes = node.list(0, length, "elements");
    if (std::ssize(nodes) < length)
      node.warn(fmt::format("sets only {} of {} elements", nodes.size(), length));
    return nodes;
  }

  // For keys whose values are whole arrays.
  static Animated<Numbers> read_array(const Node& node, const Uniform& uniform) {
    if (node.is_object())
      return read_keys<Numbers>(node,
                                [&](const Node& value) { return read_array(value, uniform); });
    const std::size_t size = uniform.type.words();
    Animated<Numbers> numbers(Numbers(uniform.array_size * size));
    std::size_t element = 0;
    for (const Node& value : node.list(uniform.array_size, uniform.array_size, "elements")) {
      const std::slice places(element++ * size, size, 1);
      numbers.drive(read_numbers(value, uniform.type),
                    [places](Numbers& whole, const Numbers& part) { whole[places] = part; });
    }
    return numbers;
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
    if (place >= shader_.textures.size()) return;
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
