# SPDX-License-Identifier: MIT
# For find_package(ntru-m4). Paths are relative, so an installation can be moved.
if(NOT TARGET ntru-m4::ntru-m4)
  get_filename_component(_ntru_m4_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
  add_library(ntru-m4::ntru-m4 STATIC IMPORTED)
  set_target_properties(ntru-m4::ntru-m4 PROPERTIES
    IMPORTED_LOCATION "${_ntru_m4_prefix}/lib/libntru-m4.a"
    INTERFACE_INCLUDE_DIRECTORIES "${_ntru_m4_prefix}/include"
    INTERFACE_LINK_OPTIONS "LINKER:$<IF:$<PLATFORM_ID:Darwin>,-dead_strip,--gc-sections>")
  unset(_ntru_m4_prefix)
endif()
