#include <fmt/format.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "images/png.h"
#include "tests/cli/shell.h"

namespace rc::test {
namespace {

const std::string small_turntable = "render-cube -t emboss --size 70x50 --turntable 6 ";

void check_only_whole_frames(const Shell& shell, const std::string& folder) {
  for (const std::string& name : shell.files(folder)) {
    INFO(name);
    CHECK(name.ends_with(".png"));
    CHECK(read_png_text(shell.read(fmt::format("{}/{}", folder, name))).has_value());
  }
}

// Sends the signal to a long batch once its third frame exists.
std::string interrupted_batch(const std::string& signal) {
  return R"(env --default-signal render-cube --size 64x48 --turntable 100000 -o 'f/#.png' &
            until [ -e f/2.png ]; do kill -0 $! || exit; sleep 0.01; done
            kill -)" +
         signal + " $!; wait $!";
}

// The name of the first file that `command` creates in the shell's folder.
std::string first_created_file(const Shell& shell, const std::string& command) {
  const int events = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
  REQUIRE(inotify_add_watch(events, shell.path().c_str(), IN_CREATE) >= 0);
  shell.succeed(command);
  std::array<char, 1024> buffer{};
  CHECK(read(events, buffer.data(), buffer.size() - 1) > 0);
  close(events);
  return &buffer[sizeof(inotify_event)];
}

}  // namespace

TEST_CASE_METHOD(Shell, "a frame is the same file alone, in a batch and in a shard") {
  const std::string command = small_turntable + "-b " + GENERATE(from_range(all_backends()));
  succeed(command + " -j 1 -o 'batch/#.png'");
  succeed(command + " -j 5 -o 'threads/#.png'");
  succeed(command + " --frames 4 -o alone.png");
  succeed(command + " --frames 1..5 --shard 1/2 -o 'shard/#.png'");
  succeed("diff -r batch threads");
  CHECK(read("alone.png") == read("batch/4.png"));
  CHECK(files("shard") == Names{"2.png", "4.png"});
  CHECK(read("shard/4.png") == read("batch/4.png"));
  CHECK(picture("batch/3.png") != picture("batch/4.png"));
}

TEST_CASE_METHOD(Shell, "an empty shard is not an error") {
  expect(0, small_turntable + "--shard 7/8 -o '#.png'", "has no frames");
  CHECK(files().empty());
}

TEST_CASE_METHOD(Shell, "--resume redoes exactly the missing, damaged and stale frames") {
  const std::string command = small_turntable + "-o 'f/#.png' ";
  succeed(command + "&& cp -r f original");
  expect(0, command + "--resume", "6 frames up to date");

  succeed("rm f/0.png; truncate -s -1 f/1.png; cp f/5.png f/2.png");
  std::string damaged = read("f/3.png");
  damaged[damaged.size() / 2] ^= 1;
  write("f/3.png", damaged);
  succeed("touch -d 2001-01-01 f/*");
  expect(0, command + "--resume", "Wrote 4 frames");
  succeed("diff -r f original");
  CHECK(succeed("find f -type f -mtime +1 | sort").out == "f/4.png\nf/5.png\n");
}

TEST_CASE_METHOD(Shell, "a frame is stale after a change of scene, option, asset or backend") {
  write("card.json", textured_card_scene());
  write("tex.png", plain_png({2, 2}, {9, 9, 9, 255}));
  const std::string command = "render-cube card.json --resume ";
  const auto redoes_once = [&](const std::string& options) {
    expect(0, command + options, "Wrote");
    expect(0, command + options, "Nothing to do");
  };
  redoes_once("");
  write("card.json", "// A comment changes nothing, nor do threads.\n" + textured_card_scene());
  expect(0, command + "-j 3", "Nothing to do");
  write("tex.png", plain_png({2, 2}, {9, 9, 10, 255}));
  redoes_once("");
  redoes_once("--samples 4");
  redoes_once("--size 41x40");
  redoes_once("-D camera.ortho=5");
  redoes_once("-D camera.ortho=5 -b gl");
}

