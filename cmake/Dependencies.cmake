# The libraries that several folders share, and the least version of every library whose age could
# otherwise show only as an error deep in the compiler. docs/installing.md lists them.

function(require_version name found least)
  if(found VERSION_LESS least)
    message(FATAL_ERROR "render-cube needs ${name} ${least} or later, and this system has ${found}. "
                        "docs/installing.md lists the least versions.")
  endif()
endfunction()

# Given a version, find_package would also refuse a later major one.
macro(require_package name least)
  find_package(${name} REQUIRED)
  require_version(${name} "${${name}_VERSION}" ${least})
endmacro()

# For a library that is not linked, since few runs need it and loading it would slow them all. The
# target's code gets its soname as RENDER_CUBE_NAME, and the Debian package depends on it.
function(load_on_demand target library)
  string(TOUPPER ${library} name)
  find_library(${name}_LIBRARY ${library} REQUIRED)
  file(REAL_PATH ${${name}_LIBRARY} file)
  string(REGEX MATCH "lib${library}\\.so\\.([0-9]+)" soname ${file})
  target_compile_definitions(${target} PRIVATE RENDER_CUBE_${name}="${soname}")
  set_property(GLOBAL APPEND PROPERTY RC_PACKAGES_ON_DEMAND lib${library}${CMAKE_MATCH_1})
endfunction()

# Pango is loaded on demand too, but the build needs nothing of it: see cli/sheet/pango.h.
set_property(GLOBAL APPEND PROPERTY RC_PACKAGES_ON_DEMAND libpangocairo-1.0-0)

require_package(CLI11 2.1)
require_package(fmt 9.1)
require_package(glm 0.9.9.8)
require_package(nlohmann_json 3.11)
require_package(TBB 2021.8)
if(RENDER_CUBE_TESTS)
  require_package(Catch2 2.13)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET libisal)
require_version(ISA-L ${isal_VERSION} 2.30)
pkg_check_modules(highway REQUIRED libhwy)
require_version(Highway ${highway_VERSION} 1.0.3)
pkg_check_modules(assimp_package REQUIRED assimp)
require_version(Assimp ${assimp_package_VERSION} 5.2)

# The OpenGL backends that the tests and the benchmark may count on, the preferred one first. The
# program itself looks for both as it runs. Mesa dropped OSMesa in 25.1.
pkg_check_modules(osmesa QUIET IMPORTED_TARGET osmesa)
if(NOT DEFINED RENDER_CUBE_GL_BACKENDS)
  set(RENDER_CUBE_GL_BACKENDS egl)
  if(osmesa_FOUND)
    list(PREPEND RENDER_CUBE_GL_BACKENDS osmesa)
  endif()
endif()
message(STATUS "OpenGL backends for the tests and the benchmark: ${RENDER_CUBE_GL_BACKENDS}")
