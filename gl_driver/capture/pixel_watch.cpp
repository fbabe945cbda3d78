#include "gl_driver/capture/pixel_watch.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "explain/explanation.h"
#include "gl_driver/context.h"
#include "gl_driver/framebuffers/framebuffer_object.h"
#include "gl_driver/framebuffers/surface.h"
#include "raster/explain/probe.h"
#include "raster/explain/vertex_lighting.h"
#include "raster/pipeline.h"

namespace rc::gl {
namespace {

bool has_pixel(ivec2 size, ivec2 pixel) { return glm::clamp(pixel, ivec2(0), size - 1) == pixel; }

// Null where the call will fail, or has no colours of eight bits.
TexelsHandle color_buffer_of(Context& c) try {
  const Target& target = current_target(c);
  if (target.colors.empty()) return nullptr;
  const BufferFormat format = target.colors[0].format;
  const bool has_bytes = format == BufferFormat::rgba8 || format == BufferFormat::srgb8_alpha8;
  return has_bytes ? target.colors[0].buffer : nullptr;
} catch (const GlError&) {
  return nullptr;
}

// Its vertices will be gone by the time that it is explained.
Draw outline_of(const Draw& draw) {
  auto primitives = std::make_shared<Primitives>();
  primitives->topology = draw.primitives->topology;
  return {.primitives = std::move(primitives), .state = draw.state};
}

}  // namespace

// Its pipeline finds the same buffers as the queue's, since the driver's targets own theirs.
struct PixelWatch::Prober final : raster::Threads {
  int count() const override { return 1; }
  void run(int /*jobs*/, const std::function<void(int)>& work) override { work(0); }

  raster::Pipeline pipeline{"", *this};
};

PixelWatch::PixelWatch(ivec2 pixel, bool is_json)
    : pixel_(pixel), is_json_(is_json), prober_(std::make_unique<Prober>()) {}

PixelWatch::~PixelWatch() = default;

std::vector<Rgba8> PixelWatch::samples_in(const Texels& buffer) const {
  std::vector<Rgba8> colors(buffer.samples);
  for (int i = 0; i < buffer.samples; ++i) {
    PackedSample words{};
    buffer.contents->read({{pixel_.x, buffer.size.y - 1 - pixel_.y}, {1, 1}}, &words, i);
    colors[i] = std::bit_cast<Rgba8>(words[0]);
  }
  return colors;
}

void PixelWatch::begin_call(Context& c, std::size_t number, const char* command) {
  flush(c);
  end_call();
  const TexelsHandle buffer = color_buffer_of(c);
  if (!buffer || !has_pixel(buffer->size, pixel_)) return;
  const auto& object = c.framebuffers.draw.object;
  open_ = Call{.number = number,
               .label = object ? fmt::format("{} into framebuffer {}", command, object->name)
                               : std::string(command),
               .buffer = buffer,
               .is_off_screen = object != nullptr,
               .before = samples_in(*buffer),
               .samples = std::vector<raster::SampleHistory>(buffer->samples)};
}

void PixelWatch::add(const Clear& clear) {
  if (open_ && clear.color && !clear.scissor) open_->clears = true;
}

void PixelWatch::probe(const Frame& frame) {
  const RenderPass& drawn = frame.passes[0];
  if (!open_ || drawn.draws.empty() || drawn.colors[0].buffer != open_->buffer) return;
  RenderPass pass = drawn;
  for (Draw& draw : pass.draws) draw.samples_passed = nullptr;
  std::vector<raster::SampleHistory> found(pass.samples);
  std::vector<raster::Probe> probes;
  probes.reserve(found.size());
  for (int i = 0; i < pass.samples; ++i) {
    found[i].multisample = i;
    probes.emplace_back(pixel_, pass.samples, 0, found[i]);
  }
  raster::Pipeline& pipeline = prober_->pipeline;
  pipeline.probe(frame, pass, probes);
  for (int i = 0; i < pass.samples; ++i) {
    for (raster::FragmentRecord& fragment : found[i].fragments) {
      const Draw& draw = pass.draws[std::exchange(fragment.draw, open_->draws.size())];
      record_vertex_lighting(pipeline, draw, fragment);
      open_->draws.push_back(outline_of(draw));
      open_->samples[i].fragments.push_back(std::move(fragment));
    }
  }
  pipeline.buffers().forget_copies();
  pipeline.buffers().drop_dead();
}

// A change that no fragment accounts for is the call's own, as that of a clear or a blit is.
void PixelWatch::end_call() {
  if (!open_) return;
  Call call = *std::exchange(open_, std::nullopt);
  const std::vector<Rgba8> after = samples_in(*call.buffer);
  if (call.draws.empty()) {
    if (!call.clears && after == call.before) return;
    call.draws.emplace_back();
    for (std::size_t i = 0; i < after.size(); ++i) {
      call.samples[i].fragments.push_back(
          {.passed = true, .color_before = call.before[i], .color_after = after[i]});
    }
  }
  calls_.push_back(std::move(call));
}

std::string PixelWatch::explain(const Surface& surface, int frame_number) {
  end_call();
  if (!has_pixel(surface.size(), pixel_)) return "";
  const TexelsHandle front = surface.front->buffers_to_read().color;
  const TexelsHandle back = surface.back ? surface.back->buffers_to_read().color : front;
  std::erase_if(calls_, [&](const Call& call) {
    return call.is_off_screen ? call.buffer->size != surface.size()
                              : call.buffer != front && call.buffer != back;
  });

  Frame frame{.size = surface.size(), .passes = {{.samples = front->samples}}};
  Explanation explanation{frame, frame_number, pixel_};
  raster::PixelHistory& history = explanation.history;
  front->contents->read({{pixel_.x, front->size.y - 1 - pixel_.y}, {1, 1}}, &history.color);
  const auto first = std::ranges::find(calls_, false, &Call::is_off_screen);
  history.clear_color = first != calls_.end() ? first->before[0] : history.color;
  for (const Rgba8 color : samples_in(*front)) {
    history.samples.push_back({.multisample = int(history.samples.size()), .color = color});
  }
  std::vector<Draw>& draws = frame.passes[0].draws;
  for (Call& call : calls_) {
    for (raster::SampleHistory& sample : history.samples) {
      for (auto fragment : call.samples[sample.multisample % call.samples.size()].fragments) {
        fragment.draw += draws.size();
        sample.fragments.push_back(std::move(fragment));
      }
    }
    for (Draw& draw : call.draws) {
      draw.label = call.label;
      draws.push_back(std::move(draw));
    }
    explanation.calls.resize(draws.size(), call.number);
  }
  explanation.is_of_program = true;
  return is_json_ ? explanation_json(explanation) : explanation_text(explanation);
}

}  // namespace rc::gl
