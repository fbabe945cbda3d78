# The reference loops over pixels, so unlike a test it is optimised. It is the judge and not the
# product, and the sanitizers would make it most of their run.
file(GLOB reference_sources CONFIGURE_DEPENDS ../reference/*.cpp)
add_library(rc_reference STATIC ${reference_sources})
target_compile_options(rc_reference PRIVATE -O2 -fno-sanitize=all)
target_link_libraries(rc_reference PUBLIC rc_frame)

add_folder_tests(differential SHARED LIBRARIES rc_reference rc_scenes rc_raster rc_gl_backend
                 rc_golden nlohmann_json::nlohmann_json TBB::tbb)

# llvmpipe compiles shaders for each case, and optimising them would double the test's time.
set_tests_properties(differential PROPERTIES ENVIRONMENT GALLIVM_PERF=nopt)

# It is the longest, so it starts first and the others run beside it.
set_tests_properties(differential PROPERTIES COST 100)
