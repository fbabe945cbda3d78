#include "glsl/lowering/memory.h"

#include <algorithm>
#include <utility>

namespace rc::glsl {
namespace {

constexpr std::size_t most_lowering_work = std::size_t{8} * limits::shader_steps;

template <class Visit>
void walk_words(const Type& type, Packing packing, int offset, const Visit& visit) {
  if (type.is_array()) {
    const int stride = type.stride(packing);
    for (int i = 0; i < type.length; ++i) {
      walk_words(type.element(), packing, offset + i * stride, visit);
    }
  } else if (type.record != nullptr) {
    for (const Struct::Field& field : type.record->fields) {
      walk_words(field.type, packing, offset + field.offsets[static_cast<int>(packing)], visit);
    }
  } else {
    const bool by_rows = packing == Packing::row_major && type.columns > 1;
    const int major = type.stride(packing);
    for (int column = 0; column < type.columns; ++column) {
      for (int row = 0; row < type.rows; ++row) {
        visit(offset + (by_rows ? row * major + column : column * major + row), type.base);
      }
    }
  }
}

void add_subscript(Place& place, const Number& index, int count, int stride) {
  const Number low = index.base() == Base::uint ? index : max(index, 0);
  const Number clamped = count == 1 ? index.like(0) : min(low, count - 1).as_bits_of(Base::int_);
  if (const std::optional<Word> known = clamped.constant()) {
    place.offset += static_cast<int>(*known) * stride;
  } else {
    place.subscripts.push_back({clamped, count, stride});
  }
}

// What the subscripts add to a place's offset.
Number displacement_of(const Place& place, Builder& builder) {
  Number sum(builder, builder.constant(0), Base::int_);
  for (const auto& [index, count, stride] : place.subscripts) sum = sum + index * stride;
  return sum;
}

// Calls back with each displacement that the subscripts can give, and whether they give it.
template <class Visit>
void for_each_choice(std::span<const Place::Subscript> subscripts, int displacement,
                     const Number& is_chosen, const Visit& visit) {
  if (subscripts.empty()) return visit(displacement, is_chosen);
  const Place::Subscript& first = subscripts[0];
  for (int i = 0; i < first.count; ++i) {
    for_each_choice(subscripts.subspan(1), displacement + i * first.stride,
                    equal(first.index, i) & is_chosen, visit);
  }
}

}  // namespace

void fail_as_too_long(const Position& where) {
  fail(where,
       "with its functions written out, the shader is longer than the limit of {} operations",
       limits::shader_steps);
}

void Memory::spend(std::size_t words) {
  work_ += words;
  if (work_ > most_lowering_work) fail_as_too_long({});
}

template <class Visit>
void Memory::for_each_word(const Place& place, const Visit& visit) {
  spend(place.type.words() * (place.type.record != nullptr ? place.type.record->depth : 1));
  if (!place.type.is_vector()) return walk_words(place.type, place.packing, place.offset, visit);
  for (int i = 0; i < place.type.rows; ++i) {
    visit(place.offset + place.components[i], place.type.base);
  }
}

Place Memory::allocate(const Type& type, bool is_indexed) {
  const int words = type.words();
  return {std::make_shared<Home>(
              is_indexed ? Home{Home::array, builder_.declare_array(words)}
                         : Home{Home::variables, static_cast<int>(builder_.declare(words))}),
          type};
}

Place Memory::hold(const Type& type, const Value& value, bool is_indexed) {
  const auto is_constant = [](const Number& number) { return number.constant().has_value(); };
  const bool is_table = !type.is_basic() && std::ranges::all_of(value, is_constant);
  if (is_indexed && !is_table) {
    Place place = allocate(type, true);
    store(place, value);
    return place;
  }
  auto home = std::make_shared<Home>(Home{is_table ? Home::constants : Home::values});
  for (const Number& number : value) {
    if (is_table) {
      home->words.push_back(*number.constant());
    } else {
      home->ids.push_back(number.id());
    }
  }
  return {std::move(home), type};
}

Place Memory::hold(const Type& type, std::span<const Word> words) {
  spend(words.size());
  return {std::make_shared<Home>(Home{.kind = Home::constants, .words{words.begin(), words.end()}}),
          type};
}

Id Memory::read(Home& home, int word, Base base) {
  switch (home.kind) {
    case Home::values: return home.ids[word];
    case Home::constants: return builder_.constant(home.words[word]);
    case Home::inputs:
      return home.pins[word] ? builder_.input(*home.pins[word]) : builder_.constant(0);
    case Home::variables: return builder_.get(static_cast<shader::Variable>(home.first), word);
    case Home::uniforms:
      if (!home.is_read.empty()) home.is_read[word] = true;
      return base == Base::sampler ? builder_.constant(home.words[word])
                                   : builder_.uniform(home.first + word);
    default: return read_at(home, {builder_, builder_.constant(0), Base::int_}, word, base);
  }
}

Id Memory::read_at(Home& home, const Number& displacement, int word, Base base) {
  const auto address = [&](Word first) { return (displacement + (first + word)).id(); };
  if (home.kind == Home::array) return builder_.load(home.first, address(0));
  if (home.kind == Home::block) return builder_.read(home.first, address(0));
  if (home.kind == Home::uniforms && base != Base::sampler) {
    return builder_.read(shader::memory::uniforms, address(home.first));
  }
  if (!home.table) {
    const auto [table, is_new] = tables_.try_emplace(home.words);
    if (is_new) table->second = builder_.add_constants(home.words);
    home.table = table->second;
  }
  return builder_.read(shader::memory::constants, address(*home.table));
}

Number Memory::choose(Home& home, std::span<const Place::Subscript> subscripts, int word,
                      Base base) {
  if (subscripts.empty()) return {builder_, read(home, word, base), base};
  const auto& [index, count, stride] = subscripts[0];
  Number chosen = choose(home, subscripts.subspan(1), word, base);
  for (int i = 1; i < count; ++i) {
    const Number other = choose(home, subscripts.subspan(1), word + i * stride, base);
    chosen = select(equal(index, i), other, chosen);
  }
  return chosen;
}

Value Memory::load(const Place& place) {
  Home& home = *place.home;
  const bool is_chain = place.subscripts.empty() || home.kind == Home::values ||
                        home.kind == Home::inputs || home.kind == Home::variables;
  const Number displacement = is_chain ? Number() : displacement_of(place, builder_);
  if (!is_chain) std::fill(home.is_read.begin(), home.is_read.end(), true);
  const bool has_short_booleans = home.kind == Home::uniforms || home.kind == Home::block;
  Value value;
  value.reserve(place.type.words());
  for_each_word(place, [&](int word, Base base) {
    const Number number = is_chain
                              ? choose(home, place.subscripts, word, base)
                              : Number(builder_, read_at(home, displacement, word, base), base);
    value.push_back(base == Base::bool_ && has_short_booleans ? ~equal(number, 0) : number);
  });
  return value;
}

void Memory::store(const Place& place, const Value& value) {
  const Home& home = *place.home;
  const auto variables = static_cast<shader::Variable>(home.first);
  const auto store_each = [&](const auto& store_word) {
    auto next = value.begin();
    for_each_word(place, [&](int word, Base) { store_word(word, *next++); });
  };
  if (home.kind == Home::array) {
    const Number displacement = displacement_of(place, builder_);
    store_each([&](int word, const Number& number) {
      builder_.store(home.first, (displacement + word).id(), number.id());
    });
    return;
  }
  const Number always(builder_, builder_.constant(shader::true_word), Base::bool_);
  for_each_choice(place.subscripts, 0, always, [&](int displacement, const Number& is_chosen) {
    store_each([&](int word, const Number& number) {
      Id id = number.id();
      if (!place.subscripts.empty()) {
        const Id old = builder_.get(variables, displacement + word);
        id = builder_.apply(Opcode::select, is_chosen.id(), id, old);
      }
      builder_.set(variables, displacement + word, id);
    });
  });
}

Place field_of(Place place, int field) {
  const Struct::Field& known = place.type.record->fields[field];
  place.type = known.type;
  place.offset += known.offsets[static_cast<int>(place.packing)];
  return place;
}

Place swizzle_of(Place place, int picks, int count) {
  const std::array<int, 4> old = place.components;
  for (int i = 0; i < count; ++i) place.components[i] = old[picks >> 2 * i & 3];
  if (count == 1) place.offset += std::exchange(place.components[0], 0);
  place.type.rows = count;
  return place;
}

Place part_of(Place place, const Number& index) {
  const Type whole = std::exchange(place.type, place.type.part());
  if (whole.is_vector()) {  // whose components may lie in any order
    const std::array<int, 4> words = std::exchange(place.components, {0, 1, 2, 3});
    const int reach = *std::max_element(words.begin(), words.begin() + whole.rows) + 1;
    Number word = index;
    if (!std::equal(words.begin(), words.begin() + whole.rows, place.components.begin())) {
      word = index.like(words[0]);
      for (int i = 1; i < whole.rows; ++i) word = select(index < i, word, words[i]);
    }
    add_subscript(place, word, reach, 1);
  } else if (whole.is_matrix() && place.packing == Packing::row_major) {
    place.components = {0, 4, 8, 12};
    add_subscript(place, index, whole.columns, 1);
  } else {
    add_subscript(place, index, whole.parts(), whole.stride(place.packing));
  }
  return place;
}

Place instance_of(Place place, const Number& index, int count) {
  if (place.home->kind != Home::block) {
    add_subscript(place, index, count, place.type.words());
    return place;
  }
  const auto instance = static_cast<int>(index.constant().value_or(0));
  place.home = std::make_shared<Home>(Home{Home::block, place.home->first + instance});
  return place;
}

}  // namespace rc::glsl
