add_folder(base)
add_hot_sources(base math.cpp)
target_compile_definitions(rc_base PUBLIC RENDER_CUBE_VERSION="${PROJECT_VERSION}")
target_link_libraries(rc_base PUBLIC fmt::fmt glm::glm PRIVATE PkgConfig::isal ${CMAKE_DL_LIBS})
