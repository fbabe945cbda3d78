#include "cli/batch/renderers.h"

#include <utility>

#include "cli/batch/workers.h"

namespace rc::cli {

Renderers::Renderers(const Engine& engine)
    : backends_(engine.backend, engine), first_(backends_[0]), framebuffers_(thread_count(engine)) {
  for (int index = thread_count(engine) - 1; index >= 0; --index) idle_.push_back(index);
}

// A thread does one item at a time, so one is always idle.
Renderers::Loan::Loan(Renderers& lender) : lender_(lender) {
  const std::lock_guard lock(lender.mutex_);
  index_ = lender.idle_.back();
  lender.idle_.pop_back();
}

Renderers::Loan::~Loan() {
  const std::lock_guard lock(lender_.mutex_);
  lender_.idle_.push_back(index_);
}

Framebuffer& Renderers::Loan::draw(const Frame& frame) {
  Framebuffer& drawn = lender_.framebuffers_[index_];
  lender_.backends_[index_].render(frame, drawn);
  if (!frame.is_opaque()) drawn.color = to_picture(std::move(drawn.color), frame);
  return drawn;
}

}  // namespace rc::cli
