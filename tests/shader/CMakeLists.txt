add_folder_tests(shader LIBRARIES rc_shader)
