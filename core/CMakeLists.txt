pkg_check_modules(isal REQUIRED IMPORTED_TARGET libisal)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(rc_core STATIC ${sources})
target_include_directories(rc_core PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(rc_core SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_compile_definitions(rc_core PUBLIC RENDER_CUBE_VERSION="${PROJECT_VERSION}")
target_link_libraries(rc_core PUBLIC fmt::fmt glm::glm PRIVATE PkgConfig::isal ${CMAKE_DL_LIBS})
