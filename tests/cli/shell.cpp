#include "tests/cli/shell.h"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>

#include "base/files.h"
#include "images/image_decoder.h"
#include "images/png.h"
#include "tests/support/gl_backends.h"

namespace rc::test {

Outcome Shell::run(const std::string& command) const {
  const ScratchFolder streams;
  const std::string script =
      R"(cd "$1" && PATH="$2:$PATH" SOURCE="$4" && exec </dev/null >"$3/out" 2>"$3/err"; )" +
      command;
  const auto program_folder = std::filesystem::path(RENDER_CUBE_PROGRAM).parent_path();
  const auto source = source_folder();
  const char* const arguments[] = {"sh",
                                   "-c",
                                   script.c_str(),
                                   "sh",
                                   path().c_str(),
                                   program_folder.c_str(),
                                   streams.path().c_str(),
                                   source.c_str(),
                                   nullptr};
  pid_t child = 0;
  REQUIRE(posix_spawnp(&child, "sh", nullptr, nullptr, const_cast<char* const*>(arguments),
                       environ) == 0);
  int status = 0;
  rusage usage{};
  REQUIRE(wait4(child, &status, 0, &usage) == child);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          read_file(streams / "out"), read_file(streams / "err"), usage.ru_maxrss / 1024};
}

Outcome Shell::expect(int code, const std::string& command, const std::string& message) const {
  Outcome outcome = run(command);
  INFO(command << '\n' << outcome.out.substr(0, 2000) << outcome.err);
  REQUIRE(outcome.code == code);
  CHECK_THAT(outcome.err, ContainsSubstring(message));
  return outcome;
}

std::string Shell::read(const std::string& name) const { return read_file(path() / name); }

Image Shell::picture(const std::string& name) const { return load_image(path() / name); }

Names Shell::files(const std::string& folder) const {
  Names names;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(path() / folder)) {
    if (!entry.is_directory()) names.push_back(entry.path().lexically_relative(path() / folder));
  }
  std::ranges::sort(names);
  return names;
}

std::string card_scene(const std::string& object, const std::string& more) {
  return fmt::format(R"({{{}
    "image": {{"size": [40, 40]}},
    "camera": {{"position": [0, 0, 5], "ortho": 4, "near": 1, "far": 9}},
    "objects": [{{"mesh": "plane", {}}}]}})",
                     more, object);
}

std::string sliding_card_scene(const std::string& more) {
  return card_scene(R"("translate": {"keys": [[0, [0, 0, 0]], [1, [0.6, 0, 0]]]},
                       "passes": [{"color": "#ff0000"}])",
                    R"("animation": {"frames": 6},)" + more);
}

std::string textured_card_scene() {
  return card_scene(R"("passes": [{"units": [{"texture": "t"}]}])",
                    R"("textures": {"t": {"file": "tex.png"}},)");
}

std::string triangle_model() { return "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"; }

Names all_backends() {
  Names names = gl_backends();
  names.insert(names.begin(), "raster");
  return names;
}

std::string plain_png(ivec2 size, Rgba8 color) {
  return encode_png(Image(size, color), PngChannels::rgba);
}

}  // namespace rc::test
