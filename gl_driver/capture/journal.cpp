#include "gl_driver/capture/journal.h"

#include <map>
#include <mutex>
#include <optional>
#include <thread>

#include "base/run_channel.h"
#include "gl_driver/capture/digests.h"
#include "gl_driver/capture/pixel_watch.h"
#include "gl_driver/context.h"
#include "gl_driver/programs/executable.h"
#include "raster/renderer.h"

namespace rc::gl {

constinit std::atomic<bool> has_journal = false;

namespace {

using run_channel::Keeping;

struct Journal {
  CallDigester digester;
  std::optional<PixelWatch> watch;
};

// A frame may be drawn in several contexts, as Qt's are, but in one thread.
struct Journals {
  std::mutex mutex;
  run_channel::Orders orders;
  std::map<std::thread::id, Journal> of_threads;
};

Journals& journals() {
  static auto& instance = *new Journals;  // hosts draw from their exit handlers
  return instance;
}

Journal& own_journal() {
  Journals& all = journals();
  const std::scoped_lock lock(all.mutex);
  const auto [entry, is_new] = all.of_threads.try_emplace(std::this_thread::get_id());
  if (is_new && all.orders.keeping >= Keeping::explanation) {
    entry->second.watch.emplace(all.orders.pixel, all.orders.keeping == Keeping::json_explanation);
  }
  return entry->second;
}

}  // namespace

void journal_call(Context& c, const char* command) {
  if (c.is_between_begin_and_end || (c.lists.is_compiling() && !c.lists.also_executes)) return;
  close_pending_draw(c);  // which is the last call's
  Journal& journal = own_journal();
  if (journal.watch) journal.watch->begin_call(c, journal.digester.call_count(), command);
  journal.digester.begin_call(command,
                              c.programs.executable ? c.programs.executable->source_hash : "");
}

void journal_draw(const Draw& draw) { own_journal().digester.add(draw); }

void journal_clear(const Clear& clear) {
  Journal& journal = own_journal();
  journal.digester.add(clear);
  if (journal.watch) journal.watch->add(clear);
}

void run_with_journal(const Frame& frame, raster::Renderer& renderer) {
  Journal& journal = own_journal();
  journal.digester.forget_textures();
  if (!journal.watch) return renderer.run(frame);
  for (const RenderPass& pass : frame.passes) {
    const Frame one_pass{.passes = {pass}};
    journal.watch->probe(one_pass);
    renderer.run(one_pass);
  }
}

void keep_journal(const run_channel::Orders& orders) {
  const std::scoped_lock lock(journals().mutex);
  journals().orders = orders;
  has_journal = orders.keeping != Keeping::nothing;
}

FrameAccount read_journal(const Surface& surface, int frame) {
  if (!has_journal) return {};
  Journal& journal = own_journal();
  return {journal.digester.text(), journal.watch ? journal.watch->explain(surface, frame) : ""};
}

void clear_journal() {
  const std::scoped_lock lock(journals().mutex);
  journals().of_threads.erase(std::this_thread::get_id());
}

}  // namespace rc::gl
