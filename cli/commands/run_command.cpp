// render-cube run: starts a program on our OpenGL driver, and listens to the driver until it ends.
#include <fmt/format.h>
#include <sys/personality.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "base/errors.h"
#include "base/run_channel.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/output/console.h"
#include "cli/run/driver_settings.h"
#include "cli/run/session.h"
#include "cli/run/xvfb.h"

namespace rc::cli {
namespace {

void require_sensible(const RunOptions& options) {
  const auto refuse_if = [](bool is_wrong, const char* message) {
    if (is_wrong) throw InputError(message);
  };
  refuse_if(options.print_env && (!options.program.empty() || options.watches()),
            "--print-env runs nothing, so it takes no program, and no option about its frames");
  refuse_if(!options.print_env && options.program.empty(),
            "name a program, as in render-cube run -- glxgears; see render-cube run --help");
  refuse_if(options.clean && !options.capture, "--clean needs --capture PATH");
  refuse_if(options.json && !options.explain, "--json needs --explain X,Y");
  refuse_if(options.window && !options.needs_frames(),
            "--window needs --capture, --explain, --frames or --input");
  refuse_if((options.fps || options.seed) && !options.holds_time(),
            "--fps and --seed need --capture or --explain, and no --real-time");
}

// Programs seed with addresses, and order by them. Docker forbids this by default.
void fix_addresses() { personality(personality(0xFFFFFFFF) | ADDR_NO_RANDOMIZE); }

void prepare_environment(const RunOptions& options, const LocalSocket& listener, pid_t x_server) {
  set_variables({{run_channel::socket_variable, listener.name()}});
  unsetenv(run_channel::watch_variable);
  if (options.watches()) set_variables({{run_channel::watch_variable, "1"}});
  if (!options.holds_time()) return;
  set_variables(preload_settings(options, x_server));
  fix_addresses();
}

// While there is one, what goes to standard output goes to standard error.
class DivertedOutput {
 public:
  DivertedOutput() { dup2(STDERR_FILENO, STDOUT_FILENO); }
  ~DivertedOutput() { dup2(output_.number(), STDOUT_FILENO); }

 private:
  FileDescriptor output_{dup(STDOUT_FILENO)};
};

ChildProgram start_program(const RunOptions& options) {
  std::optional<DivertedOutput> diverted;
  if (options.json) diverted.emplace();
  return {options.program, options.needs_frames() ? Patience::one_second : Patience::endless};
}

}  // namespace

ExitCode run(const RunOptions& options) {
  require_sensible(options);
  const std::vector<Variable> settings = driver_settings(options);
  if (options.print_env) {
    for (const auto& [name, value] : settings) {
      print_output(fmt::format("export {}={}\n", name, shell_quote(value)));
    }
    return ExitCode::done;
  }
  InputScript script = options.input ? read_input_script(*options.input) : InputScript();
  FrameCapture capture(options, script.hash);
  const bool brings_display = options.takes_pictures() || options.input;
  if (brings_display) start_xvfb();  // the guard's child, so that it outlasts the program
  ChildProgram::go_on_under_guard();

  std::optional<XDisplay> display;
  std::optional<InputPlayer> input;
  if (brings_display) display.emplace();
  if (!script.events.empty()) input.emplace(std::move(script.events), *display);
  const LocalSocket listener = LocalSocket::listening();
  if (!listener) throw std::system_error(errno, std::generic_category(), "cannot open a socket");
  set_variables(settings);
  prepare_environment(options, listener, display ? display->server_process() : 0);

  ChildProgram program = start_program(options);
  Session session(options, capture, input ? &*input : nullptr, program);
  session.serve(listener);
  capture.finish();
  if (session.has_gl_errors()) return ExitCode::different;
  if (capture.is_complete()) return ExitCode::done;
  display.reset();
  program.end_likewise();
}

}  // namespace rc::cli
