#include "gl_backend/objects/textures.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/errors.h"
#include "frame/gl_tokens.h"
#include "frame/pbr/color.h"

namespace rc::gl {
namespace {

void set_sampler(const Api& gl, GLenum target, const Sampler& sampler) {
  gl.TexParameteri(target, GL_TEXTURE_MIN_FILTER, to_gl(sampler.min_filter));
  gl.TexParameteri(target, GL_TEXTURE_MAG_FILTER, to_gl(sampler.mag_filter));
  gl.TexParameteri(target, GL_TEXTURE_WRAP_S, to_gl(sampler.wrap[0]));
  gl.TexParameteri(target, GL_TEXTURE_WRAP_T, to_gl(sampler.wrap[1]));
  if (target == GL_TEXTURE_3D) gl.TexParameteri(target, GL_TEXTURE_WRAP_R, to_gl(sampler.wrap_r));
  gl.TexParameterfv(target, GL_TEXTURE_BORDER_COLOR, &sampler.border[0]);
  gl.TexParameterf(target, GL_TEXTURE_MIN_LOD, sampler.min_lod);
  gl.TexParameterf(target, GL_TEXTURE_MAX_LOD, sampler.max_lod);
  if (sampler.compare) {
    gl.TexParameteri(target, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_R_TO_TEXTURE);
    gl.TexParameteri(target, GL_TEXTURE_COMPARE_FUNC, to_gl(*sampler.compare));
  }
  if (sampler.anisotropy > 1) {
    gl.require(Feature::anisotropy);
    gl.TexParameteri(target, GL_TEXTURE_MAX_ANISOTROPY_EXT, sampler.anisotropy);
  }
  if (sampler.seamless && target == GL_TEXTURE_CUBE_MAP) {
    gl.require(Feature::seamless_cube_maps);
    gl.TexParameteri(target, GL_TEXTURE_CUBE_MAP_SEAMLESS, GL_TRUE);
  }
}

GLint internal_format(TextureFormat format, Encoding encoding) {
  if (encoding == Encoding::linear) return to_gl(format);
  // Intensity has its format applied in all four channels already.
  return token_of(format, GL_SRGB8_ALPHA8, GL_SRGB8, GL_SLUMINANCE8, GL_SLUMINANCE8_ALPHA8,
                  GL_ALPHA8, GL_SRGB8_ALPHA8);
}

void upload_level(const Api& gl, GLenum target, GLint format, const Texels& texels, int level) {
  const Image& first = texels.image(level);
  if (target == GL_TEXTURE_1D) {
    gl.TexImage1D(target, level, format, first.width, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                  first.pixels.data());
  } else if (target == GL_TEXTURE_3D) {
    std::vector<Rgba8> slices;
    for (int layer = 0; layer < texels.layer_count(level); ++layer) {
      const auto& pixels = texels.image(level, layer).pixels;
      slices.insert(slices.end(), pixels.begin(), pixels.end());
    }
    gl.TexImage3D(target, level, format, first.width, first.height, texels.layer_count(level), 0,
                  GL_RGBA, GL_UNSIGNED_BYTE, slices.data());
  } else {
    for (int face = 0; face < texels.layer_count(level); ++face) {
      gl.TexImage2D(target == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : target,
                    level, format, first.width, first.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                    texels.image(level, face).pixels.data());
    }
  }
}

// OpenGL leaves the filter of glGenerateMipmap open, so the levels are made as any texture's are.
TexelsHandle read_texels(const Api& gl, const Texture& texture, Encoding encoding) {
  Image image(texture.size());
  gl.ReadPixels(0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
  std::vector<Texels::Level> levels{{std::make_shared<const Image>(std::move(image))}};
  if (uses_mipmaps(texture.sampler.min_filter))
    (encoding == Encoding::srgb ? add_srgb_mipmaps : add_mipmaps)(levels);
  return std::make_shared<const Texels>(std::move(levels));
}

void copy_depth(const Api& gl, GLenum target, const Texture& texture) {
  gl.CopyTexImage2D(target, 0, internal_format_of(texture.texels->format), 0, 0, texture.size().x,
                    texture.size().y, 0);
  gl.TexParameteri(target, GL_TEXTURE_MAX_LEVEL, 0);
  gl.TexParameteri(target, GL_DEPTH_TEXTURE_MODE,
                   token_of(texture.format, GL_INTENSITY, GL_LUMINANCE, GL_LUMINANCE, GL_INTENSITY,
                            GL_ALPHA, GL_INTENSITY));
}

}  // namespace

void Textures::drop_dead() {
  objects_.drop_dead([&](const std::vector<Object>& objects) {
    for (const Object& object : objects) gl.DeleteTextures(1, &object.name);
  });
  tables_.drop_dead([&](GLuint name) { gl.DeleteTextures(1, &name); });
}

void Textures::bind(const Texture& texture, Encoding encoding) {
  if (texture.target == TextureTarget::rectangle) gl.require(Feature::rectangles);
  std::vector<Object>& objects = objects_[texture.texels];
  const View view{texture.sampler, texture.target, texture.format, encoding};
  auto object = std::ranges::find(objects, view, &Object::view);
  if (object == objects.end()) {
    object = objects.insert(object, {view});
    gl.GenTextures(1, &object->name);
  }
  gl.BindTexture(to_gl(texture.target), object->name);
  const std::uint64_t version =
      texture.texels->is_target() ? framebuffers_.version(texture.texels) : 1;
  if (object->version == version) return;
  upload(texture, encoding);
  object->version = version;
}

void Textures::bind(const std::shared_ptr<const void>& source, const Upload& upload) {
  GLuint& kept = tables_[source];
  GLuint name = kept;
  if (name == 0) gl.GenTextures(1, &name);
  gl.BindTexture(GL_TEXTURE_2D, name);
  if (kept != 0) return;
  upload(gl);
  gl.check("loading a texture");
  kept = name;
}

void Textures::upload(const Texture& texture, Encoding encoding) {
  const ivec2 size = texture.size();
  if (std::max(size.x, size.y) > longest_side_) {
    throw BackendError(
        fmt::format("a texture is {}x{}, and this OpenGL driver takes up to {} a side; shrink it",
                    size.x, size.y, longest_side_));
  }
  const GLenum target = to_gl(texture.target);
  set_sampler(gl, target, texture.sampler);
  const bool is_target = texture.texels->is_target();
  if (is_target) framebuffers_.read_from(texture.texels);
  if (texture.is_depth()) {
    copy_depth(gl, target, texture);
  } else {
    const TexelsHandle texels = is_target ? read_texels(gl, texture, encoding) : texture.texels;
    for (int level = 0; level < texels->level_count(); ++level) {
      upload_level(gl, target, internal_format(texture.format, encoding), *texels, level);
    }
    gl.TexParameteri(target, GL_TEXTURE_MAX_LEVEL, texels->level_count() - 1);
  }
  gl.check("loading a texture");
}

}  // namespace rc::gl
