#include "cli/batch/frame_run.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <mutex>
#include <optional>
#include <set>

#include "base/errors.h"
#include "base/text.h"
#include "cli/batch/pass_dump.h"
#include "cli/batch/progress.h"
#include "cli/batch/workers.h"
#include "cli/output/cameras_file.h"
#include "cli/output/console.h"
#include "cli/output/encoding.h"
#include "cli/output/stale_frames.h"
#include "cli/output/video/video.h"
#include "frame/picture.h"
#include "models/file_bytes.h"

namespace rc::cli {
namespace {

class FrameRun {
 public:
  FrameRun(const LoadedJob& job, JobContext& context)
      : job_(job), context_(context), options_(context.options) {}

  JobResult run(MemoryBudget::Reservation& memory) {
    if (job_.plan.cameras) prepare_cameras();  // if it is refused, no picture has been replaced
    const std::vector<int>& frames = job_.order.frames();
    const int first_frame = frames.empty() ? 0 : frames[0];
    const Frame first = job_.scene.frame(first_frame);
    memory.add_frame(first);
    start_video(first);
    {
      Progress progress(frames.size(), "frames", options_.quiet || context_.is_one_of_many);
      const int workers = frames_in_flight(first, thread_count(options_.engine));
      run_on_idle_workers(workers, frames.size(), [&](int /*worker*/, std::size_t position) {
        make_frame_or_skip(position, first, progress);
      });
    }
    finish_video();
    write_cameras();
    settle_stale_dumps();
    warn_of_blank_frames(first);
    return {.rendered = rendered_,
            .skipped = static_cast<int>(frames.size()) - rendered_,
            .first_frame = first_frame,
            .size = first.size};
  }

 private:
  void prepare_cameras() {
    cameras_stamp_.emplace(*job_.plan.cameras);
    cameras_ = cameras_file(job_.scene, job_.order.chosen_frames(), job_.plan,
                            options_.encoding.depth_scale);
  }

  void write_cameras() {
    if (!job_.plan.cameras || (options_.resume && job_.order.has_cameras())) return;
    // A run of other frames may have added its own meanwhile.
    if (cameras_stamp_ != FileStamp(*job_.plan.cameras)) prepare_cameras();
    if (!cameras_.warning.empty()) print_warning(cameras_.warning);
    context_.writer.write(*job_.plan.cameras,
                          seal(cameras_.text, job_.order.cameras_record(cameras_.frames)));
  }

  void settle_stale_dumps() const {
    if (!job_.plan.passes) return;
    const auto stale = find_stale_dumps(*job_.plan.passes, dumped_, job_.order.picture_record(0));
    if (options_.clean) {
      for (const std::filesystem::path& file : stale) context_.writer.inputs().protect_from(file);
      remove_stale_frames(stale);
    } else if (!stale.empty()) {
      throw InputError(
          fmt::format("{} also has {} of another scene's draws, such as {}; give --clean to delete "
                      "those, or choose another folder",
                      job_.plan.passes->string(), counted(std::ssize(stale), "picture"),
                      stale[0].filename().string()));
    }
  }

  void start_video(const Frame& first) {
    const Output* output = job_.plan.video();
    if (output == nullptr || job_.order.frames().empty()) return;
    if (options_.resume && job_.order.has_video()) return;
    for (const int index : job_.order.frames()) {
      const ivec2 size = job_.scene.camera(index).size;
      if (size == first.size) continue;
      throw InputError(fmt::format(
          "{}: a video's frames must have one size, but frame {} is {}x{} and the first {}x{}; "
          "write pictures, or choose with --frames",
          output->path.text().string(), index, size.x, size.y, first.size.x, first.size.y));
    }
    video_.emplace(output->path.text(), Video::Settings{output->format, first.size,
                                                        job_.scene.fps(), first.is_opaque()});
  }

  void finish_video() {
    if (!video_) return;
    context_.writer.write(job_.plan.video()->path.text(),
                          video_->finish(job_.order.video_record()));
  }

  void make_frame_or_skip(std::size_t position, const Frame& first, Progress& progress) {
    const int index = job_.order.frames()[position];
    if (options_.resume && !video_ && job_.order.has_frame(index)) {
      progress.skip();
      return;
    }
    try {
      make_frame(position, index, position == 0 ? first : job_.scene.frame(index));
    } catch (...) {
      if (video_) video_->abandon();
      throw;
    }
    progress.advance();
  }

  void make_frame(std::size_t position, int index, const Frame& frame) {
    Renderers::Loan renderer(context_.renderers);
    Framebuffer& drawn = renderer.draw(frame);
    if (const auto lens = frame.has_gbuffer() ? job_.scene.lens(index) : std::nullopt)
      lens->bend_gbuffer(drawn);
    const bool blank = is_blank(drawn.color, frame);
    write_files(index, frame, drawn);
    if (video_) video_->add(position, drawn.color);
    std::vector<std::filesystem::path> dumps;
    if (job_.plan.passes) {
      const std::string prefix = job_.scene.frame_count() > 1 ? fmt::format("{:04}.", index) : "";
      dumps = dump_passes(frame, *job_.plan.passes / prefix, job_.order.picture_record(index),
                          renderer, context_.writer);
    }
    const std::lock_guard lock(mutex_);
    ++rendered_;
    dumped_.insert(dumps.begin(), dumps.end());
    if (blank) blank_.push_back(index);
  }

  // All are encoded first, so that a frame which one format refuses changes no file.
  void write_files(int index, const Frame& frame, const Framebuffer& drawn) const {
    std::vector<std::pair<std::filesystem::path, std::string>> files;
    for (const Output& output : job_.plan.each_frame()) {
      const std::filesystem::path path = output.path.of_frame(index);
      try {
        files.emplace_back(path, encode_output(output, drawn, frame, options_.encoding,
                                               job_.order.record_of(output, index)));
      } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", path.string(), error.what()));
      }
    }
    for (const auto& [path, bytes] : files) context_.writer.write(path, bytes);
  }

  void warn_of_blank_frames(const Frame& first) {
    if (blank_.empty()) return;
    const bool has_shaders = std::ranges::any_of(first.passes, [](const RenderPass& pass) {
      return std::ranges::any_of(pass.draws,
                                 [](const Draw& draw) { return !!draw.state->shaders.program; });
    });
    std::ranges::sort(blank_);
    constexpr std::size_t listed = 8;
    const std::size_t count = blank_.size();
    const std::string where =
        fmt::format(" in frame{} {}{}", count > 1 ? "s" : "",
                    fmt::join(std::span(blank_).first(std::min(listed, count)), ", "),
                    count > listed ? fmt::format(" and {} more", count - listed) : "");
    print_warning(fmt::format(
        "{}nothing was drawn{}: only the background shows; check {}",
        context_.is_one_of_many ? job_.name + ": " : "", job_.scene.frame_count() > 1 ? where : "",
        has_shaders ? "what the shaders write" : "the camera, lights and culling"));
  }

  const LoadedJob& job_;
  JobContext& context_;
  const RenderOptions& options_;
  std::optional<Video> video_;
  CamerasFile cameras_;
  std::optional<FileStamp> cameras_stamp_;
  std::mutex mutex_;
  int rendered_ = 0;
  std::vector<int> blank_;
  std::set<std::filesystem::path> dumped_;
};

}  // namespace

JobResult run_frames(const LoadedJob& job, MemoryBudget::Reservation& memory, JobContext& context) {
  return FrameRun(job, context).run(memory);
}

}  // namespace rc::cli
