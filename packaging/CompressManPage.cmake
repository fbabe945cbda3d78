# Debian keeps manual pages compressed.
file(GLOB_RECURSE page ${CPACK_TEMPORARY_DIRECTORY}/*/render-cube.1)
execute_process(COMMAND gzip -9nf ${page} COMMAND_ERROR_IS_FATAL ANY)
