# CPack runs this on the files that it is about to pack.

# Debian wants man pages compressed, and with no date.
file(GLOB_RECURSE pages ${CPACK_TEMPORARY_DIRECTORY}/gridtune.1)
foreach(page IN LISTS pages)
    execute_process(COMMAND gzip --best --no-name ${page} COMMAND_ERROR_IS_FATAL ANY)
endforeach()

# Under a strict umask, only root could enter the package's folders.
execute_process(COMMAND chmod -R u=rwX,go=rX ${CPACK_TEMPORARY_DIRECTORY} COMMAND_ERROR_IS_FATAL ANY)
