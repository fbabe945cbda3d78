find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(rc_raster STATIC ${sources})
target_link_libraries(rc_raster PUBLIC rc_core PRIVATE TBB::tbb)

# simd/ is compiled once for each target. Highway turns the instructions on function by function,
# not by -m flags, so no inline function that the rest of the program shares is built with them.
file(GLOB kernel_sources CONFIGURE_DEPENDS simd/*.cpp)
function(add_simd_target name highway_target)
  add_library(rc_raster_${name} OBJECT ${kernel_sources})
  set_target_properties(rc_raster_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(rc_raster_${name} PRIVATE rc_core)
  target_include_directories(rc_raster_${name} SYSTEM PRIVATE ${HIGHWAY_INCLUDE_DIR})
  # Highway distrusts its portable target under GCC 12 for a bug in type-based alias analysis.
  target_compile_options(rc_raster_${name} PRIVATE -fno-strict-aliasing)
  target_compile_definitions(rc_raster_${name} PRIVATE
    HWY_BROKEN_EMU128=0 HWY_COMPILE_ONLY_STATIC HWY_BASELINE_TARGETS=${highway_target}
    HWY_IS_DEBUG_BUILD=0 RC_KERNELS=${name}_kernels)
  target_sources(rc_raster PRIVATE $<TARGET_OBJECTS:rc_raster_${name}>)
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  add_simd_target(avx512 HWY_AVX3)
  add_simd_target(avx2 HWY_AVX2)
  add_simd_target(sse4 HWY_SSE4)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  add_simd_target(neon HWY_NEON)
  # Highway turns on +crypto, which implicit constructors need to inline it. None of it is emitted.
  target_compile_options(rc_raster_neon PRIVATE -march=armv8-a+crypto)
endif()
add_simd_target(portable HWY_EMU128)
