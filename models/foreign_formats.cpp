#include "models/foreign_formats.h"

#include <fmt/format.h>

#include <array>
#include <string>
#include <string_view>

#include "base/errors.h"
#include "base/text.h"

namespace rc {
namespace {

struct ForeignKind {
  std::string_view extensions;  // each between spaces
  std::string_view remedy;
};

constexpr auto foreign_kinds = std::to_array<ForeignKind>({
    {" .step .stp .stpz .iges .igs .brep .fcstd .dxf ",
     "open it in FreeCAD, and export it as glTF or STL"},
    {" .ifc .ifczip ", "convert it with IfcOpenShell: IfcConvert model.ifc model.glb"},
    {" .blend .usd .usda .usdc .usdz .abc ", "open it in Blender, and export it as glTF"},
    {" .vrm ", "it is glTF inside, so name a copy .glb"},
    {" .drc ", "convert it with Draco: draco_decoder -i model.drc -o model.ply"},
    {" .e57 .las .laz .pcd .ptx ", "open it in CloudCompare, and save it as PLY"},
    {" .vtk .vtp .vtu ", "open it in ParaView, and save its surface as PLY"},
    {" .wrl .vrml .x3d .x3dv .x3db ", "open it in MeshLab, and export it as PLY or OBJ"},
    {" .3d .ac .amf .b3d .cob .iqm .lwo .lws .lxo .md2 .md3 .md5mesh .ms3d .nff .ogex .pmx .smd .x "
     ".xgl .zae ",
     "convert it with Assimp: assimp export FILE model.glb"},
    {" .3dm .3dxml .c4d .catpart .catproduct .dwg .f3d .iam .ipt .jt .ksplat .ma .max .mb .rvt "
     ".sat "
     ".scad .skp .sldasm .sldprt .splat .spz .vox .x_b .x_t .ztl ",
     "export it as glTF, OBJ, PLY or STL from the program that made it"},
});

const ForeignKind* foreign_kind_of(const std::filesystem::path& path) {
  const std::string word = fmt::format(" {} ", lower_case(path.extension().native()));
  for (const ForeignKind& kind : foreign_kinds) {
    if (kind.extensions.find(word) != std::string_view::npos) return &kind;
  }
  return nullptr;
}

}  // namespace

bool is_foreign_model(const std::filesystem::path& path) {
  return foreign_kind_of(path) != nullptr;
}

void refuse_foreign_model(const std::filesystem::path& path) {
  const ForeignKind* kind = foreign_kind_of(path);
  if (kind == nullptr) return;
  throw InputError(fmt::format("{}: cannot read this format; {}", path.string(), kind->remedy));
}

}  // namespace rc
