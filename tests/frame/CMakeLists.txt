add_folder_tests(frame SOURCES
  texture_test.cpp)
