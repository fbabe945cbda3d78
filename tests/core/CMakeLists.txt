add_folder_tests(core)
