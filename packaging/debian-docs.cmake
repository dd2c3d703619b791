# Run by CPack: adds what Debian wants of a package's documents.
set(docs "${CPACK_TEMPORARY_DIRECTORY}/usr/share/doc/lastmove")
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE "${docs}/changelog" "lastmove (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * Release ${CPACK_PACKAGE_VERSION}. README.md describes it.

 -- ${CPACK_PACKAGE_CONTACT}  ${date}
")
execute_process(COMMAND gzip -9n "${docs}/changelog" COMMAND_ERROR_IS_FATAL ANY)
