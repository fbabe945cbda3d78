// The buffers and textures that outlive a frame.
#pragma once

#include <array>
#include <memory>
#include <unordered_map>

#include "base/limits.h"
#include "frame/mesh.h"
#include "frame/texture.h"
#include "gl_backend/api.h"

namespace rc::gl {

// One buffer holds the positions and, after them, each other attribute at its offset.
struct MeshBuffers {
  GLuint vertices = 0;
  GLuint indices = 0;
  std::size_t normals = 0;
  std::size_t uvs = 0;
  std::size_t colors = 0;
  std::size_t tangents = 0;
};

// Uploads each mesh and texture once, and doesn't keep them alive. The context must be current.
class Resources {
 public:
  // One for each unit's coordinates, then one for colours.
  static constexpr int stream_count = limits::texture_units + 1;

  Resources(const Api& api, int max_texture_side) : gl(api), max_texture_side_(max_texture_side) {}

  // Call before each frame: a new mesh or texture may have the address of one that has died.
  void drop_dead();

  // An upload leaves the mesh's own buffers bound.
  const MeshBuffers& buffers(const MeshHandle& mesh);

  // To the active unit.
  void bind(const TextureHandle& texture);

  // Replaces the contents of a streamed buffer, and leaves it bound.
  void stream(int index, const void* data, std::size_t size);

 private:
  template <class Source, class Object>
  struct Entry {
    std::weak_ptr<const Source> source;  // set once the upload has succeeded
    Object object{};
  };

  const Api& gl;
  int max_texture_side_;
  std::unordered_map<const Mesh*, Entry<Mesh, MeshBuffers>> meshes_;
  std::unordered_map<const Texture*, Entry<Texture, GLuint>> textures_;
  std::array<GLuint, stream_count> streams_{};
};

}  // namespace rc::gl
