#include "cli/commands/model_info.h"

#include <fmt/format.h>

#include <span>
#include <vector>

#include "base/json_output.h"
#include "base/text.h"

namespace rc::cli {
namespace {

std::string point_text(const dvec3& point) {
  return fmt::format("[{:g}, {:g}, {:g}]", point.x, point.y, point.z);
}

std::string name_or_mark(const std::string& name) { return name.empty() ? "(no name)" : name; }

// A count, and line(i) for the first few.
template <class Line>
std::string listing(const char* title, std::size_t count, Line line) {
  constexpr std::size_t listed = 40;
  std::string text = fmt::format("{:12}{}\n", title, count);
  for (std::size_t i = 0; i < count && i < listed; ++i) text += printable(line(i)) + '\n';
  if (count > listed) text += "        ...; --json lists them all\n";
  return text;
}

// Each under the number by which options and ids know it.
std::string numbered_list(const char* title, std::span<const std::string> names, int first) {
  return listing(title, names.size(), [&](std::size_t i) {
    return fmt::format("  {:4}  {}", i + first, name_or_mark(names[i]));
  });
}

std::string node_tree(std::span<const ModelSummary::Node> nodes) {
  return listing("Nodes", nodes.size(), [&](std::size_t i) {
    return std::string(8 + 2 * nodes[i].depth, ' ') + nodes[i].name;
  });
}

}  // namespace

std::string model_info_text(const ModelSummary& model) {
  std::string text =
      fmt::format("Bounds      {} to {}\nSize        {}\nTriangles   {}\n", point_text(model.lower),
                  point_text(model.upper), point_text(model.upper - model.lower), model.triangles);
  if (model.lines > 0) text += fmt::format("Lines       {}\n", model.lines);
  if (model.points > 0) text += fmt::format("Points      {}\n", model.points);
  if (model.lights > 0) text += fmt::format("Lights      {}\n", model.lights);
  std::vector<std::string> clips;
  clips.reserve(model.animations.size());
  for (const auto& [name, seconds] : model.animations) {
    clips.push_back(fmt::format("{}, {:g} s", name_or_mark(name), seconds));
  }
  text += numbered_list("Parts", model.parts, 1) + node_tree(model.nodes) +
          numbered_list("Materials", model.materials, 0) +
          numbered_list("Variants", model.variants, 0) +
          numbered_list("Cameras", model.cameras, 0) + numbered_list("Animations", clips, 0);
  if (!clips.empty()) text += "        It is drawn at rest; --animation 0 plays the first\n";
  return text;
}

std::string model_info_json(const ModelSummary& model) {
  OutputJson json{
      {"bounds", {{"lower", json_array(model.lower)}, {"upper", json_array(model.upper)}}},
      {"triangles", model.triangles},
      {"lines", model.lines},
      {"points", model.points},
      {"parts", model.parts},
      {"nodes", OutputJson::array()},
      {"materials", model.materials},
      {"variants", model.variants},
      {"cameras", model.cameras},
      {"lights", model.lights},
      {"animations", OutputJson::array()}};
  for (const ModelSummary::Node& node : model.nodes) json["nodes"].push_back(node.name);
  for (const auto& [name, seconds] : model.animations) {
    json["animations"].push_back({{"name", name}, {"seconds", seconds}});
  }
  return json_text(json);
}

}  // namespace rc::cli
