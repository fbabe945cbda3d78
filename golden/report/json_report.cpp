#include "base/json_output.h"
#include "golden/report/reports.h"

namespace rc {
namespace {

OutputJson difference_json(const Difference& difference) {
  OutputJson json{{"expected_size", json_array(difference.expected_size)},
                  {"actual_size", json_array(difference.actual_size)}};
  if (!difference.same_size()) return json;
  json["tolerance"] = difference.tolerance;
  json["differing_pixels"] = difference.differing;
  json["pixels_beyond_tolerance"] = difference.beyond_tolerance;
  json["largest_difference"] = difference.largest;
  if (difference.differing == 0) return json;
  json["largest_at"] = json_array(difference.largest_at);
  json["expected_color"] = json_array(difference.expected_color);
  json["actual_color"] = json_array(difference.actual_color);
  if (const auto& deep = difference.deep_colors) {
    json["expected_color_16"] = json_array(deep->expected);
    json["actual_color_16"] = json_array(deep->actual);
  }
  return json;
}

OutputJson values_json(const std::vector<ValueChange>& changes) {
  OutputJson list = OutputJson::array();
  for (const auto& [path, before, after] : changes) {
    list.push_back(OutputJson::object({{"path", path}}));
    if (before) list.back()["before"] = *before;
    if (after) list.back()["after"] = *after;
  }
  return list;
}

OutputJson causes_json(const std::vector<Cause>& causes) {
  OutputJson list = OutputJson::array();
  for (const Cause& cause : causes) {
    list.push_back({{"kind", name_of(cause.kind)}, {"message", cause.message}});
    if (!cause.asset.empty()) list.back()["asset"] = cause.asset;
    if (!cause.values.empty()) list.back()["values"] = values_json(cause.values);
  }
  return list;
}

OutputJson golden_json(const GoldenResult& golden) {
  OutputJson json{
      {"file", golden.file}, {"state", name_of(golden.state)}, {"written", golden.written}};
  if (golden.state == GoldenState::unreadable) json["error"] = golden.read_error;
  if (golden.state == GoldenState::different) {
    json["difference"] = difference_json(golden.difference);
    json["causes"] = causes_json(golden.causes);
    if (!golden.explain_command.empty()) json["explain_command"] = golden.explain_command;
  }
  return json;
}

OutputJson witness_json(const WitnessResult& witness) {
  const Agreement& agreement = witness.agreement;
  OutputJson json{{"backend", witness.backend},
                  {"renderer", witness.renderer},
                  {"agrees", agreement.agrees()},
                  {"difference", difference_json(witness.difference)},
                  {"mean_error", agreement.mean_error}};
  json["outliers"] = {{"on_edges", agreement.on_edges},
                      {"on_thresholds", agreement.on_thresholds},
                      {"unexplained", agreement.unexplained}};
  if (!agreement.agrees()) json["reason"] = agreement.failure;
  if (const auto& draw = witness.first_draw) {
    json["first_draw"] = {{"index", draw->index}, {"label", draw->label}};
  }
  return json;
}

OutputJson frame_json(const FrameResult& frame) {
  OutputJson json{
      {"frame", frame.frame}, {"status", name_of(frame.status())}, {"blank", frame.blank}};
  if (frame.golden) json["golden"] = golden_json(*frame.golden);
  if (frame.witness) json["against"] = witness_json(*frame.witness);
  return json;
}

OutputJson scene_json(const SceneResult& scene) {
  OutputJson json{{"name", scene.name}, {"file", scene.file}, {"status", name_of(scene.status())}};
  if (!scene.error.empty()) json["error"] = scene.error;
  json["warnings"] = scene.warnings;
  json["frames"] = OutputJson::array();
  for (const FrameResult& frame : scene.frames) json["frames"].push_back(frame_json(frame));
  return json;
}

}  // namespace

std::string json_report(const CheckResults& results) {
  OutputJson json{{"version", RENDER_CUBE_VERSION}, {"passed", results.passed()}};
  for (const Status status : {Status::passed, Status::updated, Status::failed, Status::error}) {
    json["counts"][std::string(name_of(status))] = results.count(status);
  }
  json["scenes"] = OutputJson::array();
  for (const SceneResult& scene : results.scenes) json["scenes"].push_back(scene_json(scene));
  json["orphans"] = results.orphans;
  if (results.awaits_acceptance() && !results.run.accept_command.empty()) {
    json["accept_command"] = results.run.accept_command;
  }
  return json_text(json);
}

std::string json_report(const GoldenResult& comparison) {
  OutputJson json{{"match", comparison.state == GoldenState::equal}};
  json.update(difference_json(comparison.difference));
  json["causes"] = causes_json(comparison.causes);
  if (!comparison.explain_command.empty()) json["explain_command"] = comparison.explain_command;
  return json_text(json);
}

}  // namespace rc
