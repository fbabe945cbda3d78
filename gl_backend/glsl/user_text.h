// A user's shaders as the driver gets them: their own text, between lines of ours.
#pragma once

#include <string>
#include <vector>

#include "frame/render_pass.h"

namespace rc::gl {

class Program;

struct UserText {
  std::string vertex;
  std::string fragment;
  std::vector<shader::FragmentOutput> outputs;  // to be bound before linking
};

UserText text_for_colors(const UserShaders& shaders);

// Each main() is called by one that goes on to write the G-buffer, to the two outputs from
// first_gbuffer_output() on. It takes normals from the attribute `gbuffer_normal`.
UserText text_for_gbuffer(const UserShaders& shaders);
int first_gbuffer_output(const shader::Linked& program);
inline constexpr const char* gbuffer_normal = "rcg_object_normal";
void set_gbuffer_uniforms(const Draw& draw, const GBuffer& gbuffer, Program& program);

}  // namespace rc::gl
