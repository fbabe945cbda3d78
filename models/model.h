// Model files in; parts, materials, cameras, lights and clips out.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "frame/mesh.h"
#include "models/assets.h"
#include "models/material.h"
#include "models/rig.h"

namespace rc {

namespace models {
struct Deformation;
}

// How a mesh hangs on the rig.
struct Mounting {
  std::uint32_t node = 0;
  std::optional<std::uint32_t> skin;
  dmat4 instance{1};  // from the mesh to the node
};

// One material's share of a mesh, in one place.
struct ModelPart {
  std::string name;
  std::shared_ptr<const ModelMaterial> material;
  MeshHandle mesh;     // triangles always have normals
  dmat4 transform{1};  // already applied, and so the identity, unless the mesh is shared or moves
  double point_spacing = 0;  // of points: the side of the square that each stands for
  glm::dmat3 applied{1};     // to the file's mesh, in whose coordinates a thickness is given

  Mounting mounting;
  std::shared_ptr<const models::Deformation> deformation;  // for a clip
};

struct Model {
  std::vector<ModelPart> parts;  // never empty
  dvec3 origin{0};  // add to the placed positions; keeps a model far from zero exact in floats
  Rig rig;          // only the chosen clip has its tracks
  std::optional<std::size_t> clip;
  std::vector<std::string> variants;  // the names of its sets of materials
  MapChoice maps = MapChoice::none;   // those that were read: never `as_needed`
  std::vector<std::string> warnings;
  ModelMeasures measures;  // at the start of its clip, and without the asset's name
};

struct ModelOptions {
  MapChoice maps = MapChoice::classic;

  // A name or an index. With it the meshes are left as they were bound, for pose_model().
  std::optional<std::string> clip;
  std::optional<std::string> variant;  // a name or an index
  bool warns_of_omissions = true;      // of what MapChoice::classic leaves out
};

bool is_model_file(const std::filesystem::path& path);

// What holds for every file of a format.
struct FormatTraits {
  bool is_physical = false;  // its materials are, so their classic form is always a loss
  bool states_up_axis = false;
};

// By the extension; neither, for one that is no model's.
FormatTraits traits_of_model(const std::filesystem::path& path);

// These throw InputError. In the second, `bytes` stands for the content of `path`.
Model load_model(const std::filesystem::path& path, Assets& assets,
                 const ModelOptions& options = {});
Model parse_model(FileBytes bytes, const std::filesystem::path& path, Assets& assets,
                  const ModelOptions& options = {});

struct ModelPose {
  struct Part {
    MeshHandle mesh;  // a new one if it is bent, and otherwise the part's own
    dmat4 transform{1};
  };
  std::vector<Part> parts;
  std::vector<ModelCamera> cameras;
  std::vector<ModelLight> lights;
};

// A model at a time in its clip. One that has no clip stands still. Throws InputError.
ModelPose pose_model(const Model& model, double seconds);

}  // namespace rc
