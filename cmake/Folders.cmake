# Optimising code that runs once would double the time of a first build. So a release has -O1, and
# only code that loops over pixels, vertices or a file's bytes is hot. Without any optimisation, that
# code would be too slow to test under the sanitizers.
string(REPLACE -O3 -O1 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(RC_HOT_OPTIONS $<$<CONFIG:Release>:-O3>)
if(RENDER_CUBE_SANITIZE)
  set(RC_HOT_OPTIONS -O1)
endif()

# The library of the current folder. Its include root holds a link to that folder and nothing else,
# so code sees the headers of the folders that it USES, directly or not, and no others. Without
# SOURCES, it has all that lie under the folder.
function(add_folder name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "HOT" "" "USES;SOURCES")
  if(NOT arg_SOURCES)
    file(GLOB_RECURSE arg_SOURCES CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  endif()
  set(root ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${name} SYMBOLIC)
  add_library(rc_${name} STATIC ${arg_SOURCES})
  target_include_directories(rc_${name} PUBLIC ${root})
  list(TRANSFORM arg_USES PREPEND rc_)
  target_link_libraries(rc_${name} PUBLIC ${arg_USES})
  if(arg_HOT)
    target_compile_options(rc_${name} PRIVATE ${RC_HOT_OPTIONS})
  endif()
endfunction()

function(remove_sources name)
  get_target_property(sources rc_${name} SOURCES)
  list(REMOVE_ITEM sources ${ARGN})
  set_target_properties(rc_${name} PROPERTIES SOURCES "${sources}")
endfunction()

# The hot sources of a folder that is not hot as a whole. They are a unit of their own in a unity
# build.
function(add_hot_sources name)
  remove_sources(${name} ${ARGN})
  add_library(rc_${name}_hot OBJECT ${ARGN})
  target_compile_options(rc_${name}_hot PRIVATE ${RC_HOT_OPTIONS})
  target_include_directories(rc_${name}_hot PRIVATE $<TARGET_PROPERTY:rc_${name},INCLUDE_DIRECTORIES>)
  target_compile_definitions(rc_${name}_hot PRIVATE $<TARGET_PROPERTY:rc_${name},COMPILE_DEFINITIONS>)
  target_sources(rc_${name} PRIVATE $<TARGET_OBJECTS:rc_${name}_hot>)
endfunction()
