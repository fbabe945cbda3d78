add_folder(explain USES raster)
target_link_libraries(rc_explain PRIVATE nlohmann_json::nlohmann_json)
