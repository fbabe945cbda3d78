// Buffer objects (section 2.9, and ARB_pixel_buffer_object).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "gl_driver/api/errors.h"

namespace rc::gl {

struct Context;

// What draws have worked out from a buffer's bytes: floats, triangles, bounds.
class Conversions {
 public:
  using Key = std::array<std::size_t, 6>;

  // Calls make() unless the value is there. Everything is dropped once it exceeds `most_bytes`.
  template <class Value, class Make>
  std::shared_ptr<const Value> get(const Key& key, std::size_t most_bytes, const Make& make) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = values_.find(key); found != values_.end()) {
      return std::static_pointer_cast<const Value>(found->second);
    }
    if (bytes_ > most_bytes) forget();
    auto value = std::make_shared<const Value>(make());
    bytes_ += sizeof(Value) + value->bytes();
    values_.emplace(key, value);
    return value;
  }

  void clear() {
    const std::scoped_lock lock(mutex_);
    forget();
  }

 private:
  void forget() {
    values_.clear();
    bytes_ = 0;
  }

  std::mutex mutex_;
  std::map<Key, std::shared_ptr<const void>> values_;
  std::size_t bytes_ = 0;
};

struct BufferObject {
  explicit BufferObject(GLuint buffer_name) : name(buffer_name) {}

  GLuint name;
  GLenum usage = GL_STATIC_DRAW;
  GLenum access = GL_READ_WRITE;
  bool is_mapped = false;

  // Queued draws share the bytes, so they are copied before a write. After one such copy the buffer
  // counts as streamed, and draws take copies of their own parts instead.
  std::shared_ptr<std::vector<std::byte>> bytes = std::make_shared<std::vector<std::byte>>();
  bool is_streamed = false;
  Conversions conversions;
  std::uint64_t revision = 0;  // grows whenever the bytes may change

  // GL_INVALID_OPERATION if the buffer is mapped, or does not have all of these bytes.
  const std::byte* read(std::size_t offset, std::size_t size) const;
  std::byte* write(std::size_t offset, std::size_t size);
};

using BufferHandle = std::shared_ptr<BufferObject>;

struct PixelBuffers {
  BufferHandle pack;
  BufferHandle unpack;
};

// The targets that are neither the arrays' nor the pixels'.
struct BufferBindings {
  BufferHandle copy_read;
  BufferHandle copy_write;
  BufferHandle texture;
  BufferHandle uniform;
  BufferHandle transform_feedback;
};

// Where the `size` bytes of a pixel command are: at `pointer`, or that far into the bound buffer.
// GL_INVALID_OPERATION if that is mapped or too small. Null for a null pointer with no buffer.
const std::byte* unpack_source(Context& c, const void* pointer, std::size_t size);
std::byte* pack_destination(Context& c, void* pointer, std::size_t size);

}  // namespace rc::gl
