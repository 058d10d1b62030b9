# SPDX-License-Identifier: MIT
# Turns the manifest's plan into the sources of one target.
#
# A project may give its CPU flags in a toolchain file, in generator expressions, or to our target
# after we have returned, so only the compiler is sure to see them. Each source is therefore
# included by a small guard, which is empty unless the CPU has what the source needs.
# common/base/architecture.h says what it has.

include(CheckCCompilerFlag)
include(CheckCSourceCompiles)
include(CheckSymbolExists)
include(CMakePushCheckState)
include("${CMAKE_CURRENT_LIST_DIR}/frames.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/notice.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/parent.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/plan.cmake")

# The functions up to ntru_m4_add_sources see its variables.

# Adds a guard at `name`, and sets `guard` to its path. A guard lists the set's own files, so that a
# header that comes or goes causes a rebuild.
function(_ntru_m4_guard name condition directive)
  set(guard "${CMAKE_CURRENT_BINARY_DIR}/guards/${name}")
  configure_file("${root}/cmake/guard.in" "${guard}" @ONLY)
  target_sources(${target} PRIVATE "${guard}")
  set(guard "${guard}" PARENT_SCOPE)
endfunction()

# `unit` is SCHEME/IMPL, or `shared`. Any further arguments are options for C alone.
function(_ntru_m4_source unit source condition)
  string(REPLACE / - name "${unit}/${source}")
  set(own_files ${plan.${unit}.own_files})
  _ntru_m4_guard(${name} "${condition}" "#include \"${root}/${source}\"")
  set(folders ${plan.${unit}.includes} ${plan.includes})
  list(TRANSFORM folders PREPEND "${root}/")
  set(options -std=c99 -ffunction-sections -fdata-sections ${frame_options} ${ARGN})
  if(name MATCHES "\\.S$")
    # As C, it gets the project's CPU flags even where CMAKE_ASM_FLAGS lacks them.
    set(options -x assembler-with-cpp)
  endif()
  list(APPEND options ${plan.${unit}.defines})
  if(NOT CMAKE_SOURCE_DIR STREQUAL root)
    list(APPEND options -w) # A project's warnings, and its -Werror, are meant for its own code.
  endif()
  set_source_files_properties("${guard}" PROPERTIES
    LANGUAGE C INCLUDE_DIRECTORIES "${folders}" COMPILE_OPTIONS "${options}"
    SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# Adds these implementations of a scheme, as mk/library.mk would choose among them. Appends to
# `shared` what they share with others, and to shared.FILE the conditions on which each is needed.
function(_ntru_m4_scheme scheme impls)
  set(earlier 0) # The preprocessor's test that an earlier implementation has the plain names.
  set(preferred "")
  foreach(impl IN LISTS impls)
    set(unit ${scheme}/${impl})
    if(plan.${unit}.problem)
      list(JOIN plan.${unit}.problem " " problem)
      message(FATAL_ERROR "${problem}")
    endif()
    set(runs "defined(NTRU_M4_HAS_${plan.${unit}.needs})")
    set(is_first "${runs} && !(${earlier})")
    if(plan.${scheme}.serves)
      set(runs "${is_first}")
    endif()
    set(options ${plan.${unit}.flags})
    if(NOT plan.${unit}.needs STREQUAL "fpu")
      list(APPEND options ${integer_only})
    endif()

    foreach(source IN LISTS plan.${unit}.sources)
      _ntru_m4_source(${unit} ${source} "${runs}" ${options})
    endforeach()
    foreach(source IN LISTS plan.${unit}.shared)
      list(APPEND shared ${source})
      list(APPEND shared.${source} "defined(NTRU_M4_HAS_${plan.${unit}.needs})")
      set(shared.${source} ${shared.${source}} PARENT_SCOPE)
      if(source MATCHES "/${impl}/[^/]+$")
        set(shared_flags.${source} ${plan.${unit}.flags} PARENT_SCOPE)
      endif()
    endforeach()

    # An implementation with flags is chosen at run time, by the plain names of the next one.
    list(GET impls -1 last)
    if(plan.${unit}.flags AND NOT impl STREQUAL last)
      set(preferred -DPREFERRED=${impl})
      continue()
    elseif(NOT plan.${scheme}.serves)
      _ntru_m4_source(${unit} common/kem/plain_names.c "${is_first}" ${options} ${preferred})
    endif()
    string(APPEND earlier " || ${runs}")
  endforeach()
  _ntru_m4_guard(${scheme}-check.c "!(${earlier})"
                 "#error \"no chosen implementation of ${scheme} runs on this CPU with these flags\"")
  set(shared ${shared} PARENT_SCOPE)
endfunction()

# Sets `possible` to what this CPU has, or may have with flags that are yet to come. That spares the
# build hundreds of empty files. Sets `integer_only` to the options that keep C out of the FPU.
function(_ntru_m4_survey_cpu)
  # CMAKE_SIZEOF_VOID_P would not do: with -flto and no linker, CMake leaves it empty.
  check_c_source_compiles("char fits[sizeof(void *) == 4 ? 1 : -1];" NTRU_M4_FOR_32_BITS)
  if(NTRU_M4_FOR_32_BITS)
    set(possible c int32 dsp fpu PARENT_SCOPE)
    set(flag -mgeneral-regs-only)
    if(CMAKE_C_COMPILER_ID MATCHES Clang)
      set(flag -mno-implicit-float)
    endif()
    check_c_compiler_flag(${flag} NTRU_M4_TAKES_INTEGER_ONLY)
    if(NTRU_M4_TAKES_INTEGER_ONLY)
      set(integer_only ${flag} -DNTRU_M4_INTEGER_ONLY PARENT_SCOPE)
    endif()
    return()
  endif()

  set(candidates int32 avr)
  if(NOT CONFIG_NTRU_M4) # Zephyr's threads need not have vector registers.
    list(APPEND candidates x86_64 aarch64)
  endif()
  set(possible c)
  foreach(name IN LISTS candidates)
    check_symbol_exists(NTRU_M4_HAS_${name} "${root}/common/base/architecture.h" NTRU_M4_HAS_${name})
    if(NTRU_M4_HAS_${name})
      list(APPEND possible ${name})
    endif()
  endforeach()
  set(possible ${possible} PARENT_SCOPE)
endfunction()

# `sets` and `implementations` are names between spaces or semicolons; none means all.
function(ntru_m4_add_sources target sets implementations)
  get_filename_component(root "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" DIRECTORY)
  _ntru_m4_read_plan()
  if(plan.reminder)
    list(JOIN plan.reminder " " reminder)
    message(WARNING "${reminder}")
  endif()
  string(REGEX MATCHALL "[^ ;]+" sets "${sets}")
  string(REGEX MATCHALL "[^ ;]+" implementations "${implementations}")

  # The project's warnings, and what it left for checks of its own, must not fail ours.
  cmake_push_check_state(RESET)
  set(CMAKE_REQUIRED_FLAGS -w)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(integer_only "")
  set(own_files "")
  _ntru_m4_find_foreign_macros()
  _ntru_m4_report_hidden_flags(${target})
  _ntru_m4_check_frames(${target})
  _ntru_m4_survey_cpu()
  cmake_pop_check_state()

  set(unmet ${sets} ${implementations})
  foreach(name shared tuned_by.dsp tuned_by.fpu tuned_by.nothing)
    set(${name} "")
  endforeach()
  foreach(scheme IN LISTS plan.schemes)
    set(impls "")
    foreach(impl IN LISTS plan.${scheme}.implementations)
      if("${plan.${scheme}/${impl}.needs}" IN_LIST possible
         AND (impl IN_LIST implementations OR NOT implementations))
        list(APPEND impls ${impl})
      endif()
    endforeach()
    set(others ${sets})
    list(REMOVE_ITEM others ${scheme} ${plan.${scheme}.serves})
    if(impls AND (NOT sets OR NOT "${others}" STREQUAL "${sets}"))
      _ntru_m4_scheme(${scheme} "${impls}")
      _ntru_m4_note_needs(${scheme} "${impls}")
      list(REMOVE_ITEM unmet ${scheme} ${plan.${scheme}.serves} ${impls})
    endif()
  endforeach()
  if(unmet)
    message(FATAL_ERROR "this configuration has nothing for ${unmet}; see mk/manifest.mk")
  endif()
  _ntru_m4_notices()

  foreach(source IN LISTS plan.library)
    _ntru_m4_source(shared ${source} 1 ${integer_only})
  endforeach()
  list(REMOVE_DUPLICATES shared)
  foreach(source IN LISTS shared)
    list(REMOVE_DUPLICATES shared.${source})
    list(JOIN shared.${source} " || " condition)
    _ntru_m4_source(shared ${source} "${condition}" ${integer_only} ${shared_flags.${source}})
  endforeach()
endfunction()
