# `cpack` in the build folder makes a tarball of what would be installed; `cpack -G DEB`, a .deb.
set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_VENDOR "The replan project")
set(CPACK_PACKAGE_CONTACT "The replan project" CACHE STRING "The maintainer that a package names")
set(CPACK_PACKAGE_DESCRIPTION "A C library that repairs paths on grids, costmaps and graphs.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git($|/)" "^${PROJECT_SOURCE_DIR}/build")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ${BUILD_SHARED_LIBS})
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-dejavu-core, libpng-dev, libyaml-dev, pkg-config")

include(CPack)
