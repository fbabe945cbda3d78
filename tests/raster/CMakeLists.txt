add_folder_tests(raster LIBRARIES rc_raster SOURCES
  blending_test.cpp buffer_test.cpp combining_test.cpp coverage_test.cpp lighting_test.cpp
  lines_test.cpp plan_test.cpp probe_test.cpp renderer_test.cpp sampling_test.cpp
  shadows_test.cpp texgen_test.cpp)
