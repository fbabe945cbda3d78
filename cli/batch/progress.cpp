#include "cli/batch/progress.h"

#include <fmt/format.h>

#include <cmath>

#include "cli/output/console.h"

namespace rc::cli {
namespace {

constexpr std::size_t bar_width = 20;
constexpr double seconds_between_bars = 0.1;
constexpr double seconds_between_lines = 2;

}  // namespace

std::string format_duration(double seconds) {
  if (seconds < 1) return fmt::format("{:.0f} ms", seconds * 1000);
  if (seconds < 60) return fmt::format("{:.1f} s", seconds);
  const long whole = std::lround(seconds);
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

Progress::Progress(std::size_t total, std::string noun, bool quiet)
    : total_(total),
      noun_(std::move(noun)),
      silent_(quiet || total < 2),
      as_bar_(!silent_ && is_interactive(stderr)) {}

Progress::~Progress() {
  if (as_bar_) print_message(erase_line);
}

void Progress::advance() {
  if (silent_) return;
  const std::lock_guard lock(mutex_);
  ++done_;
  const double now = stopwatch_.seconds();
  const bool next_tenth = done_ * 10 / total_ > shown_done_ * 10 / total_ && done_ < total_;
  if (as_bar_ ? shown_done_ == 0 || now - shown_at_ >= seconds_between_bars
              : next_tenth && now - shown_at_ >= seconds_between_lines) {
    show(now);
  }
}

void Progress::skip() {
  const std::lock_guard lock(mutex_);
  ++done_;
  ++skipped_;
}

void Progress::show(double now) {
  shown_done_ = done_;
  shown_at_ = now;
  const double rate = (done_ - skipped_) / now;
  const std::string state =
      fmt::format("{}/{} {}, {:.{}f} {}/s, {} left", done_, total_, noun_, rate, rate < 1 ? 2 : 1,
                  noun_, format_duration((total_ - done_) / rate));
  const std::string bar(bar_width * done_ / total_, '#');
  // Without line wrap, a narrow terminal cuts the bar short instead of scrolling.
  print_message(
      as_bar_ ? fmt::format("{}\x1b[?7l[{:.<{}}] {}\x1b[?7h", erase_line, bar, bar_width, state)
              : state + '\n');
}

}  // namespace rc::cli
