# SPDX-License-Identifier: MIT
# The library alone, as the target ntru-m4::ntru-m4. See docs/building.md.
cmake_minimum_required(VERSION 3.20)

file(STRINGS include/ntru_m4.h VERSION REGEX "^#define NTRU_M4_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9.]+" VERSION "${VERSION}")
project(ntru-m4 VERSION ${VERSION} LANGUAGES C)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)
# Before CMake 3.21, a new cache entry would erase a parent's plain variable of the same name.
if(NOT DEFINED NTRU_M4_SETS)
  set(NTRU_M4_SETS "" CACHE STRING "The parameter sets to build; empty for all")
endif()
if(NOT DEFINED NTRU_M4_IMPLEMENTATIONS)
  set(NTRU_M4_IMPLEMENTATIONS "" CACHE STRING "The implementations to build; empty for all")
endif()
option(NTRU_M4_INSTALL "Install the library, its headers and its package files" ${top_level})

include(cmake/sources.cmake)

add_library(ntru-m4 STATIC)
add_library(ntru-m4::ntru-m4 ALIAS ntru-m4)
ntru_m4_add_sources(ntru-m4 "${NTRU_M4_SETS}" "${NTRU_M4_IMPLEMENTATIONS}")
target_include_directories(ntru-m4 INTERFACE include)
target_link_options(ntru-m4 INTERFACE
  "LINKER:$<IF:$<PLATFORM_ID:Darwin>,-dead_strip,--gc-sections>")

# A parent project chooses its own optimisation.
if(top_level AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES
   AND NOT CMAKE_C_FLAGS MATCHES "(^| )-O")
  target_compile_options(ntru-m4 PRIVATE $<IF:$<BOOL:${NTRU_M4_HAS_avr}>,-Os,-O2>)
endif()

# The same files, in the same places, as `make install`.
if(NTRU_M4_INSTALL)
  configure_file(cmake/ntru-m4.pc.in ntru-m4.pc @ONLY)
  configure_file(cmake/ntru-m4-config-version.cmake.in ntru-m4-config-version.cmake @ONLY)
  install(TARGETS ntru-m4 ARCHIVE DESTINATION lib)
  install(DIRECTORY include/ DESTINATION include)
  install(FILES "${PROJECT_BINARY_DIR}/ntru-m4.pc" DESTINATION lib/pkgconfig)
  install(FILES cmake/ntru-m4-config.cmake "${PROJECT_BINARY_DIR}/ntru-m4-config-version.cmake"
          DESTINATION lib/cmake/ntru-m4)
endif()
