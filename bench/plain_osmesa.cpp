// The program that people write today: OSMesa, immediate mode, and stb_image_write as it comes. It
// draws the built-in emboss scene, and knows only the state which that scene uses.
//
//     plain-osmesa WIDTH HEIGHT FRAMES FOLDER
#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>
#include <fmt/format.h>

#include <cstdlib>
#include <glm/gtc/type_ptr.hpp>
#include <map>

#include "scenes/scene.h"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#include <stb_image_write.h>

namespace {

using namespace rc;

void bind(const Texture& texture, std::map<const Texture*, GLuint>& names) {
  GLuint& name = names[&texture];
  const bool is_new = name == 0;
  if (is_new) glGenTextures(1, &name);
  glBindTexture(GL_TEXTURE_2D, name);
  if (!is_new) return;
  for (int level = 0; level < texture.texels->level_count(); ++level) {
    const Image& image = texture.texels->image(level);
    glTexImage2D(GL_TEXTURE_2D, level, GL_RGB8, image.width, image.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image.pixels.data());
  }
  const Sampler& sampler = texture.sampler;
  const GLint wrap = sampler.wrap[0] == Wrap::clamp ? GL_CLAMP : GL_CLAMP_TO_EDGE;
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                  texture.texels->level_count() > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
  glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, &sampler.border.r);
}

void set_lighting(const Lighting& lighting) {
  const auto rgba = [](const vec3& color) { return std::array{color.r, color.g, color.b, 1.0F}; };
  glLoadIdentity();
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, rgba(lighting.lights->ambient).data());
  GLenum name = GL_LIGHT0;
  for (const Light& light : lighting.lights->sources) {
    glEnable(name);
    glLightfv(name, GL_POSITION, &light.position.x);
    glLightfv(name, GL_AMBIENT, rgba(light.ambient).data());
    glLightfv(name++, GL_DIFFUSE, rgba(light.diffuse).data());
  }
  glMaterialfv(GL_FRONT, GL_AMBIENT, rgba(lighting.material.ambient).data());
  glMaterialfv(GL_FRONT, GL_DIFFUSE, &lighting.material.diffuse.r);
}

void draw_pass(const Draw& draw, std::map<const Texture*, GLuint>& names) {
  const auto& shading = std::get<FixedFunction>(draw.state->shading);
  const auto enable = [](GLenum capability, bool on) { (on ? glEnable : glDisable)(capability); };
  glMatrixMode(GL_PROJECTION);
  glLoadMatrixf(&draw.projection[0][0]);
  glMatrixMode(GL_MODELVIEW);
  if (shading.lighting) set_lighting(*shading.lighting);
  glLoadMatrixf(&draw.modelview[0][0]);
  enable(GL_LIGHTING, shading.lighting.has_value());
  enable(GL_BLEND, draw.state->ops.blend.has_value());
  enable(GL_CULL_FACE, draw.state->polygons.cull == Cull::back);
  for (std::size_t i = 0; i < 2; ++i) {
    glActiveTexture(GL_TEXTURE0 + i);
    enable(GL_TEXTURE_2D, i < shading.units.size());
    if (i >= shading.units.size()) continue;
    bind(*shading.units[i].texture, names);
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, i == 0 ? GL_MODULATE : GL_ADD);
  }
  const Primitives& mesh = *draw.primitives;
  glBegin(GL_TRIANGLES);
  for (const std::uint32_t index : mesh.indices) {
    GLenum name = GL_TEXTURE0;
    for (const TextureUnit& unit : shading.units) {
      glMultiTexCoord2fv(name++,
                         glm::value_ptr(mesh.attributes[attribute::texcoord + unit.uv_set][index]));
    }
    glNormal3fv(glm::value_ptr(mesh.attributes[attribute::normal][index]));
    glVertex3fv(glm::value_ptr(mesh.attributes[attribute::position][index]));
  }
  glEnd();
}

void draw_turntable(ivec2 size, int frames, const char* folder) {
  const Scene scene = load_scene({.technique = "emboss",
                                  .size = size,
                                  .turntable = frames > 1 ? std::optional(frames) : std::nullopt});
  Image framebuffer(size);
  OSMesaContext context = OSMesaCreateContextExt(OSMESA_RGBA, 24, 0, 0, nullptr);
  OSMesaMakeCurrent(context, framebuffer.pixels.data(), GL_UNSIGNED_BYTE, size.x, size.y);
  OSMesaPixelStore(OSMESA_Y_UP, 0);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_NORMALIZE);
  glDepthFunc(GL_LEQUAL);
  glBlendFunc(GL_DST_COLOR, GL_SRC_COLOR);
  std::map<const Texture*, GLuint> names;
  std::vector<glm::u8vec3> rgb;
  for (int index = 0; index < frames; ++index) {
    const Frame frame = scene.frame(index);
    const vec4 background = vec4(frame.clear_color()) / 255.0F;
    glClearColor(background.r, background.g, background.b, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (const Draw& draw : frame.passes.back().draws) draw_pass(draw, names);
    glFinish();
    rgb.assign(framebuffer.pixels.begin(), framebuffer.pixels.end());
    stbi_write_png(fmt::format("{}/{}.png", folder, index).c_str(), size.x, size.y, 3, rgb.data(),
                   0);
  }
  OSMesaDestroyContext(context);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 5) throw std::runtime_error("usage: plain-osmesa WIDTH HEIGHT FRAMES FOLDER");
  draw_turntable({std::stoi(argv[1]), std::stoi(argv[2])}, std::stoi(argv[3]), argv[4]);
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 2;
}
