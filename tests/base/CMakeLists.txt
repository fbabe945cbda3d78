add_folder_tests(base)
