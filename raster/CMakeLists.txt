find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)

file(GLOB_RECURSE kernel_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} simd/*.cpp)
add_folder(raster USES frame shader HOT)
remove_sources(raster ${kernel_sources})
# The driver links this library, and must not bring oneTBB into its hosts.
set_source_files_properties(rasterizer.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(rc_raster PRIVATE TBB::tbb)

# simd/ is compiled once for each target. Highway turns the instructions on function by function,
# not by -m flags, so no inline function that the rest of the program shares is built with them.

set(highway_avx512 HWY_AVX3)
set(highway_avx2 HWY_AVX2)
set(highway_sse4 HWY_SSE4)
set(highway_neon HWY_NEON)
set(highway_portable HWY_EMU128)
set(vector_bits_avx512 512)
set(vector_bits_avx2 256)

set(all_targets portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  list(PREPEND all_targets avx512 avx2 sse4)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  list(PREPEND all_targets neon)
endif()
set(RENDER_CUBE_SIMD ${all_targets} CACHE STRING "The SIMD targets to build the kernels for")

foreach(name ${RENDER_CUBE_SIMD})
  add_library(rc_raster_${name} OBJECT ${kernel_sources})
  if(NOT name STREQUAL portable)  # so that the steps are inlined into each other
    set_target_properties(rc_raster_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  endif()
  target_link_libraries(rc_raster_${name} PRIVATE rc_frame rc_shader)
  target_include_directories(rc_raster_${name} PRIVATE ${PROJECT_BINARY_DIR}/include/raster)
  target_include_directories(rc_raster_${name} SYSTEM PRIVATE ${HIGHWAY_INCLUDE_DIR})
  # Highway distrusts its portable target under GCC 12 for a bug in type-based alias analysis.
  target_compile_options(rc_raster_${name} PRIVATE -fno-strict-aliasing)
  # GCC can't see that a batch is never empty, and so doubts that its registers are ever written.
  target_compile_options(rc_raster_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  if(DEFINED vector_bits_${name})
    # Otherwise GCC copies a struct of vectors 16 bytes at a time, and the next load waits on that.
    set(bits ${vector_bits_${name}})
    target_compile_options(rc_raster_${name} PRIVATE
      "$<$<CXX_COMPILER_ID:GNU>:-mmove-max=${bits};-mstore-max=${bits}>")
  endif()
  target_compile_definitions(rc_raster_${name} PRIVATE
    HWY_BROKEN_EMU128=0 HWY_COMPILE_ONLY_STATIC HWY_BASELINE_TARGETS=${highway_${name}}
    HWY_IS_DEBUG_BUILD=0 RC_KERNELS=${name}_kernels)
  target_sources(rc_raster PRIVATE $<TARGET_OBJECTS:rc_raster_${name}>)
  target_compile_definitions(rc_raster PRIVATE RC_HAS_${name})
  if(NOT name STREQUAL portable OR RENDER_CUBE_SANITIZE)
    target_compile_options(rc_raster_${name} PRIVATE ${RC_HOT_OPTIONS})
  endif()
endforeach()

if(TARGET rc_raster_neon)
  # Highway turns on +crypto, which implicit constructors need to inline it. None of it is emitted.
  target_compile_options(rc_raster_neon PRIVATE -march=armv8-a+crypto)
endif()
