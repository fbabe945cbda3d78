# Assimp takes longer to load than a small picture takes to render, and libzip brings OpenSSL. So
# they are not linked: the program loads each by its soname, RENDER_CUBE_NAME, when a model needs it.
foreach(library assimp expat zip)
  string(TOUPPER ${library} name)
  find_library(${name}_LIBRARY ${library} REQUIRED)
  file(REAL_PATH ${${name}_LIBRARY} file)
  string(REGEX MATCH "lib${library}\\.so\\.([0-9]+)" soname ${file})
  set(${name}_SOVERSION ${CMAKE_MATCH_1} PARENT_SCOPE)
  target_compile_definitions(rc_models PRIVATE RENDER_CUBE_${name}="${soname}")
endforeach()

find_path(ASSIMP_INCLUDE_DIR assimp/cimport.h REQUIRED)
find_path(EXPAT_INCLUDE_DIR expat.h REQUIRED)
find_path(ZIP_INCLUDE_DIR zip.h REQUIRED)
target_include_directories(rc_models SYSTEM PRIVATE
  ${ASSIMP_INCLUDE_DIR} ${EXPAT_INCLUDE_DIR} ${ZIP_INCLUDE_DIR})
