#include <draco/compression/decode.h>

#include "models/gltf/document.h"

namespace rc::models {
namespace {

std::optional<Accessor::Component> draco_component(draco::DataType type) {
  switch (type) {
    case draco::DT_INT8: return Accessor::Component::int8;
    case draco::DT_UINT8: return Accessor::Component::uint8;
    case draco::DT_INT16: return Accessor::Component::int16;
    case draco::DT_UINT16: return Accessor::Component::uint16;
    case draco::DT_UINT32: return Accessor::Component::uint32;
    case draco::DT_FLOAT32: return Accessor::Component::float32;
    default: return std::nullopt;
  }
}

[[noreturn]] void refuse_draco(std::string_view reason) {
  throw InputError(fmt::format("its Draco data is damaged ({}); export it again", reason));
}

Accessor accessor_of(const draco::PointAttribute& attribute, std::size_t count) {
  const auto component = draco_component(attribute.data_type());
  if (!component || attribute.buffer() == nullptr) refuse_draco("an attribute of no known type");
  Accessor accessor{.count = count, .width = attribute.num_components(), .component = *component};
  const std::size_t size = accessor.stride = accessor.element_size();
  const std::string_view values(reinterpret_cast<const char*>(attribute.buffer()->data()),
                                attribute.buffer()->data_size());
  if (count > (attribute.is_mapping_identity() ? attribute.size() : attribute.indices_map_size())) {
    refuse_draco("an attribute is short");
  }
  std::string bytes(count * size, '\0');
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::size_t at = attribute.GetBytePos(attribute.mapped_index(draco::PointIndex(i)));
    if (at + size > values.size()) refuse_draco("an attribute is short");
    values.copy(&bytes[i * size], size, at);
  }
  accessor.bytes = FileBytes(std::move(bytes));
  return accessor;
}

}  // namespace

DracoMesh decode_draco(std::string_view bytes) try {
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  const auto result = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
  if (!result.ok()) refuse_draco(result.status().error_msg_string());
  const draco::PointCloud& cloud = *result.value();
  check_element_count(cloud.num_points() / 3);
  DracoMesh decoded;
  for (int i = 0; i < cloud.num_attributes(); ++i) {
    const draco::PointAttribute& attribute = *cloud.attribute(i);
    decoded.attributes[attribute.unique_id()] = accessor_of(attribute, cloud.num_points());
  }
  if (const auto* mesh = dynamic_cast<const draco::Mesh*>(&cloud)) {
    for (draco::FaceIndex i(0); i < mesh->num_faces(); ++i) {
      for (const draco::PointIndex& corner : mesh->face(i))
        decoded.indices.push_back(corner.value());
    }
  }
  return decoded;
} catch (const std::length_error&) {
  refuse_draco("it claims an impossible size");
}

}  // namespace rc::models
