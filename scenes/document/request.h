// From what the user asked for to the document in effect.
#pragma once

#include <memory>
#include <string_view>

#include "scenes/document/document.h"
#include "scenes/scene.h"

namespace rc {

// The request's input or built-in scene, with the request's options written into it.
std::unique_ptr<Document> open_document(const SceneRequest& request);

// Likewise, with `text` standing for the input's content.
std::unique_ptr<Document> open_document(std::string_view text, const SceneRequest& request);

}  // namespace rc
