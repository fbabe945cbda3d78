# Assimp takes longer to load than a small picture takes to render, so it is not linked: the program
# loads it by its soname when a model is read.
find_path(ASSIMP_INCLUDE_DIR assimp/cimport.h REQUIRED)
find_library(ASSIMP_LIBRARY assimp REQUIRED)
file(REAL_PATH ${ASSIMP_LIBRARY} assimp_file)
string(REGEX MATCH "libassimp\\.so\\.([0-9]+)" assimp_soname ${assimp_file})
set(ASSIMP_SOVERSION ${CMAKE_MATCH_1} PARENT_SCOPE)

target_include_directories(rc_models SYSTEM PRIVATE ${ASSIMP_INCLUDE_DIR})
target_compile_definitions(rc_models PRIVATE RENDER_CUBE_ASSIMP="${assimp_soname}")
