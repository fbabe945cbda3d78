find_package(Catch2 REQUIRED)
set(RENDER_CUBE_SHARED "" CACHE PATH "Folder of public test files; enables the [.shared] tests")

# Assertions are slow to optimise, and the work under test is done in the libraries.
add_compile_options(-O0)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(rc_test_support STATIC ${sources})
set_target_properties(rc_test_support PROPERTIES UNITY_BUILD OFF)
target_link_libraries(rc_test_support PUBLIC rc_core Catch2::Catch2)
target_compile_definitions(rc_test_support PRIVATE RENDER_CUBE_SOURCE="${PROJECT_SOURCE_DIR}")

# One test program per folder, linked with the libraries named after it.
function(add_folder_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE rc_test_support ${ARGN})
  add_test(NAME ${folder} COMMAND test_${folder})
  if(RENDER_CUBE_SHARED)
    add_test(NAME ${folder}.shared COMMAND test_${folder} "[shared]"
             $<$<VERSION_GREATER_EQUAL:${Catch2_VERSION},3>:--allow-running-no-tests>
             COMMAND_EXPAND_LISTS)
    set_tests_properties(${folder}.shared PROPERTIES
                         ENVIRONMENT "RENDER_CUBE_SHARED=${RENDER_CUBE_SHARED}")
  endif()
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(folder ${folders})
  cmake_path(GET folder PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
