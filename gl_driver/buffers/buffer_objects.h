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

// The first number of a key.
enum class Conversion : std::uint8_t { positions, floats, words, shape, uniform_block };

// What draws have worked out from a buffer's bytes: floats, triangles, bounds.
class Conversions {
 public:
  using Key = std::array<std::size_t, 8>;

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

struct Mapping {
  GLbitfield access = 0;  // none while the buffer is not mapped
  std::size_t offset = 0;
  std::size_t length = 0;
};

struct BufferObject {
  explicit BufferObject(GLuint buffer_name) : name(buffer_name) {}

  GLuint name;
  GLenum usage = GL_STATIC_DRAW;
  GLenum access = GL_READ_WRITE;
  Mapping mapping;

  // Queued draws share the bytes, so they are copied before a write. After one such copy the buffer
  // counts as streamed, and draws take copies of their own parts instead.
  std::shared_ptr<std::vector<std::byte>> bytes = std::make_shared<std::vector<std::byte>>();
  bool is_streamed = false;
  Conversions conversions;
  std::uint64_t revision = 0;  // grows whenever the bytes may change

  bool is_mapped() const { return mapping.access != 0; }
  void require_unmapped() const {
    require(!is_mapped(), GL_INVALID_OPERATION, "the buffer is mapped");
  }

  template <class Value, class Make>
  std::shared_ptr<const Value> converted(const Conversions::Key& key, const Make& make) {
    require_unmapped();
    return conversions.get<Value>(key, (1 << 20) + 16 * bytes->size(), make);
  }

  // GL_INVALID_OPERATION if the buffer is mapped, or does not have all of these bytes.
  const std::byte* read(std::size_t offset, std::size_t size) const;
  std::byte* write(std::size_t offset, std::size_t size);
};

using BufferHandle = std::shared_ptr<BufferObject>;

struct PixelBuffers {
  BufferHandle pack;
  BufferHandle unpack;
};

// Where the `size` bytes of a pixel command are: at `pointer`, or that far into the bound buffer.
// GL_INVALID_OPERATION if that is mapped or too small. Null for a null pointer with no buffer.
const std::byte* unpack_source(Context& c, const void* pointer, std::size_t size);
std::byte* pack_destination(Context& c, void* pointer, std::size_t size);

}  // namespace rc::gl
