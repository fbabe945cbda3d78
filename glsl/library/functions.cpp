#include "glsl/library/functions.h"

#include <algorithm>
#include <limits>
#include <numbers>

#include "glsl/library/lookups.h"
#include "glsl/text/lexer.h"

namespace rc::glsl {
namespace {

using N = const Number&;

template <Opcode opcode>
Number just(N x) {
  return apply(opcode, x);
}

template <Base base>
Number bits_as(N x) {
  return (x.base() == Base::float_ ? apply(Opcode::float_bits, x) : x).as_bits_of(base);
}

template <Builtin::Binary join>
Value reduce(Arguments x) {
  Number all = x[0][0];
  for (N next : std::span(x[0]).subspan(1)) all = join(all, next);
  return {all};
}

template <Builtin::Unary half>
Value pack(Arguments x) {
  const Number low = half(x[0][0]) & 0xFFFF;
  return {(low | half(x[0][1]) << 16).as_bits_of(Base::uint)};
}

template <Builtin::Unary half>
Value unpack(Arguments x) {
  return {half(x[0][0] & 0xFFFF), half(x[0][0] >> 16)};
}

Number rounded(N x) { return apply(Opcode::round_even, x).to(Base::int_); }
Number to_snorm(N x) { return rounded(clamp(x, -1, 1) * 32767); }
Number to_unorm(N x) { return rounded(clamp(x, 0, 1) * 65535); }
Number from_unorm(N x) { return x.to(Base::float_) / 65535; }

Number from_snorm(N x) {
  return max((x.as_bits_of(Base::int_) << 16 >> 16).to(Base::float_) / 32767, -1);
}

Number sign(N x) { return select(0 < x, x.like(1), select(x < 0, x.like(-1), 0)); }

Number fwidth(N x) {
  const Number across = abs(derivative(Opcode::dfdx, x));
  return across + abs(derivative(Opcode::dfdy, x));
}

constexpr Since bit_encoding{330, 300, Extension::ARB_shader_bit_encoding};
constexpr Since derivatives{110, 300, Extension::OES_standard_derivatives};
constexpr Since of_integers{110, 300};  // from 1.30 on paper, but drivers have them before
constexpr Since only_es_300{never, 300}, only_desktop{110, never};

constexpr std::string_view of_one = "F(F)", of_two = "F(F,F)";
constexpr std::string_view integer_pairs = "I(I,I) I(I,int) U(U,U) U(U,uint)";
constexpr std::string_view ordered = "bvec(vec,vec) bvec(ivec,ivec) bvec(uvec,uvec)";
constexpr std::string_view equatable =
    "bvec(vec,vec) bvec(ivec,ivec) bvec(uvec,uvec) bvec(bvec,bvec)";

// F, I, U and B are scalars or vectors of one size; vec and its kin are only the vectors. M is any
// matrix, Mt its transpose, and Mc and Mr its column and its row; mat is a square one. A & marks an
// `out` parameter.
// clang-format off
constexpr Builtin builtin_table[] = {
  {"radians", of_one, [](N x) { return x * (std::numbers::pi / 180); }},
  {"degrees", of_one, [](N x) { return x * (180 / std::numbers::pi); }},
  {"sin", of_one, just<Opcode::sin>},
  {"cos", of_one, just<Opcode::cos>},
  {"tan", of_one, [](N x) { return apply(Opcode::sin, x) / apply(Opcode::cos, x); }},
  {"asin", of_one, asin},
  {"acos", of_one, acos},
  {"atan", of_one, atan},
  {"atan", of_two, atan2},
  {"sinh", of_one, sinh, since_130},
  {"cosh", of_one, cosh, since_130},
  {"tanh", of_one, tanh, since_130},
  {"asinh", of_one, asinh, since_130},
  {"acosh", of_one, acosh, since_130},
  {"atanh", of_one, atanh, since_130},

  {"pow", of_two, pow},
  {"exp", of_one, exp},
  {"log", of_one, log},
  {"exp2", of_one, just<Opcode::exp2>},
  {"log2", of_one, just<Opcode::log2>},
  {"sqrt", of_one, sqrt},
  {"inversesqrt", of_one, [](N x) { return 1 / sqrt(x); }},

  {"abs", of_one, abs},
  {"abs", "I(I)", abs, of_integers},
  {"sign", of_one, sign},
  {"sign", "I(I)", sign, of_integers},
  {"floor", of_one, floor},
  {"ceil", of_one, [](N x) { return -floor(-x); }},
  {"trunc", of_one, trunc, since_130},
  {"round", of_one, just<Opcode::round_even>, since_130},
  {"roundEven", of_one, just<Opcode::round_even>, since_130},
  {"fract", of_one, just<Opcode::fract>},
  {"mod", "F(F,F) F(F,float)", [](N x, N y) { return x - y * floor(x / y); }},
  {"modf", "F(F,&F)", modf, since_130},
  {"min", "F(F,F) F(F,float)", min},
  {"min", integer_pairs, min, of_integers},
  {"max", "F(F,F) F(F,float)", max},
  {"max", integer_pairs, max, of_integers},
  {"clamp", "F(F,F,F) F(F,float,float)", clamp},
  {"clamp", "I(I,I,I) I(I,int,int) U(U,U,U) U(U,uint,uint)", clamp, of_integers},
  {"mix", "F(F,F,F) F(F,F,float)", mix},
  {"mix", "F(F,F,B)", [](N a, N b, N picks_b) { return select(picks_b, b, a); }, since_130},
  {"step", "F(F,F) F(float,F)", [](N edge, N x) { return select(x < edge, 0, 1); }},
  {"smoothstep", "F(F,F,F) F(float,float,F)", smoothstep},
  {"isnan", "B(F)", [](N x) { return ~equal(x, x); }, since_130},
  {"isinf", "B(F)", [](N x) { return std::numeric_limits<float>::max() < abs(x); }, since_130},

  {"floatBitsToInt", "I(F)", bits_as<Base::int_>, bit_encoding},
  {"floatBitsToUint", "U(F)", bits_as<Base::uint>, bit_encoding},
  {"intBitsToFloat", "F(I)", bits_as<Base::float_>, bit_encoding},
  {"uintBitsToFloat", "F(U)", bits_as<Base::float_>, bit_encoding},
  {"packSnorm2x16", "uint(vec2)", pack<to_snorm>, only_es_300},
  {"packUnorm2x16", "uint(vec2)", pack<to_unorm>, only_es_300},
  {"packHalf2x16", "uint(vec2)", pack<half_of>, only_es_300},
  {"unpackSnorm2x16", "vec2(uint)", unpack<from_snorm>, only_es_300},
  {"unpackUnorm2x16", "vec2(uint)", unpack<from_unorm>, only_es_300},
  {"unpackHalf2x16", "vec2(uint)", unpack<from_half>, only_es_300},

  {"length", "float(F)", distance},
  {"distance", "float(F,F)", distance},
  {"dot", "float(F,F)", [](Arguments x) { return Value{dot(x[0], x[1])}; }},
  {"cross", "vec3(vec3,vec3)", cross},
  {"normalize", of_one, normalize},
  {"faceforward", "F(F,F,F)", faceforward},
  {"reflect", of_two, reflect},
  {"refract", "F(F,F,float)", refract},
  {"ftransform", "vec4()", Intrinsic::ftransform, only_compatibility, in_vertex},

  {"matrixCompMult", "M(M,M)", [](N a, N b) { return a * b; }},
  {"outerProduct", "M(Mc,Mr)", outer_product, since_120},
  {"transpose", "Mt(M)", Intrinsic::transpose, since_120},
  {"determinant", "float(mat)", determinant, {150, 300}},
  {"inverse", "mat(mat)", inverse, {140, 300}},

  {"lessThan", ordered, [](N a, N b) { return a < b; }},
  {"lessThanEqual", ordered, [](N a, N b) { return a <= b; }},
  {"greaterThan", ordered, [](N a, N b) { return b < a; }},
  {"greaterThanEqual", ordered, [](N a, N b) { return b <= a; }},
  {"equal", equatable, equal},
  {"notEqual", equatable, [](N a, N b) { return ~equal(a, b); }},
  {"any", "bool(bvec)", reduce<(operator|)>},
  {"all", "bool(bvec)", reduce<(operator&)>},
  {"not", "bvec(bvec)", just<Opcode::bit_not>},

  {"dFdx", of_one, [](N x) { return derivative(Opcode::dfdx, x); }, derivatives, in_fragment},
  {"dFdy", of_one, [](N x) { return derivative(Opcode::dfdy, x); }, derivatives, in_fragment},
  {"fwidth", of_one, fwidth, derivatives, in_fragment},

  {"noise1", "float(F)", Intrinsic::noise, only_desktop},
  {"noise2", "vec2(F)", Intrinsic::noise, only_desktop},
  {"noise3", "vec3(F)", Intrinsic::noise, only_desktop},
  {"noise4", "vec4(F)", Intrinsic::noise, only_desktop},

  {"EmitVertex", "void()", Intrinsic::emit_vertex, {}, in_geometry},
  {"EndPrimitive", "void()", Intrinsic::end_primitive, {}, in_geometry},
};
// clang-format on

// What a word of a signature means for one shape.
std::optional<Type> type_for(std::string_view word, int columns, int rows) {
  constexpr std::string_view letters = "FIUB", prefixes = "viub";
  if (word[0] == 'M' || word == "mat") {
    if (columns == 1 || rows == 1 || (word == "mat" && columns != rows)) return {};
    if (word == "Mc" || word == "Mr") return vector_of(Base::float_, word == "Mc" ? rows : columns);
    return word == "Mt" ? matrix_of(rows, columns) : matrix_of(columns, rows);
  }
  if (word.size() == 1) return vector_of(static_cast<Base>(letters.find(word[0])), rows);
  if (!word.ends_with("vec")) return type_named(word);
  if (rows == 1) return {};
  return vector_of(static_cast<Base>(prefixes.find(word[0])), rows);
}

// Adds each of a row's signatures, for one shape.
void add_overloads(const Builtin& builtin, int columns, int rows,
                   std::vector<Function>& functions) {
  Function function;
  bool exists = true;
  for (std::string_view rest = builtin.signatures; !rest.empty();) {
    const Storage direction = rest.starts_with('&') ? Storage::out : Storage::in;
    rest.remove_prefix(rest.find_first_not_of("& "));
    const std::string_view word = rest.substr(0, rest.find_first_of("(,)"));
    const char mark = rest[word.size()];
    rest.remove_prefix(word.size() + 1);
    const std::optional<Type> type = word.empty() ? Type{} : type_for(word, columns, rows);
    if (mark == '(') {
      function = {.name = builtin.name, .result = type.value_or(Type{}), .builtin = &builtin};
    }
    if (mark != '(' && type && !word.empty()) function.parameters.push_back({*type, {direction}});
    exists = (exists || mark == '(') && type;
    const auto is_twin = [&](const Function& other) { return other.has_parameters_of(function); };
    if (mark == ')' && exists && std::ranges::none_of(functions, is_twin)) {
      functions.push_back(function);
    }
  }
}

}  // namespace

bool Builtin::folds() const {
  const Intrinsic* intrinsic = std::get_if<Intrinsic>(&body);
  return intrinsic ? *intrinsic == Intrinsic::transpose : !std::holds_alternative<Sampling>(body);
}

Overloads builtins_named(std::string_view name, const Dialect& dialect) {
  Overloads found = lookups_named(name, dialect);
  for (const Builtin& builtin : builtin_table) {
    if (builtin.name != name) continue;
    if (!dialect.is_in(builtin.stages) || !dialect.has(builtin.since)) {
      found.lack = dialect.lack_of(builtin.since, builtin.stages);
      continue;
    }
    const bool has_matrices = builtin.signatures.find_first_of("Mm") != std::string_view::npos;
    for (int columns = 1; columns <= (has_matrices ? 4 : 1); ++columns) {
      for (int rows = 1; rows <= 4; ++rows) add_overloads(builtin, columns, rows, found.functions);
    }
  }
  return found;
}

std::vector<std::string_view> builtin_function_names(const Dialect& dialect) {
  std::vector<std::string_view> names{"texture2D", "texture2DProj", "textureCube", "shadow2D"};
  if (dialect.has(since_130)) {
    names = {"texture",       "textureLod",  "textureProj", "textureGrad",
             "textureOffset", "textureSize", "texelFetch"};
  }
  for (const Builtin& builtin : builtin_table) {
    if (dialect.has(builtin.since)) names.push_back(builtin.name);
  }
  return names;
}

Value evaluate(const Function& function, Arguments arguments) {
  const auto& body = function.builtin->body;
  if (const auto* whole = std::get_if<Builtin::Whole>(&body)) return (*whole)(arguments);
  if (const auto* intrinsic = std::get_if<Intrinsic>(&body)) {
    if (*intrinsic == Intrinsic::noise) return Value(function.result.rows, arguments[0][0].like(0));
    return transpose(arguments[0], function.parameters[0].type.rows);
  }
  Value result(function.result.words());
  for (std::size_t i = 0; i < result.size(); ++i) {
    const auto x = [&](int k) -> N { return component(arguments[k], i); };
    result[i] = arguments.size() == 1   ? std::get<Builtin::Unary>(body)(x(0))
                : arguments.size() == 2 ? std::get<Builtin::Binary>(body)(x(0), x(1))
                                        : std::get<Builtin::Ternary>(body)(x(0), x(1), x(2));
  }
  return result;
}

}  // namespace rc::glsl
