# Where ccache is installed, a build of the tests reuses the objects of earlier builds, even from a new checkout.
find_program(MYXO_CCACHE ccache)
if(MYXO_TESTS AND MYXO_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # ccache needs the first two settings for precompiled headers, and the others for files that were just written.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
    CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_ctime,include_file_mtime ${MYXO_CCACHE})
endif()
