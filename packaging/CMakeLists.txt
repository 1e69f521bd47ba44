# What `cmake --install` puts in place, and the Debian package that CPack makes of it.
include(GNUInstallDirs)
set(manual ${CMAKE_INSTALL_DATAROOTDIR}/doc/myxo)

# The program writes its own man page, which therefore cannot drift from the command line.
add_custom_command(OUTPUT myxo.1.gz
  COMMAND myxo --man-page > myxo.1
  COMMAND gzip -9 --no-name --force myxo.1
  DEPENDS myxo
  COMMENT "Writing the man page")
add_custom_target(myxo_man_page ALL DEPENDS myxo.1.gz)

# Scenes, kernels and fonts are inside the program, so it reads none of these files.
install(TARGETS myxo)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/myxo.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES myxo.desktop DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/applications)
install(FILES myxo.xml DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/mime/packages)
install(FILES myxo.svg DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor/scalable/apps)
install(FILES ../assets/icon.png DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor/128x128/apps
  RENAME myxo.png)
install(FILES copyright ../README.md ../CHANGELOG.md ../CONTRIBUTING.md ../LICENSE DESTINATION ${manual})
install(DIRECTORY ../docs DESTINATION ${manual})
# The manual links to these.
install(DIRECTORY ../assets/lists ../assets/psystems DESTINATION ${manual}/assets)

# Debian requires an address, and the project has none. The domain .invalid says so. A distributor sets their own.
set(CPACK_PACKAGE_CONTACT "The Myxo developers <no-address@myxo.invalid>" CACHE STRING "Who maintains the package")
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME myxo)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "desktop lab for artificial life")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_RELEASE 1)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "\
Myxo runs millions of agents on pheromone fields, billions of cells of Life,
and the dividing membranes of P systems. Change their parameters and rules
while they run, draw in their way, and record a clip.

It runs on graphics cards and on any CPU through OpenCL.")
if(CUDAToolkit_FOUND)
  string(APPEND CPACK_DEBIAN_PACKAGE_DESCRIPTION
    " On an NVIDIA card it\nuses CUDA instead, if version ${CUDAToolkit_VERSION_MAJOR} of the toolkit is installed.")
endif()

# dpkg-shlibdeps finds what is linked. The rest is what Myxo opens or starts: an OpenCL driver, ffmpeg for
# clips and zenity for dialogs. PoCL is recommended beside any other driver, in case a card's driver fails.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "pocl-opencl-icd | opencl-icd, ffmpeg")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd, zenity, xdg-utils")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "intel-opencl-icd, nvidia-opencl-icd")

# Debian wants its changelogs compressed, and one in a form of its own. They are no part of a plain install.
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
configure_file(changelog.Debian.in changelog.Debian @ONLY)
configure_file(../CHANGELOG.md changelog COPYONLY)
execute_process(COMMAND gzip -9 --no-name --force --keep changelog changelog.Debian
  WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/changelog.gz ${CMAKE_CURRENT_BINARY_DIR}/changelog.Debian.gz
  DESTINATION ${manual} COMPONENT debian EXCLUDE_FROM_ALL)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};Myxo;ALL;/" "${PROJECT_BINARY_DIR};Myxo;debian;/")
set(CPACK_MONOLITHIC_INSTALL ON)
# Folders would otherwise take their permissions from the umask of whoever makes the package.
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
include(CPack)
