add_folder_tests(images)