TEST_CASE_METHOD(Shell, "a frame from before scene values were recorded is still up to date") {
  succeed("render-cube --size 8x8");
  PngText record = read_png_text(read("out.png")).value_or(PngText());
  REQUIRE(record.erase("render-cube:values") == 1);
  write("out.png", encode_png(picture("out.png"), PngChannels::rgb, record));
  expect(0, "render-cube --size 8x8 --resume", "Nothing to do");
}

TEST_CASE_METHOD(Shell, "a signal stops a batch and leaves only whole frames") {
  const auto [signal, code] = GENERATE(table<std::string, int>({{"INT", 130}, {"TERM", 143}}));
  for (int round = 0; round < 3; ++round) {
    expect(code, "rm -rf f; " + interrupted_batch(signal));
    CHECK(files("f").size() < 50000);
    check_only_whole_frames(*this, "f");
  }
}

TEST_CASE_METHOD(Shell, "a signal stops a write to a pipe that nobody reads") {
  expect(143, "mkfifo pipe; render-cube -o pipe & exec 3< pipe; kill $!; wait $!");
}

TEST_CASE_METHOD(Shell, "after kill -9 every file under a final name is whole") {
  expect(137, interrupted_batch("KILL"));
  succeed("rm -f f/.*.tmp");
  check_only_whole_frames(*this, "f");
}

TEST_CASE_METHOD(Shell, "a batch removes the temporary files of its own frames, and no others") {
  const std::string command = small_turntable + "-o '#.png' ";
  const std::string temporary = first_created_file(*this, command + "--frames 1");
  REQUIRE(temporary != "1.png");
  write(temporary, "half a picture");
  succeed(command + "--resume --shard 0/2");
  CHECK(exists(path() / temporary));
  succeed(command + "--resume --shard 1/2");
  CHECK(files().size() == 6);
  check_only_whole_frames(*this, ".");
}

TEST_CASE_METHOD(Shell, "a full disk exits with 3 and leaves earlier frames as they were") {
  const std::string command = small_turntable + "-o 'f/#.png' ";
  succeed(command + "--frames 0..2 && cp -r f original");
  expect(3, "ulimit -f 1; " + command + "--samples 4", "f/0.png: cannot write");
  succeed("diff -r f original");
}

TEST_CASE_METHOD(Shell, "progress is a bar on a terminal and a few plain lines in a log") {
  const std::string command = "render-cube --size 16x16 --turntable 300 --no-output";
  const std::string terminal = succeed("TERM=xterm script -qec '" + command + "' /dev/null").out;
  CHECK_THAT(terminal, ContainsSubstring("....] 1/300 frames, ") && ContainsSubstring(" left"));
  const std::string log = succeed(command).err;
  CHECK(log.find_first_of("\r\x1b") == std::string::npos);
  CHECK(std::ranges::count(log, '\n') <= 10);
}

TEST_CASE_METHOD(Shell, "the GNU parallel recipe makes the same files as one process") {
  write("my card's.json", sliding_card_scene());
  succeed(R"(render-cube "my card's.json" -o 'one/##.png')");
  succeed(R"(PARALLEL_HOME=$PWD "$SOURCE/examples/batch/gnu-parallel.sh" 4 "my card's.json" \
             -o 'many {}/##.png')");
  CHECK(files("one").size() == 6);
  succeed("diff -r one 'many {}'");
}

TEST_CASE_METHOD(Shell, "the Slurm script gives each task its shard, and refuses a partial array") {
  write("card.json", sliding_card_scene());
  const std::string task = R"( "$SOURCE/examples/batch/slurm-array.sh" card.json -o 'f/#.png')";
  succeed("SLURM_ARRAY_TASK_ID=1 SLURM_ARRAY_TASK_MAX=2 SLURM_ARRAY_TASK_COUNT=3" + task);
  CHECK(files("f") == Names{"1.png", "4.png"});
  const std::string alone = "SLURM_ARRAY_TASK_ID=2 SLURM_ARRAY_TASK_MAX=2 SLURM_ARRAY_TASK_COUNT=1";
  expect(2, alone + task, "SHARDS");
  succeed("SHARDS=3 " + alone + task);
  CHECK(files("f") == Names{"1.png", "2.png", "4.png", "5.png"});
}

}  // namespace rc::test
