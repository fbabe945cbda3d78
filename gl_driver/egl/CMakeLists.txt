target_sources(rc_gl_driver PRIVATE configs.cpp display.cpp functions.cpp vendor.cpp)

# For __EGL_VENDOR_LIBRARY_FILENAMES. The folder must be in LD_LIBRARY_PATH.
file(WRITE ${PROJECT_BINARY_DIR}/lib/render-cube/egl_vendor.json
     [[{"file_format_version": "1.0.0", "ICD": {"library_path": "libOSMesa.so.8"}}]] "\n")
