# SPDX-License-Identifier: MIT
# Reads what mk/plan.mk makes of the manifest into lists called plan.NAME.
function(_ntru_m4_read_plan)
  file(GLOB manifests "${root}/mk/manifest.mk" "${root}/families/*/sources.mk"
       "${root}/crypto_kem/*/params.h")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manifests})
  file(GLOB own_files RELATIVE "${root}" CONFIGURE_DEPENDS "${root}/crypto_kem/*/*/*")
  list(FILTER own_files INCLUDE REGEX "/[^./][^/]*\\.(c|S|s|h|inc)$")

  # A machine without GNU Make reads the committed answer.
  find_program(NTRU_M4_MAKE NAMES gmake make NO_CMAKE_FIND_ROOT_PATH)
  mark_as_advanced(NTRU_M4_MAKE)
  execute_process(COMMAND "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS --unset=MAKELEVEL
                          "${NTRU_M4_MAKE}" -s -f mk/plan.mk
                  WORKING_DIRECTORY "${root}" RESULT_VARIABLE failed OUTPUT_VARIABLE text ERROR_QUIET)
  if(failed)
    file(READ "${root}/cmake/plan.txt" text)
  endif()

  string(REGEX MATCHALL "[^\r\n]+" lines "${text}")
  list(FILTER lines EXCLUDE REGEX "^#")
  foreach(line IN LISTS lines)
    string(REPLACE " " ";" words "${line}")
    list(POP_FRONT words name)
    set(plan.${name} ${words} PARENT_SCOPE)
    if(name MATCHES "\\.(own_files|sources)$")
      list(REMOVE_ITEM own_files ${words})
    endif()
  endforeach()
  if(failed AND own_files)
    message(FATAL_ERROR "cmake/plan.txt lacks ${own_files}: run `python -m gen_table write`")
  endif()
endfunction()
