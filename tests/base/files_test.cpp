#include "base/files.h"

#include "base/errors.h"
#include "tests/support/catch.h"
#include "tests/support/folders.h"

namespace rc::test {

namespace fs = std::filesystem;

TEST_CASE("bytes that come in pieces are written and hashed as if they were whole") {
  const ScratchFolder folder;
  const Pieces pieces = [](const auto& take) {
    for (const char* piece : {"1234", "", "56789"}) take(piece);
  };
  write_file(folder / "a", pieces);
  CHECK(read_file(folder / "a") == "123456789");
  CHECK(content_hash(pieces) == "995dc9bbdf1939fa");  // CRC-64/XZ's check value
}

TEST_CASE("writing a file makes its folders and leaves nothing else") {
  const ScratchFolder folder;
  const fs::path path = folder / "새 폴더/a b.bin";
  write_file(path, "old");
  write_file(path, std::string("n\0w", 3));
  CHECK(read_file(path) == std::string("n\0w", 3));
  CHECK(std::distance(fs::directory_iterator(path.parent_path()), {}) == 1);
}

TEST_CASE("writing through a link changes its target") {
  const ScratchFolder folder;
  fs::create_symlink(folder.write("target", "old"), folder / "link");
  write_file(folder / "link", "new");
  CHECK(fs::is_symlink(folder / "link"));
  CHECK(read_file(folder / "target") == "new");
}

TEST_CASE("a dangling link is followed, through any number of links") {
  const ScratchFolder folder;
  fs::create_symlink("new/target", folder / "second");
  fs::create_symlink("second", folder / "first");
  write_file(folder / "first", "new");
  CHECK(fs::is_symlink(folder / "first"));
  CHECK(fs::is_symlink(folder / "second"));
  CHECK(read_file(folder / "new/target") == "new");

  fs::create_symlink("loop", folder / "loop");
  CHECK_THROWS_AS(write_file(folder / "loop", "x"), OutputError);
  CHECK(fs::is_symlink(folder / "loop"));
}

TEST_CASE("a file that is written over keeps its mode") {
  const ScratchFolder folder;
  const auto mode = static_cast<fs::perms>(GENERATE(0600, 0664, 0755));
  fs::permissions(folder.write("file", "old"), mode);
  write_file(folder / "file", "new");
  CHECK(fs::status(folder / "file").permissions() == mode);
}

TEST_CASE("a file that cannot be written is an output error") {
  const ScratchFolder folder;
  CHECK_THROWS_AS(write_file(folder.write("file", "") / "below", "x"), OutputError);
  CHECK_THROWS_AS(write_file("/dev/full", "x"), OutputError);
}

TEST_CASE("a file past its limit is refused") {
  const ScratchFolder folder;
  CHECK(read_file(folder.write("four", "1234"), 4) == "1234");
  CHECK_THROWS_AS(read_file(folder / "four", 3), InputError);
}

TEST_CASE("content hashes are CRC-64/XZ, since stored pictures record them") {
  CHECK(content_hash("123456789") == "995dc9bbdf1939fa");
}

}  // namespace rc::test
