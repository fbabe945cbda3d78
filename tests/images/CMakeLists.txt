add_folder_tests(images SOURCES
  png_test.cpp)
