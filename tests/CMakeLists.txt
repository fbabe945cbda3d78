set(RENDER_CUBE_SHARED "" CACHE PATH "Folder of public test files; enables the [.shared] tests")

# Assertions are slow to optimise, and the work under test is done in the libraries.
add_compile_options(-O0)
include_directories(${PROJECT_SOURCE_DIR})

add_library(rc_test_support STATIC support/folders.cpp support/gl_backends.cpp support/main.cpp)
set_target_properties(rc_test_support PROPERTIES UNITY_BUILD OFF)
target_link_libraries(rc_test_support PUBLIC rc_frame Catch2::Catch2)
list(JOIN RENDER_CUBE_GL_BACKENDS [[","]] gl_backends)
target_compile_definitions(rc_test_support PRIVATE RENDER_CUBE_SOURCE="${PROJECT_SOURCE_DIR}"
                                                   RENDER_CUBE_GL_BACKENDS="${gl_backends}")

# One test program per folder, of its SOURCES or else of all. With SHARED, some of its tests read the
# public test files.
function(add_folder_tests folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SHARED" "" "LIBRARIES;SOURCES")
  if(NOT arg_SOURCES)
    file(GLOB_RECURSE arg_SOURCES CONFIGURE_DEPENDS *.cpp)
  endif()
  add_executable(test_${folder} ${arg_SOURCES})
  target_link_libraries(test_${folder} PRIVATE rc_test_support ${arg_LIBRARIES})
  add_test(NAME ${folder} COMMAND test_${folder})
  if(arg_SHARED AND RENDER_CUBE_SHARED)
    add_test(NAME ${folder}.shared COMMAND test_${folder} "[shared]")
    set_tests_properties(${folder}.shared PROPERTIES FAIL_REGULAR_EXPRESSION "No tests ran"
                         ENVIRONMENT "RENDER_CUBE_SHARED=${RENDER_CUBE_SHARED}")
  endif()
endfunction()

foreach(folder base shader glsl images frame models scenes raster gl_backend gl_driver golden cli
               clients differential examples fuzz packaging promises)
  add_subdirectory(${folder})
endforeach()
