#include "cli/batch/workers.h"

#include <fmt/format.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <atomic>
#include <cstdlib>
#include <map>
#include <mutex>

#include "base/errors.h"
#include "gl_backend/gl_backend.h"
#include "raster/rasterizer.h"

namespace rc::cli {
namespace {

std::unique_ptr<Backend> make_any_gl_backend() {
  try {
    return gl::make_backend(gl::Platform::osmesa);
  } catch (const BackendError& no_osmesa) {
    try {
      return gl::make_backend(gl::Platform::egl);
    } catch (const BackendError& no_egl) {
      throw BackendError(
          fmt::format("no OpenGL is available.\n  {}\n  {}", no_osmesa.what(), no_egl.what()));
    }
  }
}

std::unique_ptr<Backend> make_named_backend(BackendName name, const std::string& simd) {
  switch (name) {
    case BackendName::osmesa: return gl::make_backend(gl::Platform::osmesa);
    case BackendName::egl: return gl::make_backend(gl::Platform::egl);
    case BackendName::gl: return make_any_gl_backend();
    default: return raster::make_backend(simd);
  }
}

}  // namespace

int thread_count(const Engine& engine) {
  return engine.jobs ? *engine.jobs : tbb::this_task_arena::max_concurrency();
}

void run_on_workers(int threads, int workers, std::size_t count, const Work& work) {
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(threads).execute([&] { share_out(workers, count, work); });
}

void share_out(int workers, std::size_t count, const Work& work) {
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::map<std::size_t, std::exception_ptr> failures;
  const auto run_worker = [&](int worker) {
    for (std::size_t item = next++; item < count; item = next++) {
      // An exception that reached oneTBB would cancel the other workers' loops in mid-frame, and
      // they would save what they had drawn so far.
      try {
        // Isolated, or a thread that waits for its frame's tiles could take up a whole other
        // worker.
        tbb::this_task_arena::isolate([&] { work(worker, item); });
      } catch (...) {
        next = count;
        const std::lock_guard lock(mutex);
        failures[item] = std::current_exception();
      }
    }
  };
  tbb::task_group group;
  for (int worker = 1; worker < workers && std::size_t(worker) < count; ++worker) {
    group.run([&run_worker, worker] { run_worker(worker); });
  }
  run_worker(0);
  group.wait();
  if (!failures.empty()) std::rethrow_exception(failures.begin()->second);
}

Backends::Backends(BackendName name, const Engine& engine)
    : name_(name), simd_(engine.simd), backends_(thread_count(engine)) {
  // llvmpipe reads this when it loads. The user's own setting stands.
  if (engine.jobs) setenv("LP_NUM_THREADS", std::to_string(*engine.jobs).c_str(), 0);
  backends_[0] = make_named_backend(name, simd_);
  if (name == BackendName::gl) {
    name_ = backends_[0]->name() == "osmesa" ? BackendName::osmesa : BackendName::egl;
  }
}

Backend& Backends::operator[](int worker) {
  if (!backends_[worker]) backends_[worker] = make_named_backend(name_, simd_);
  return *backends_[worker];
}

}  // namespace rc::cli
