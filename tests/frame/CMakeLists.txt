add_folder_tests(frame)
