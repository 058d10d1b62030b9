# SPDX-License-Identifier: MIT
# What the library takes from the project around it, and what it keeps out.

# Sets `flags` to the words of the C flags that CMake holds as text, for any configuration.
function(_ntru_m4_text_flags)
  set(text "${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_FLAGS}")
  foreach(configuration IN LISTS CMAKE_BUILD_TYPE CMAKE_CONFIGURATION_TYPES)
    string(TOUPPER "${configuration}" configuration)
    string(APPEND text " ${CMAKE_C_FLAGS_${configuration}}")
  endforeach()
  separate_arguments(flags NATIVE_COMMAND "${text}")
  foreach(flag IN LISTS flags)
    if(flag MATCHES "^@(.+)" AND EXISTS "${CMAKE_MATCH_1}")
      file(READ "${CMAKE_MATCH_1}" text)
      separate_arguments(more NATIVE_COMMAND "${text}")
      list(APPEND flags ${more})
    endif()
  endforeach()
  set(flags "${flags}" PARENT_SCOPE)
endfunction()

# Tells common/base/architecture.h of the flags that show in no macro. The target's options are searched
# as the build is generated, so that those which it inherits or is given later count too.
function(_ntru_m4_report_hidden_flags target)
  _ntru_m4_text_flags()
  list(FILTER flags INCLUDE REGEX "^-[fm][-+=A-Za-z0-9]*$")
  list(APPEND flags "$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>"
                    "$<TARGET_PROPERTY:${target},COMPILE_FLAGS>")
  list(JOIN flags "$<SEMICOLON>" flags)
  set(text "/* Written by cmake/parent.cmake. */\n")
  foreach(kind assembly fpu)
    list(JOIN plan.bars_${kind} "|" beginnings)
    set(found "$<JOIN:$<FILTER:${flags},INCLUDE,(^|[ :])(${beginnings})>, >")
    string(TOUPPER ${kind} kind)
    string(APPEND text "$<$<BOOL:${found}>:#define NTRU_M4_BARS_${kind} \"${found}\"\n>")
  endforeach()
  # Among the target's own definitions, CMake would show each inherited option only once.
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/flags/$<CONFIG>")
  file(GENERATE OUTPUT "${folder}/ntru_m4_hidden_flags.h" CONTENT "${text}"
       CONDITION "$<COMPILE_LANGUAGE:C>" TARGET ${target})
  target_include_directories(${target} PRIVATE "${folder}")
endfunction()

# Sets `undefine` to directives that remove the project's own macros, such as N or Q, which could be
# names in our sources. Reserved names stay, as do ours, and those in lower case, with which a
# project may rename a function such as randombytes.
function(_ntru_m4_find_foreign_macros)
  _ntru_m4_text_flags()
  get_directory_property(options COMPILE_OPTIONS)
  get_directory_property(names COMPILE_DEFINITIONS)
  list(TRANSFORM names PREPEND -D)
  string(JOIN " " words ${flags} ${options} ${names})
  string(REGEX MATCHALL "[ :]-D ?[A-Z][A-Za-z0-9_]*" names " ${words}")
  list(TRANSFORM names REPLACE "^.-D ?" "#undef ")
  list(FILTER names EXCLUDE REGEX " NTRU_M4_")
  list(JOIN names "\n" undefine)
  set(undefine "${undefine}" PARENT_SCOPE)
endfunction()
