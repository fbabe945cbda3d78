add_folder(frame USES images shader HOT)
