add_folder(shader USES base)
