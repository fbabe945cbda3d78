add_folder_tests(glsl SHARED LIBRARIES rc_glsl)
