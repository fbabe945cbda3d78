// Huge blocks are mapped here, and not by malloc, in whose heap their alignment leaves holes that
// are seldom used again.
#include "base/large_pages.h"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <memory>
#include <mutex>
#include <new>
#include <utility>

// Defined by the sanitizers that watch the heap.
extern "C" [[gnu::weak, gnu::visibility("default")]] int __sanitizer_get_ownership(const void*);

namespace rc {
namespace {

constexpr std::size_t huge_page = 2 << 20;
constexpr std::align_val_t cache_line{64};

// A sanitizer finds overruns, late uses and leaks only in its own heap.
bool is_mapped(std::size_t bytes) {
  return bytes >= huge_page / 4 && __sanitizer_get_ownership == nullptr;
}

std::size_t in_whole_pages(std::size_t bytes) {
  return (bytes + huge_page - 1) / huge_page * huge_page;
}

void* map_huge_pages(std::size_t size) {
  std::size_t room = size + huge_page;
  void* start = mmap(nullptr, room, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) return nullptr;
  void* block = start;
  std::align(huge_page, size, block, room);
  if (block != start) munmap(start, size + huge_page - room);
  munmap(static_cast<char*>(block) + size, room - size);
  madvise(block, size, MADV_HUGEPAGE);
  return block;
}

// Freed blocks, oldest first. Each frame asks for the same buffers again, and the kernel would
// clear new ones first.
class SpareBlocks {
 public:
  // If none is large enough, as much is unmapped as the caller will map, so the process does not
  // grow while it holds memory that it has no use for.
  void* take(std::size_t size) {
    const std::lock_guard lock(mutex_);
    Block* best = nullptr;
    for (Block& block : blocks_) {
      if (block.size >= size && (best == nullptr || block.size <= best->size)) best = &block;
    }
    if (best == nullptr) {
      unmap_oldest(size);
      return nullptr;
    }
    best->size -= size;
    best->start += size;
    return best->start - size;
  }

  void keep(char* start, std::size_t size) {
    const std::lock_guard lock(mutex_);
    std::size_t total = size;
    for (Block& block : blocks_) {
      total += block.size;
      if (block.size == 0 || (block.start + block.size != start && block.start != start + size)) {
        continue;
      }
      start = std::min(start, block.start);
      size += std::exchange(block.size, 0);
    }
    auto* freed = std::ranges::find(blocks_, 0U, &Block::size);
    if (freed == blocks_.end()) {
      total -= blocks_[0].size;
      unmap_oldest(blocks_[0].size);
      freed = blocks_.begin();
    }
    *std::shift_left(freed, blocks_.end(), 1) = {start, size};
    if (total > most_bytes) unmap_oldest(total - most_bytes);
  }

 private:
  static constexpr std::size_t most_bytes = 256 << 20;

  struct Block {
    char* start = nullptr;
    std::size_t size = 0;
  };

  void unmap_oldest(std::size_t size) {
    for (Block& block : blocks_) {
      const std::size_t cut = std::min(size, block.size);
      block.size -= cut;
      size -= cut;
      if (cut > 0) munmap(block.start + block.size, cut);
    }
  }

  std::mutex mutex_;
  std::array<Block, 64> blocks_;
};

constinit SpareBlocks spare_blocks;

}  // namespace

void* allocate_large(std::size_t bytes) {
  if (!is_mapped(bytes)) return operator new(bytes, cache_line);
  void* block = spare_blocks.take(in_whole_pages(bytes));
  if (block == nullptr) block = map_huge_pages(in_whole_pages(bytes));
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

void free_large(void* memory, std::size_t bytes) noexcept {
  if (!is_mapped(bytes)) return operator delete(memory, cache_line);
  spare_blocks.keep(static_cast<char*>(memory), in_whole_pages(bytes));
}

void prefer_huge_pages(void* memory, std::size_t bytes) {
  if (std::align(huge_page, huge_page, memory, bytes) != nullptr) {
    madvise(memory, bytes / huge_page * huge_page, MADV_HUGEPAGE);
  }
}

}  // namespace rc
