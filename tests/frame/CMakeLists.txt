add_folder_tests(frame SOURCES
  environment_test.cpp texture_test.cpp)
