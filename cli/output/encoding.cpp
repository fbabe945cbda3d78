#include "cli/output/encoding.h"

#include "frame/picture.h"
#include "images/conversions.h"
#include "images/jpeg.h"
#include "images/npy.h"
#include "images/webp.h"

namespace rc::cli {
namespace {

std::string encode_as_png(Content content, const Framebuffer& drawn, const Frame& frame,
                          double depth_scale, const Record& record) {
  switch (content) {
    case Content::depth:
      return encode_grey_png(frame.size, depth_levels(drawn.depth, depth_scale), record);
    case Content::normals:
      return encode_png(normal_colors(frame.size, drawn.normals), PngChannels::rgb, record);
    case Content::ids:
      return encode_png(id_colors(frame.size, drawn.ids), PngChannels::rgb, record);
    default: return encode_picture(drawn.color, frame, record);
  }
}

std::string encode_as_npy(Content content, const Framebuffer& drawn, ivec2 size) {
  if (content == Content::depth) return encode_npy(size, drawn.depth, blank_seal());
  if (content == Content::normals) return encode_npy(size, drawn.normals, blank_seal());
  return encode_npy(size, drawn.ids, blank_seal());
}

}  // namespace

std::string encode_output(const Output& output, const Framebuffer& drawn, const Frame& frame,
                          const Encoding& encoding, const Record& record) {
  if (output.format == FileFormat::png) {
    return encode_as_png(output.content, drawn, frame, encoding.depth_scale, record);
  }
  if (output.format == FileFormat::npy) {
    return seal(encode_as_npy(output.content, drawn, frame.size), record);
  }
  return encode_colors(frame.is_opaque() ? to_picture(drawn.color, frame) : drawn.color,
                       frame.is_opaque(), output.format, encoding, record);
}

std::string encode_colors(Image picture, bool is_opaque, FileFormat format,
                          const Encoding& encoding, const Record& record) {
  if (format == FileFormat::png)
    return encode_png(picture, is_opaque ? PngChannels::rgb : PngChannels::rgba, record);
  if (format == FileFormat::webp) {
    return seal(encode_webp(picture, encoding.quality, note_of(record)), record);
  }
  if (!is_opaque) put_white_behind(picture);
  return seal(encode_jpeg(picture, encoding.quality, note_of(record)), record);
}

}  // namespace rc::cli
