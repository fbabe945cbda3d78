#include "gl_driver/api/versions.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <initializer_list>
#include <string_view>
#include <unordered_map>

#include "gl_driver/api/commands.h"
#include "gl_driver/state/tables.h"

namespace rc::gl {
namespace {

constexpr std::array desktop_versions{10, 11, 12, 13, 14, 15, 20, 21, 30, 31,
                                      32, 33, 40, 41, 42, 43, 44, 45, 46};

bool is_desktop_version(int version) { return std::ranges::count(desktop_versions, version) > 0; }

std::string dotted(int version) {
  return std::to_string(version / 10) + "." + std::to_string(version % 10);
}

int claimed_version() {
  const char* setting = std::getenv("RENDER_CUBE_CLAIM_VERSION");
  const auto* claimed =
      std::ranges::find(desktop_versions, setting != nullptr ? setting : "", dotted);
  return claimed != desktop_versions.end() ? std::max(*claimed, latest_version) : latest_version;
}

Grant grant_es(const Api& request) {
  if (request.version == 20 || request.version == latest_es_version) return {request};
  return {.refusal = "OpenGL ES " + dotted(request.version) +
                     " was asked for, and this driver has ES 2.0 and 3.0"};
}

Apis apis_of_group(std::string_view group) {
  if (group == "core") return apis::core;
  if (group == "es2") return apis::es;
  if (group == "es3") return apis::es3;
  return apis_with_extension(group);
}

std::unordered_map<GLenum, Apis> index_tokens() {
  std::unordered_map<GLenum, Apis> index;
  visit_token_groups([&](const char* group, std::initializer_list<GLenum> tokens) {
    const Apis set = apis_of_group(group);
    if (set == 0) return;
    for (const GLenum token : tokens) index[token] |= set;
  });
  return index;
}

}  // namespace

Grant grant(const Api& request) {
  if (request.is_es()) return grant_es(request);
  const std::string name = "OpenGL " + dotted(request.version);
  if (!is_desktop_version(request.version)) return {.refusal = "there is no " + name};
  if (request.is_forward_compatible && request.version < 30) {
    return {.refusal = "there is no forward-compatible " + name};
  }
  Api api = request;
  api.version = claimed_version();
  if (request.version > api.version) {
    return {.refusal = name + " was asked for, and this driver has " + dotted(latest_version) +
                       "; if the program uses no more than that, try --claim-version " +
                       dotted(request.version)};
  }
  if (request.version < 32) {
    api.profile = request.is_forward_compatible ? Profile::core : Profile::compatibility;
  }
  return {api};
}

bool has_token(const Api& api, GLenum token) {
  if (api.is_compatibility()) return true;
  static const auto& index = *new auto(index_tokens());  // hosts call GL from their exit handlers
  const auto found = index.find(token);
  return found != index.end() && api.is_in(found->second);
}

}  // namespace rc::gl
