# SPDX-License-Identifier: MIT
# What the build says when it chooses slower code. Only the compiler is sure to know, so it speaks.
# These functions see the variables of ntru_m4_add_sources.

# Appends a scheme that has Thumb code to tuned_by.dsp or tuned_by.fpu, by the least that these of
# its implementations need; or to tuned_by.nothing, if none of them is Thumb code.
function(_ntru_m4_note_needs scheme impls)
  set(offered "")
  set(chosen "")
  foreach(impl IN LISTS plan.${scheme}.implementations)
    list(APPEND offered ${plan.${scheme}/${impl}.needs})
    if(impl IN_LIST impls)
      list(APPEND chosen ${plan.${scheme}/${impl}.needs})
    endif()
  endforeach()
  string(REGEX MATCH "dsp|fpu" least "${chosen}")
  if("dsp" IN_LIST chosen)
    set(least dsp)
  elseif(NOT least)
    set(least nothing)
  endif()
  if(offered MATCHES "dsp|fpu" AND "int32" IN_LIST chosen)
    set(tuned_by.${least} ${tuned_by.${least}} ${scheme} PARENT_SCOPE)
  endif()
endfunction()

# Adds a guard that prints `text`, which is string literals and macros, on one line.
function(_ntru_m4_say name condition text)
  _ntru_m4_guard(${name}.c "${condition}" "#pragma message(${text})")
  set(one_line -fno-diagnostics-show-caret)
  if(CMAKE_C_COMPILER_ID MATCHES Clang)
    set(one_line -fno-caret-diagnostics)
  endif()
  set_source_files_properties("${guard}" PROPERTIES COMPILE_OPTIONS "-Wno-error;${one_line}")
endfunction()

# Names the sets that get only ref, as mk/notice.mk does. Under `condition`, the further arguments
# are those whose tuned code cannot run.
function(_ntru_m4_say_ref name condition)
  set(clauses "")
  if(ARGN)
    list(JOIN ARGN " " names)
    string(APPEND clauses " for ${names} (\" NTRU_M4_SHORTFALL \")")
  endif()
  if(tuned_by.nothing)
    list(JOIN tuned_by.nothing " " names)
    string(APPEND clauses " for ${names} (no tuned code was chosen)")
  endif()
  if(clauses)
    _ntru_m4_say(notice-${name} "defined(NTRU_M4_CORTEX_M) && ${condition}"
                 "\"ntru-m4: only the slow ref is built${clauses}\"")
  endif()
endfunction()

function(_ntru_m4_notices)
  _ntru_m4_say(notice "defined(NTRU_M4_HELD_BACK)"
               [["ntru-m4: leaving out the assembly that cannot honour " NTRU_M4_HELD_BACK]])
  set(dsp "defined(NTRU_M4_HAS_dsp)")
  set(fpu "defined(NTRU_M4_HAS_fpu)")
  _ntru_m4_say_ref(plain "!${dsp}" ${tuned_by.dsp} ${tuned_by.fpu})
  _ntru_m4_say_ref(dsp "${dsp} && !${fpu}" ${tuned_by.fpu})
  _ntru_m4_say_ref(fpu "${fpu}")
endfunction()
