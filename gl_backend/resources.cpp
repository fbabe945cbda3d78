#include "gl_backend/resources.h"

#include <fmt/core.h>

#include <span>
#include <utility>

#include "base/errors.h"
#include "gl_backend/enums.h"

namespace rc::gl {
namespace {

template <class T>
GLsizeiptr byte_size(const std::vector<T>& values) {
  return static_cast<GLsizeiptr>(std::span(values).size_bytes());
}

void upload_mesh(const Api& gl, const Mesh& mesh, MeshBuffers& buffers) {
  gl.GenBuffers(1, &buffers.vertices);
  gl.BindBuffer(GL_ARRAY_BUFFER, buffers.vertices);
  gl.BufferData(GL_ARRAY_BUFFER,
                byte_size(mesh.positions) + byte_size(mesh.normals) + byte_size(mesh.uvs) +
                    byte_size(mesh.colors) + byte_size(mesh.tangents),
                nullptr, GL_STATIC_DRAW);
  GLintptr end = 0;
  const auto append = [&](const auto& values) {
    if (!values.empty()) gl.BufferSubData(GL_ARRAY_BUFFER, end, byte_size(values), values.data());
    return std::exchange(end, end + byte_size(values));
  };
  append(mesh.positions);
  buffers.normals = append(mesh.normals);
  buffers.uvs = append(mesh.uvs);
  buffers.colors = append(mesh.colors);
  buffers.tangents = append(mesh.tangents);

  gl.GenBuffers(1, &buffers.indices);
  gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers.indices);
  gl.BufferData(GL_ELEMENT_ARRAY_BUFFER, byte_size(mesh.indices), mesh.indices.data(),
                GL_STATIC_DRAW);
  gl.check("loading a mesh");
}

void upload_texture(const Api& gl, const Texture& texture) {
  const GLenum target = target_of(texture);
  const Sampler& sampler = texture.sampler();
  gl.TexParameteri(target, GL_TEXTURE_MIN_FILTER, to_gl(sampler.min_filter));
  gl.TexParameteri(target, GL_TEXTURE_MAG_FILTER, to_gl(sampler.mag_filter));
  gl.TexParameteri(target, GL_TEXTURE_WRAP_S, to_gl(sampler.wrap[0]));
  gl.TexParameteri(target, GL_TEXTURE_WRAP_T, to_gl(sampler.wrap[1]));
  gl.TexParameterfv(target, GL_TEXTURE_BORDER_COLOR, &sampler.border[0]);
  for (int level = 0; level < texture.level_count(); ++level) {
    for (int face = 0; face < texture.face_count(); ++face) {
      const Image& image = texture.level(level, face);
      gl.TexImage2D(texture.is_cube_map() ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : target, level,
                    to_gl(texture.format()), image.width, image.height, 0, GL_RGBA,
                    GL_UNSIGNED_BYTE, image.pixels.data());
    }
  }
  gl.check("loading a texture");
}

template <class Cache, class Delete>
void drop_expired(Cache& cache, Delete delete_object) {
  for (auto entry = cache.begin(); entry != cache.end();) {
    if (entry->second.source.expired()) {
      delete_object(entry->second.object);
      entry = cache.erase(entry);
    } else {
      ++entry;
    }
  }
}

}  // namespace

void Resources::drop_dead() {
  drop_expired(meshes_, [&](const MeshBuffers& buffers) {
    gl.DeleteBuffers(1, &buffers.vertices);
    gl.DeleteBuffers(1, &buffers.indices);
  });
  drop_expired(textures_, [&](GLuint name) { gl.DeleteTextures(1, &name); });
}

const MeshBuffers& Resources::buffers(const MeshHandle& mesh) {
  auto& entry = meshes_[mesh.get()];
  if (entry.object.vertices == 0) {
    upload_mesh(gl, *mesh, entry.object);
    entry.source = mesh;
  }
  return entry.object;
}

void Resources::bind(const TextureHandle& texture) {
  auto& entry = textures_[texture.get()];
  if (entry.object != 0) {
    gl.BindTexture(target_of(*texture), entry.object);
    return;
  }
  const Image& image = texture->level(0);
  if (std::max(image.width, image.height) > max_texture_side_) {
    throw BackendError(
        fmt::format("a texture is {}x{}, and this OpenGL driver takes up to {} a side; shrink it",
                    image.width, image.height, max_texture_side_));
  }
  gl.GenTextures(1, &entry.object);
  gl.BindTexture(target_of(*texture), entry.object);
  upload_texture(gl, *texture);
  entry.source = texture;
}

void Resources::stream(int index, const void* data, std::size_t size) {
  if (streams_[index] == 0) gl.GenBuffers(1, &streams_[index]);
  gl.BindBuffer(GL_ARRAY_BUFFER, streams_[index]);
  gl.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(size), data, GL_STREAM_DRAW);
}

}  // namespace rc::gl
