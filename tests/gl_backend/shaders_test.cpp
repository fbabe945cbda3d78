#include "base/errors.h"
#include "glsl/glsl.h"
#include "tests/gl_backend/fixture.h"

namespace rc::test {
namespace {

constexpr const char* plain_vertex = "#version 120\nvoid main() { gl_Position = gl_Vertex; }";

// Its built-in uniforms have no words, so only OpenGL's own state can give them values.
Draw shader_draw(const std::string& fragment, const FixedFunction& state = {}) {
  const std::string text = "#version 120\n" + fragment;
  const std::array units{glsl::compile(shader::Stage::vertex, {"a.vert", plain_vertex}, {}),
                         glsl::compile(shader::Stage::fragment, {"a.frag", text}, {})};
  Draw draw = draw_of(state);
  UserShaders& shaders = draw.state.edit().shaders;
  shaders.program = glsl::link(units);
  shaders.words = std::make_shared<const std::vector<shader::Word>>(shaders.program->initial_words);
  shaders.textures.resize(shaders.program->samplers.size());
  shaders.texts = std::make_shared<const ShaderTexts>(ShaderTexts{plain_vertex, text});
  return draw;
}

Draw with_fragment_text(Draw draw, const std::string& text) {
  draw.state.edit().shaders.texts =
      std::make_shared<const ShaderTexts>(ShaderTexts{plain_vertex, "#version 120\n" + text});
  return draw;
}

Lighting white_lights(int count, float shininess = 10) {
  return {std::make_shared<const Lights>(Lights{.sources = std::vector<Light>(count)}),
          {.shininess = shininess}};
}

}  // namespace

TEST_CASE("OpenGL draws a shader's text, and not our code for it") {
  const Draw draw = with_fragment_text(shader_draw("void main() { gl_FragColor = vec4(1); }"),
                                       "void main() { gl_FragColor = vec4(0, 1, 0, 1); }");
  CHECK(centre(backend_on(EACH_PLATFORM), {draw}) == Rgba8(0, 255, 0, 255));
}

TEST_CASE("a shader that OpenGL rejects is an error with the driver's log") {
  Backend& backend = backend_on(EACH_PLATFORM);
  const Draw good = shader_draw("void main() { gl_FragColor = vec4(1); }");
  const Draw bad = with_fragment_text(good, "\nvoid main() { gl_FragColor = nowhere; }");
  CHECK_THROWS_AS(centre(backend, {bad}), BackendError);
  CHECK_THROWS_WITH(centre(backend, {bad}), ContainsSubstring("in the fragment shader:\n0:3(") &&
                                                ContainsSubstring("nowhere"));
  CHECK(centre(backend, {good}) == Rgba8(255));
}

TEST_CASE("a shader sees nothing of the state that fixed function left") {
  Draw before = draw_of(FixedFunction{
      .lighting = white_lights(3), .units = {{.texture = solid(Rgba8(255)), .matrix = mat4(7)}}});
  before.state.edit().fog = Fog{.density = 9};
  const Draw after = shader_draw(R"(
      uniform sampler2D none;
      void main() {
        float lights = 0.0;
        for (int i = 0; i < gl_MaxLights; ++i) lights += gl_LightSource[i].diffuse.r;
        gl_FragColor = 0.2 * vec4(lights, gl_TextureMatrix[0][0][0], gl_Fog.density, 0) +
                       texture2D(none, vec2(0));
      })",
                                 {.lighting = white_lights(2)});
  CHECK(is_near(centre(backend_on(EACH_PLATFORM), {after, before, after}), {102, 51, 51, 255}));
}

TEST_CASE("a shininess that OpenGL cannot hold is refused only if the shader reads it") {
  const FixedFunction sharp{.lighting = white_lights(1, 200)};
  const auto drawn = [&](const char* value) {
    return centre(
        witness(),
        {shader_draw(fmt::format("void main() {{ gl_FragColor = vec4({}); }}", value), sharp)});
  };
  CHECK(drawn("gl_LightSource[0].diffuse") == Rgba8(255));
  CHECK_THROWS_WITH(drawn("gl_FrontMaterial.shininess"), ContainsSubstring("up to 128"));
}

}  // namespace rc::test
