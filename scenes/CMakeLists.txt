# Each built-in scene becomes a row of string literals, which technique.cpp includes.
file(GLOB builtin_scenes CONFIGURE_DEPENDS builtin/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${builtin_scenes})
set(builtin_rows "")
foreach(path ${builtin_scenes})
  cmake_path(GET path STEM name)
  file(READ ${path} text)
  string(APPEND builtin_rows "{\"${name}\", R\"json(${text})json\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/builtin_scenes.inc CONTENT "@builtin_rows@" @ONLY)

add_folder(scenes USES models glsl)
target_include_directories(rc_scenes PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

# The studio environment is filtered here, once, and not by every process. The linters read the
# compile commands before anything is built, so those leave the generated source out.
remove_sources(scenes environment/bake_studio.cpp)
add_executable(bake_studio environment/bake_studio.cpp)
target_link_libraries(bake_studio PRIVATE rc_frame)
add_custom_command(OUTPUT generated/studio.cpp DEPENDS bake_studio
                   COMMAND bake_studio generated/studio.cpp)
add_library(rc_studio STATIC generated/studio.cpp)
set_target_properties(rc_studio PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)
target_link_libraries(rc_scenes PRIVATE rc_studio)

# What loops over vertices or pixels, and the matrices of each object in each frame.
add_hot_sources(scenes
  cameras/camera_fit.cpp cameras/lens.cpp cameras/subject.cpp
  environment/contact_shadow.cpp environment/environment_file.cpp environment/studio_sky.cpp
  meshes/edge_lines.cpp meshes/shapes.cpp meshes/tangents.cpp
  objects/depth_order.cpp objects/object.cpp
  textures/height_field.cpp
  textures/patterns/bricks.cpp textures/patterns/charts.cpp textures/patterns/landscape.cpp
  textures/patterns/medallion.cpp textures/patterns/noise.cpp textures/patterns/pattern.cpp)
target_include_directories(rc_scenes_hot SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(rc_scenes PRIVATE nlohmann_json::nlohmann_json)
