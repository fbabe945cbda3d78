#include "cli/batch/memory_budget.h"

#include <algorithm>

namespace rc::cli {
namespace {

constexpr std::int64_t memory_budget = std::int64_t{1} << 30;

std::int64_t frame_bytes(const Frame& frame) {
  constexpr int bytes_a_pixel = 16;  // the framebuffer and the encoder's copies
  constexpr int gbuffer_bytes = 40;  // depth, normal and id, and their files
  constexpr int bytes_a_sample = 8;  // colour and depth
  constexpr int bytes_a_primitive = 100;
  std::int64_t bytes = std::int64_t{frame.size.x} * frame.size.y * bytes_a_pixel;
  for (const RenderPass& pass : frame.passes) {
    bytes += std::int64_t{pass.size.x} * pass.size.y *
             (pass.samples * bytes_a_sample + (pass.gbuffer ? gbuffer_bytes : 0));
    for (const Draw& draw : pass.draws) bytes += draw.primitives->count() * bytes_a_primitive;
  }
  return bytes;
}

}  // namespace

MemoryBudget::Reservation::Reservation(MemoryBudget& budget) : budget_(budget) {
  const std::lock_guard lock(budget.mutex_);
  ticket_ = budget.next_ticket_++;
  budget.tickets_.insert(ticket_);
}

MemoryBudget::Reservation::~Reservation() {
  const std::lock_guard lock(budget_.mutex_);
  budget_.tickets_.erase(ticket_);
  budget_.used_ -= bytes_;
  budget_.freed_.notify_all();
}

void MemoryBudget::Reservation::add_file(std::int64_t bytes) {
  constexpr int growth = 16;  // a compressed image's, once decoded and given mip levels
  add(bytes * growth);
}

void MemoryBudget::Reservation::add_frame(const Frame& frame) { add(frame_bytes(frame)); }

void MemoryBudget::Reservation::add(std::int64_t bytes) {
  std::unique_lock lock(budget_.mutex_);
  budget_.freed_.wait(lock, [&] {
    return budget_.used_ + bytes <= memory_budget || *budget_.tickets_.begin() == ticket_;
  });
  budget_.used_ += bytes;
  bytes_ += bytes;
}

int frames_in_flight(const Frame& frame, int threads) {
  return static_cast<int>(std::clamp<std::int64_t>(memory_budget / frame_bytes(frame), 1, threads));
}

}  // namespace rc::cli
