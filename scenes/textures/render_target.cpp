#include "scenes/textures/render_target.h"

#include <fmt/format.h>

#include "scenes/read/values.h"

namespace rc {

RenderTarget read_render_target(std::string_view name, const Node& node) {
  Fields fields(node);
  const auto size = fields.find("size");
  const auto depth = fields.find("depth");
  const auto background = fields.find("background");
  RenderTarget target{.label = fmt::format("textures.{}", name),
                      .node = node,
                      .camera = fields.find("camera"),
                      .objects = fields.find("objects")};
  fields.refuse_others();
  target.buffer = std::make_shared<Texels>(
      depth && depth->boolean() ? BufferFormat::depth24 : BufferFormat::rgba8,
      size ? read_texture_size(*size) : ivec2(512));
  if (background) target.background = read_fixed_color(*background);
  if (background && target.buffer->is_depth()) background->warn("a depth texture has no colours");
  return target;
}

}  // namespace rc
