// What --help prints below each command's options.
#pragma once

namespace rc::cli::help {

inline constexpr const char* render = R"(Other commands, each with its own --help:
  compare A.png B.png         Compare two pictures
  check SCENE_OR_FOLDER...    Regression test against goldens or OpenGL
  explain [INPUT] --pixel X,Y Show how one pixel got its colour
  validate SCENE...           Load and check, without rendering
  info                        List techniques, backends, SIMD targets and limits

Examples:
  render-cube -t emboss -o cube.png
  render-cube model.glb --size 1920x1080 --samples 4 -o model.png
  render-cube model.glb --turntable 120 -o 'frames/####.png' --resume
  render-cube -t cook-torrance --print-scene > scene.json
  render-cube scene.json -D objects.0.material.roughness=0.2 -b osmesa

Exit codes: 0 done, 1 pictures differ, 2 bad usage, scene or asset,
3 cannot write the output, 4 backend not available.)";

inline constexpr const char* compare = R"(Examples:
  render-cube compare before.png after.png --diff diff.png
  render-cube compare raster.png gl.png --tolerance 2 --outliers 50 --json)";

inline constexpr const char* check = R"(Examples:
  render-cube check scenes --golden golden --update
  render-cube check scenes --golden golden --report report --junit junit.xml
  render-cube check scenes --against gl --filter 'mirror*')";

inline constexpr const char* explain = R"(Examples:
  render-cube explain -t emboss --pixel 320,240
  render-cube explain scene.json --frames 7 --pixel 10,20 --json)";

inline constexpr const char* validate = R"(Example:
  render-cube validate scenes model.glb)";

inline constexpr const char* info = R"(Example:
  render-cube info --json)";

}  // namespace rc::cli::help
