// What `run` says of a program that never draws. Those that do are in tests/clients.
#include "tests/cli/shell.h"

namespace rc::test {
namespace {

// No program here loads the driver, so a copy of render-cube needs only a file of its name.
const std::string run_beside_empty_driver = R"sh(
    mkdir -p lib/render-cube; touch lib/render-cube/libOSMesa.so.8
    cp "$(command -v render-cube)" .; unset DISPLAY MUJOCO_GL; )sh";

}  // namespace

TEST_CASE_METHOD(Shell, "a program in the current folder needs ./, and run says so") {
  write("my-game", "");
  expect(2, run_beside_empty_driver + "./render-cube run -- my-game", "write ./my-game");
}

TEST_CASE_METHOD(Shell, "Python without a display is told of MUJOCO_GL, unless that is set") {
  write("python3", "#!/bin/sh\nexit 1\n");
  const std::string start = run_beside_empty_driver + "chmod +x python3; ";
  expect(1, start + "./render-cube run -- ./python3", "set MUJOCO_GL=egl");
  CHECK_THAT(expect(1, start + "MUJOCO_GL=glfw ./render-cube run -- ./python3", "xvfb-run").err,
             !ContainsSubstring("MUJOCO_GL"));
}

}  // namespace rc::test
