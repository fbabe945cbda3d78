#include "images/png.h"

#include <pthread.h>
#include <sys/mman.h>

#include <set>

#include "base/files.h"
#include "images/image_decoder.h"
#include "tests/support/catch.h"
#include "tests/support/folders.h"
#include "tests/support/random.h"

namespace rc::test {
namespace {

// Noise, with some rows that repeat and some of one colour.
Image varied_image(ivec2 size, Random& random) {
  Image image(size);
  for (int y = 0; y < size.y; ++y) {
    const int kind = random.integer(y == 0 ? 1 : 0, 3);
    for (int x = 0; x < size.x; ++x) {
      image.at(x, y) = kind == 0 ? image.at(x, y - 1) : kind == 1 ? Rgba8(y) : random.rgba8();
    }
  }
  return image;
}

}  // namespace

TEST_CASE("a PNG decodes to the pixels that were encoded") {
  const ivec2 size =
      GENERATE(ivec2(1), ivec2(1, 700), ivec2(700, 1), ivec2(67, 65), ivec2(801, 603));
  const auto channels = GENERATE(PngChannels::rgb, PngChannels::rgba);
  Random random(size.x);
  Image image = varied_image(size, random);
  const ScratchFolder folder;
  write_file(folder / "a.png", encode_png(image, channels));
  for (Rgba8& pixel : image.pixels) pixel.a = channels == PngChannels::rgb ? 255 : pixel.a;
  CAPTURE(size.x, size.y);
  CHECK((load_image(folder / "a.png") == image));
}

TEST_CASE("a PNG's text comes back, in any script") {
  const PngText text{{"Empty", ""}, {"Name", "돌.png"}, {"Software", "render-cube"}};
  CHECK(read_png_text(encode_png(Image(ivec2(2)), PngChannels::rgb, text)) == text);
}

TEST_CASE("a PNG that is cut short or damaged anywhere has no text") {
  const std::string png = encode_png(Image(ivec2(3)), PngChannels::rgba, {{"Key", "value"}});
  for (std::size_t i = 0; i < png.size(); ++i) {
    std::string damaged = png;
    damaged[i] ^= 0x10;
    CAPTURE(i);
    CHECK_FALSE(read_png_text(damaged));
    CHECK_FALSE(read_png_text(png.substr(0, i)));
  }
}

TEST_CASE("a PNG's bytes depend neither on where the stack is nor on what it held") {
  struct Job {
    Image image{{64, 4}};
    std::set<std::string> files;
  } job;
  for (int i = 0; i < 256; ++i) job.image.pixels[i] = Rgba8(i % 7, i % 7 + 10, i % 7 + 20, 255);
  const auto encode = [](void* argument) -> void* {
    Job& ours = *static_cast<Job*>(argument);
    ours.files.insert(encode_png(ours.image, PngChannels::rgba));
    return nullptr;
  };

  // A place for each of the compressor's hash buckets.
  constexpr std::size_t places = 8192, step = 1 << 16, stack_size = 8 * step;
  constexpr std::size_t length = places * step + stack_size;
  auto* memory = static_cast<char*>(mmap(nullptr, length, PROT_READ | PROT_WRITE,
                                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
  REQUIRE(memory != MAP_FAILED);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  for (std::size_t place = 0; place < places; ++place) {
    char* stack = memory + place * step;
    if (place < 16) std::fill_n(reinterpret_cast<std::uint16_t*>(stack), stack_size / 2, place);
    pthread_attr_setstack(&attributes, stack, stack_size);
    pthread_t thread{};
    if (pthread_create(&thread, &attributes, encode, &job) != 0) FAIL("cannot start a thread");
    pthread_join(thread, nullptr);
    madvise(stack, step, MADV_DONTNEED);
  }
  pthread_attr_destroy(&attributes);
  munmap(memory, length);
  CHECK(job.files.size() == 1);
}

}  // namespace rc::test
