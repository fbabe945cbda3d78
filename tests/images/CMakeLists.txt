add_folder_tests(images SOURCES
  encoders_test.cpp png_test.cpp)
