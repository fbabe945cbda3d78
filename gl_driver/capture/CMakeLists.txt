target_sources(rc_gl_driver PRIVATE capture.cpp)
target_sources(rc_base PRIVATE ${PROJECT_SOURCE_DIR}/base/local_socket.cpp)
