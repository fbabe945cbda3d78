# Assimp takes longer to load than a small picture takes to render, so it is not linked: the program
# loads it by its soname when a model is read.
find_package(assimp 5.2 REQUIRED)
get_target_property(assimp_headers assimp::assimp INTERFACE_INCLUDE_DIRECTORIES)
target_include_directories(rc_scenes SYSTEM PRIVATE ${assimp_headers})
target_compile_definitions(rc_scenes PRIVATE
                           RENDER_CUBE_ASSIMP="$<TARGET_SONAME_FILE_NAME:assimp::assimp>")
