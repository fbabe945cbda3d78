#include "base/text.h"

#include <cstdlib>

#include "base/files.h"
#include "tests/support/catch.h"
#include "tests/support/folders.h"

namespace rc::test {

TEST_CASE("a quoted word can be shown, and a shell reads it back") {
  const ScratchFolder folder;
  for (const std::string word : {"plain.png", "", "it's $HOME", "한글 a", "tab\there", "two\nlines",
                                 "caf\xE9", "-\x1b'%s\\n\t7", "last\n\n"}) {
    const std::string quoted = shell_quote(word);
    CHECK(printable(quoted) == quoted);
    const std::string script =
        "printf %s " + quoted + " > " + shell_quote((folder / "out").native());
    const std::string shell = word.ends_with('\n') ? "bash -c " : "sh -c ";
    REQUIRE(std::system((shell + shell_quote(script)).c_str()) == 0);
    CHECK(read_file(folder / "out") == word);
  }
}

}  // namespace rc::test
