# Optimising code that runs once would double the time of a first build. So a release has -O1, and
# only code that loops over pixels, vertices or a file's bytes is HOT.
string(REPLACE -O3 -O1 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(RC_HOT_OPTIONS $<$<CONFIG:Release>:-O3>)

# The library of the current folder. Its include root holds a link to that folder and nothing else,
# so code sees the headers of the folders that it USES, directly or not, and no others.
function(add_folder name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "HOT" "" "USES;SOURCES")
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
