add_folder(glsl USES shader)
