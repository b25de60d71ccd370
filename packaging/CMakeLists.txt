# What `cmake --install` puts where, and the Debian package that CPack makes of it.
include(GNUInstallDirs)

# The program finds its runners beside its real path, so all three lie together and `bin` gets a link. The link is
# relative, so that the prefix can be chosen at install time or moved afterwards.
set(programs ${CMAKE_INSTALL_LIBEXECDIR}/pragmascope)
install(TARGETS pragmascope-runner DESTINATION ${programs})
if(PRAGMASCOPE_ENGINES)
  install(TARGETS pragmascope-engines DESTINATION ${programs})
endif()
set(documents ${CMAKE_INSTALL_DATAROOTDIR}/doc/pragmascope)
install(FILES ../LICENSE DESTINATION ${documents} RENAME copyright)
if(NOT PRAGMASCOPE_WINDOW)
  return()
endif()

install(TARGETS pragmascope pragmascope-record DESTINATION ${programs})
file(RELATIVE_PATH link ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/pragmascope/pragmascope)
file(CREATE_LINK ${link} ${CMAKE_CURRENT_BINARY_DIR}/pragmascope SYMBOLIC)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/pragmascope TYPE BIN)

install(FILES pragmascope.desktop DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/applications)
install(FILES org.pragmascope.Pragmascope.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/metainfo)
install(FILES ../resources/icons/pragmascope.svg DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor/scalable/apps)
install(FILES pragmascope.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/bash-completion/completions RENAME pragmascope)
install(FILES ../README.md DESTINATION ${documents})
install(DIRECTORY ../docs ../presets DESTINATION ${documents} PATTERN CMakeLists.txt EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME pragmascope)
set(CPACK_PACKAGE_CONTACT "The Pragmascope developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "benchmark explorer for SQLite under concurrent load")
set(CPACK_PACKAGE_DESCRIPTION "Runs real readers and writers against a real database, and charts reads per
second, p99 latency and SQLITE_BUSY as they happen.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION database)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Qt loads these at run time, so no scan of the programs finds them. Without a font, charts have no text.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libqt6sql6-sqlite, qt6-qpa-plugins, fonts-dejavu-core")
string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libsqlite3-0 (>= 3.40)")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-inter, qt6-wayland")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "postgresql, openssh-client")
include(CPack)
