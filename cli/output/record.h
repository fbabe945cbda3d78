// How an output says what made it, so that --resume can tell whether it is whole and up to date.
// A PNG holds the record itself. Any other file holds a seal: a hash of the record and of its own
// bytes, in a note that readers of its format pass over.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "base/files.h"
#include "images/png.h"
#include "images/provenance.h"

namespace rc::cli {

using Record = PngText;

// The keys that outputs add to those of a Provenance, or change.
inline constexpr const char* frame_key = "render-cube:frame";
inline constexpr const char* content_key = "render-cube:content";
inline constexpr const char* draw_key = "render-cube:draw";
inline constexpr const char* cells_key = "render-cube:cells";

// One line of ASCII, for seal() to fill in.
std::string blank_seal();

// A blank seal, and the record's assets unless they are too many for a JPEG's comment.
std::string note_of(const Record& record);

bool has_seal(std::string_view file);

// `file` has a blank seal in it.
std::string seal(std::string file, const Record& record);

// The same for a file whose blank seal is in the `tail` behind its `body`.
Pieces seal(Pieces body, std::string tail, const Record& record);

bool is_up_to_date(const std::filesystem::path& path, const Record& record);

// The assets that a file was made from, if it is ours and says so.
std::optional<AssetHashes> recorded_assets(const std::filesystem::path& path);

}  // namespace rc::cli
