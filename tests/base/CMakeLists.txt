add_folder_tests(base SOURCES
  files_test.cpp frame_list_test.cpp large_pages_test.cpp math_test.cpp)
