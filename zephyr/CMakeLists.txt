# SPDX-License-Identifier: MIT
if(CONFIG_NTRU_M4)
  include("${CMAKE_CURRENT_LIST_DIR}/../cmake/sources.cmake")
  zephyr_library_named(ntru-m4)
  zephyr_include_directories("${CMAKE_CURRENT_LIST_DIR}/../include")
  ntru_m4_add_sources(ntru-m4 "${CONFIG_NTRU_M4_SETS}" "${CONFIG_NTRU_M4_IMPLEMENTATIONS}")
endif()
