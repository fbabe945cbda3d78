// Programs that need shaders, beside llvmpipe. Their scripts are in programs/.
#include <fmt/format.h>

#include "tests/clients/clients.h"
#include "tests/support/gl_backends.h"

namespace rc::test {
namespace {

constexpr const char* programs = R"("$SOURCE"/tests/clients/programs)";

// The command lacks only the name of its picture.
void check_client(const std::string& command, const std::string& options = "") {
  const Shell shell;
  const std::string start = "export PYTHONDONTWRITEBYTECODE=1 QT_HASH_SEED=0; ";
  const Outcome ours =
      shell.succeed(fmt::format("{}render-cube run {} -- {} ours.png", start, options, command));
  CHECK_THAT(ours.err, !ContainsSubstring("render-cube"));  // no complaint of ours
  shell.succeed(start + command + " mesa.png");
  check_likeness(shell, "mesa.png", "ours.png");
}

// Debian's packages are for its own Python.
std::string script(const std::string& client, const std::string& python = "/usr/bin/python3") {
  return fmt::format("{} {}/{}_scene.py", python, programs, client);
}

}  // namespace

TEST_CASE("ModernGL matches llvmpipe", "[.clients]") { check_client(script("moderngl")); }

TEST_CASE("VTK, F3D, Open3D, VisPy and Qt match llvmpipe", "[.all-clients]") {
  check_client(script(GENERATE("vtk", "f3d", "open3d", "vispy", "qt")));
}

TEST_CASE("LÖVE matches llvmpipe", "[.all-clients]") {
  check_client(fmt::format("love {}/love", programs));
}

TEST_CASE("pyrender matches llvmpipe", "[.pyrender]") {
  const std::string pyrender = script("pyrender", R"("$PYRENDER_PYTHON")");
  check_client("env PYOPENGL_PLATFORM=egl " + pyrender, "--claim-version 4.1");
  if (has_osmesa()) check_client("env PYOPENGL_PLATFORM=osmesa " + pyrender);
}

TEST_CASE("glmark2 validates the scenes that it does on llvmpipe", "[.all-clients]") {
  const Shell shell;
  const std::string validate =
      fmt::format("{} --validate | grep Validation:", GENERATE("glmark2", "glmark2-es2"));
  const Outcome ours = shell.succeed("render-cube run -- " + validate);
  CHECK_THAT(ours.err, !ContainsSubstring("render-cube"));
  CHECK(ours.out == shell.succeed(validate).out);
}

}  // namespace rc::test
