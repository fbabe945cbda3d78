# Debian keeps manual pages compressed, and its zsh has a folder of its own for packages' completions.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
execute_process(COMMAND gzip -9nf ${share}/man/man1/render-cube.1 COMMAND_ERROR_IS_FATAL ANY)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
