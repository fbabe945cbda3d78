#include <algorithm>
#include <set>

#include "glsl/limits.h"
#include "glsl/linker/steps.h"

namespace rc::glsl {
namespace {

// The same uniform in each stage that declares it.
using Twins = std::vector<Global*>;

// A size that no shader states is the greatest that any stage needs.
void match_twins(const Twins& twins, const Dialect& dialect) {
  const auto is_sized = [](const Global* twin) {
    return std::ranges::any_of(twin->declarations,
                               [](const Variable* v) { return v->type.length >= 0; });
  };
  const Global& first =
      **std::ranges::max_element(twins, {}, [](const Global* g) { return g->type.length; });
  for (Global* twin : twins) {
    if (!is_sized(twin) && first.type.is_array()) twin->type.length = first.type.length;
    if (!is_same(twin->type, first.type)) {
      fail(twin->where, "the uniform {} is {} here, but {} in another stage", twin->name,
           twin->type, first.type);
    }
    const bool both_matter = dialect.has({never, 300}) || (twin->is_used && first.is_used);
    if (twin->qualifiers.precision != first.qualifiers.precision && both_matter && !twin->block &&
        !dialect.is_lenient) {
      fail(twin->where, "the uniform {} has another precision in another stage", twin->name);
    }
  }
}

// OpenGL 3.3, section 2.11.4: an active array ends with the highest index that is used.
int unread_elements_of(const Twins& twins) {
  const Type& type = twins[0]->type;
  if (!type.is_array() || type.record != nullptr) return 0;
  int extent = 1;
  for (const Global* twin : twins) {
    const bool is_whole = twin->whole_mentions > 0 || twin->has_initializer;
    extent = std::max(extent, is_whole ? type.length : twin->extent);
  }
  return type.length - extent;
}

void place_plain(const Twins& twins, shader::Linked& program) {
  const Global& global = *twins[0];
  std::vector<Word>& words = program.initial_words;
  const std::size_t first = words.size();
  if (first + global.type.words() > limits::uniform_words) {
    fail(global.where, "the uniforms hold more numbers than the limit of {}",
         limits::uniform_words);
  }
  words.resize(first + global.type.words());
  std::span<const Word> value;
  for (Global* twin : twins) {
    twin->first = static_cast<int>(first);
    if (!value.empty() && !twin->value.empty() && !std::ranges::equal(value, twin->value)) {
      fail(twin->where, "the uniform {} has another initialiser in another stage", twin->name);
    }
    if (!twin->value.empty()) value = twin->value;
  }
  std::ranges::copy(value, words.begin() + global.first);
  if (global.is_builtin()) return;  // it is listed once the code is known

  const bool is_used = std::ranges::any_of(twins, &Global::is_used);
  const auto add = [&](const std::string& name, const Type& leaf, int offset) {
    shader::Uniform uniform{named(name, leaf, global.where), is_used, !value.empty(),
                            static_cast<Word>(offset)};
    uniform.unread_elements = unread_elements_of(twins);
    if (leaf.base == Base::sampler) uniform.first = program.samplers.size();
    for (Word& word : std::span(words).subspan(offset, leaf.words())) {
      if (leaf.base == Base::bool_) word &= 1;
      if (leaf.base != Base::sampler) continue;
      word = program.samplers.size();  // where the code finds it
      program.samplers.push_back(uniform.type);
    }
    program.uniforms.push_back(std::move(uniform));
  };
  for_each_leaf(std::string(global.name), global.type, Packing::tight, static_cast<int>(first),
                add);
}

// Every layout is std140's.
void place_block(const Block& block, const std::map<std::string, Twins>& uniforms,
                 std::span<const LinkedStage> stages, shader::Linked& program) {
  const auto number = static_cast<int>(program.blocks.size());
  shader::UniformBlock placed;
  int end = 0;
  for (const Variable* member : block.members) {
    const Twins& twins = uniforms.at(member->full_name());
    const Type& type = twins[0]->type;
    const Packing packing = twins[0]->packing();
    const int first = aligned(end, type, packing);
    end = first + type.words(packing);
    if (4 * end > limits::uniform_block_bytes) {
      fail(block.where, "the block {} is larger than the limit of {} bytes", block.name,
           limits::uniform_block_bytes);
    }
    for (Global* twin : twins) std::tie(twin->first, twin->block_number) = std::pair(first, number);
    for (const LinkedStage& stage : stages) {
      const Global* const own = stage.find(Storage::uniform, member->full_name());
      if (own != nullptr && own->is_used) placed.is_used_by[static_cast<int>(stage.stage)] = true;
    }
    const auto add = [&](const std::string& name, const Type& leaf, int offset) {
      program.uniforms.push_back(
          {named(name, leaf, member->where), true, false, 4 * static_cast<Word>(offset), number,
           leaf.is_array() ? 4 * leaf.stride(packing) : 0, leaf.columns > 1 ? 16 : 0,
           leaf.columns > 1 && packing == Packing::row_major});
    };
    for_each_leaf(block.instance.empty() ? std::string(member->name) : member->full_name(), type,
                  packing, first, add);
  }
  placed.bytes = (end + 3) / 4 * 16;
  if (number + std::max(block.length, 1) > limits::combined_uniform_blocks) {
    fail(block.where, "there are more uniform blocks than the limit of {}",
         limits::combined_uniform_blocks);
  }
  for (int i = 0; i < std::max(block.length, 1); ++i) {
    placed.name = block.length > 0 ? fmt::format("{}[{}]", block.name, i) : std::string(block.name);
    program.blocks.push_back(placed);
  }
}

void place_blocks(std::span<const LinkedStage> stages, const std::map<std::string, Twins>& uniforms,
                  shader::Linked& program) {
  std::set<std::string_view> placed;
  for (const LinkedStage& stage : stages) {
    for (const Unit* unit : stage.units) {
      for (const Block& block : unit->blocks) {
        if (block.storage == Storage::uniform && placed.insert(block.name).second) {
          place_block(block, uniforms, stages, program);
        }
      }
    }
  }
}

void match_uniform_blocks(std::span<const LinkedStage> stages) {
  std::map<std::string_view, const Block*> firsts;
  for (const LinkedStage& stage : stages) {
    for (const auto& [key, block] : stage.blocks) {
      if (block->storage != Storage::uniform) continue;
      const Block& first = *firsts.emplace(block->name, block).first->second;
      match_blocks(first, *block);
      if (first.length != block->length || first.instance.empty() != block->instance.empty()) {
        fail(block->where, "the block {} has another instance in another stage", block->name);
      }
    }
  }
}

void check_limits(const LinkedStage& stage, const shader::Linked& program) {
  int words = 0, samplers = 0;
  const auto tally = [&](const std::string&, const Type& leaf, int) {
    (leaf.base == Base::sampler ? samplers : words) += leaf.words();
  };
  for (const Global& global : stage.globals) {
    if (!global.is(Storage::uniform) || !global.is_used || global.block || global.is_builtin()) {
      continue;
    }
    for_each_leaf("", global.type, Packing::tight, 0, tally);
  }
  const auto check = [&](std::int64_t count, int limit, std::string_view things) {
    if (count <= limit) return;
    fail(stage.main->where, "the {} shader uses {} {}, and the limit is {}",
         rc::name_of(stage.stage), count, things, limit);
  };
  check(words, limits::uniform_components, "components of uniforms");
  check(samplers, limits::samplers, "samplers");
  const auto is_used = [&](const auto& block) {
    return block.is_used_by[static_cast<int>(stage.stage)];
  };
  check(std::ranges::count_if(program.blocks, is_used), limits::uniform_blocks, "uniform blocks");
}

}  // namespace

void place_uniforms(std::span<LinkedStage> stages, shader::Linked& program) {
  match_uniform_blocks(stages);
  std::map<std::string, Twins> uniforms;
  std::vector<const Twins*> in_order;
  for (LinkedStage& stage : stages) {
    for (Global& global : stage.globals) {
      if (!global.is(Storage::uniform)) continue;
      Twins& twins = uniforms[global.full_name()];
      if (twins.empty()) in_order.push_back(&twins);
      twins.push_back(&global);
    }
  }
  std::set<std::string_view> bare_names;
  for (const Twins* twins : in_order) {
    const Global& first = *twins->front();
    match_twins(*twins, stages[0].dialect());
    if ((!first.block || first.block->instance.empty()) && !bare_names.insert(first.name).second) {
      fail(first.where, "the uniform {} is in another block in another stage", first.name);
    }
    if (first.block == nullptr) place_plain(*twins, program);
  }
  place_blocks(stages, uniforms, program);
  for (const LinkedStage& stage : stages) check_limits(stage, program);
}

}  // namespace rc::glsl
