#include <algorithm>

#include "models/gltf/rig.h"

namespace rc::models {
namespace {

std::vector<double> read_times(GltfDocument& document, const GltfJson& sampler) {
  const Accessor& accessor = document.accessor(sampler["input"].count());
  const std::vector<float> times =
      accessor.width == 1 ? accessor.read_floats() : std::vector<float>();
  if (times.empty() || !std::ranges::all_of(times, is_finite<float>) ||
      !std::ranges::is_sorted(times)) {
    throw InputError("its times must be numbers, in order");
  }
  return {times.begin(), times.end()};
}

// A sampler's "max" saves reading its times, and perhaps a file that nothing else needs.
double last_time(GltfDocument& document, const GltfJson& sampler, bool is_played) {
  const GltfJson stated = document.json()["accessors"].at(sampler["input"].count())["max"].at(0);
  return stated && !is_played ? stated.number() : read_times(document, sampler).back();
}

// `names` is in the enumeration's order.
template <class Enum>
std::optional<Enum> named(std::string_view value, std::initializer_list<std::string_view> names) {
  const auto* found = std::ranges::find(names, value);
  return found == names.end() ? std::nullopt
                              : std::optional(static_cast<Enum>(found - names.begin()));
}

}  // namespace

std::optional<Track> GltfRig::read_track(const GltfJson& animation, const GltfJson& channel) {
  const GltfJson target = channel["target"];
  const auto property = named<Track::Property>(target["path"].string(),
                                               {"translation", "rotation", "scale", "weights"});
  if (!property) {
    document_.reading().warnings.insert(fmt::format(
        "the clip's channels of the kind \"{}\" are left out", target["path"].string()));
  }
  const auto node = nodes_.find(target["node"].count_or(-1));
  if (!property || node == nodes_.end()) return std::nullopt;
  const GltfJson sampler = animation["samplers"].at(channel["sampler"].count());
  const GltfJson interpolation = sampler["interpolation"];
  const auto keys = named<Track::Keys>(interpolation ? interpolation.string() : "LINEAR",
                                       {"STEP", "LINEAR", "CUBICSPLINE"});
  if (!keys) throw InputError("its interpolation must be STEP, LINEAR or CUBICSPLINE");
  Track track{node->second, *property, *keys, read_times(document_, sampler),
              document_.accessor(sampler["output"].count()).read_floats()};
  const std::size_t lists = track.times.size() * (keys == Track::Keys::cubic ? 3 : 1);
  const std::size_t width = property == Track::Property::weights    ? track.values.size() / lists
                            : property == Track::Property::rotation ? 4
                                                                    : 3;
  if (track.values.size() != lists * width ||
      !std::ranges::all_of(track.values, is_finite<float>)) {
    throw InputError(
        fmt::format("needs finite values for each of its {} times", track.times.size()));
  }
  return track;
}

void GltfRig::read_clips() {
  const GltfJson animations = document_.json()["animations"];
  const auto measure = [&](std::size_t i, bool is_played) {
    double seconds = 0;
    for (const GltfJson& sampler : animations.at(i)["samplers"].items()) {
      seconds = std::max(seconds, last_time(document_, sampler, is_played));
    }
    rig_.clips[i].seconds = seconds;
  };
  for (std::size_t i = 0; i < animations.size(); ++i) {
    rig_.clips.push_back({animations.at(i).name()});
    document_.optionally("a clip's length", [&] { measure(i, false); });
  }
  const auto chosen = chosen_clip(rig_.clips, document_.reading().options);
  if (!chosen) return;
  document_.with("animations", static_cast<std::int64_t>(*chosen), [&](const GltfJson& animation) {
    const std::vector<GltfJson> channels = animation["channels"].items();
    for (std::size_t i = 0; i < channels.size(); ++i) {
      auto track = at_place(fmt::format("channels[{}]", i),
                            [&] { return read_track(animation, channels[i]); });
      if (track) rig_.clips[*chosen].tracks.push_back(std::move(*track));
    }
    measure(*chosen, true);
  });
}

}  // namespace rc::models
