add_folder(frame USES images HOT)
