#include "base/frame_list.h"

#include "base/errors.h"
#include "tests/support/catch.h"

namespace rc {

TEST_CASE("frame lists give each chosen frame once, in order") {
  CHECK(parse_frame_list("7", 60) == std::vector{7});
  CHECK(parse_frame_list("0..3", 60) == std::vector{0, 1, 2, 3});
  CHECK(parse_frame_list("0..5:2", 5) == std::vector{0, 2, 4});
  CHECK(parse_frame_list(" 9, 1,5 , 4 .. 5 ", 60) == std::vector{1, 4, 5, 9});
}

TEST_CASE("a bad frame list is refused with the way to write it") {
  const char* list = GENERATE("", "a", "1,", "3..1", "0..4:0", "-1", "1-5", "1:2", "99999999999");
  CHECK_THROWS_WITH(parse_frame_list(list, 60), ContainsSubstring("0..59:2"));
}

TEST_CASE("a frame past the end is refused with the range") {
  CHECK_THROWS_WITH(parse_frame_list("0..4000000000", 60), ContainsSubstring("are 0..59"));
}

}  // namespace rc
