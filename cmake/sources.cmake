# Turns mk/manifest.mk into the sources of one target.
#
# A project may give its CPU flags in a toolchain file, in generator expressions, or to our target
# after we have returned, so only the compiler is sure to see them. Each source is therefore
# included by a small guard, which is empty unless the CPU is of the level that the source needs.
# common/architecture.h defines the levels.

include(CheckCCompilerFlag)
include(CheckSymbolExists)
include(CMakePushCheckState)
include("${CMAKE_CURRENT_LIST_DIR}/frames.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/manifest.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/own_files.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/parent.cmake")

# The functions up to ntru_m4_add_sources see its variables.

# Adds a guard at `name`, and sets `guard` to its path.
function(_ntru_m4_guard name condition directive)
  set(guard "${CMAKE_CURRENT_BINARY_DIR}/guards/${name}")
  configure_file("${root}/cmake/guard.in" "${guard}" @ONLY)
  target_sources(${target} PRIVATE "${guard}")
  set(guard "${guard}" PARENT_SCOPE)
endfunction()

# Adds a guard that tells the user of a flag for which slower code was chosen.
function(_ntru_m4_notice)
  set(text [["ntru-m4: leaving out the assembly that cannot honour " NTRU_M4_HELD_BACK]])
  _ntru_m4_guard(notice.c "defined(NTRU_M4_HELD_BACK)" "#pragma message(${text})")
  set_source_files_properties("${guard}" PROPERTIES COMPILE_OPTIONS -Wno-error)
endfunction()

# Any further arguments are folders to search before the manifest's `includes`.
function(_ntru_m4_source owner source condition c_options)
  string(REPLACE / _ name "${source}") # files of different folders may share a name
  string(REGEX REPLACE "^(crypto_kem|crypto_encrypt|common)_" "" name "${name}")
  _ntru_m4_guard(${owner}_${name} "${condition}" "#include \"${root}/${source}\"")
  set(folders ${ARGN} ${manifest.includes})
  list(TRANSFORM folders PREPEND "${root}/")
  set(options -std=c99 -ffunction-sections -fdata-sections ${frame_options} ${c_options})
  if(name MATCHES "\\.S$")
    # As C, it gets the project's CPU flags even where CMAKE_ASM_FLAGS lacks them.
    set(options -x assembler-with-cpp)
  endif()
  if(NOT CMAKE_SOURCE_DIR STREQUAL root)
    list(APPEND options -w) # a project's warnings, and its -Werror, are meant for its own code
  endif()
  set_source_files_properties("${guard}" PROPERTIES
    LANGUAGE C INCLUDE_DIRECTORIES "${folders}" COMPILE_OPTIONS "${options}"
    SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# Sets `runs` to the preprocessor's test for a level.
function(_ntru_m4_condition level)
  if(level STREQUAL architecture)
    set(runs "defined(NTRU_M4_FOR_${level})" PARENT_SCOPE)
  else()
    set(runs "NTRU_M4_LEVEL >= ${level}" PARENT_SCOPE)
  endif()
endfunction()

# Adds one set. Appends to shared.LEVEL what its implementations share with other sets.
# A host's implementation has its architecture for a level.
function(_ntru_m4_set scheme family impls)
  set(preferred "") # the implementation for this host
  set(on_host 0)
  set(served 3) # the lowest level that has its SCHEME_keypair so far
  foreach(impl IN LISTS impls)
    set(c_options "")
    if(impl IN_LIST manifest.portable)
      set(level 0)
      set(c_options ${integer_only})
    elseif(impl IN_LIST manifest.${architecture})
      set(level ${architecture})
      set(c_options ${manifest.${impl}.flags})
    elseif(impl IN_LIST manifest.soft_float)
      set(level 1)
      set(c_options ${integer_only})
    else()
      set(level 2)
    endif()

    string(REGEX REPLACE "_.*" "" base ${impl})
    set(folders ${scheme}/${impl} ${scheme} ${family}/${base} ${family})
    list(TRANSFORM folders PREPEND crypto_kem/)
    _ntru_m4_condition(${level})
    _ntru_m4_own_files(${scheme} ${family} ${impl} ${base})
    foreach(source IN LISTS sources)
      _ntru_m4_source(${scheme}_${impl} ${source} "${runs}" "${c_options}" ${folders})
    endforeach()
    if(level STREQUAL architecture)
      set(preferred ${impl})
      set(on_host "${runs}")
      if(NOT c_options OR NOT "ref" IN_LIST impls)
        _ntru_m4_source(${scheme}_${impl} crypto_kem/fastest.c "${runs}" "${c_options}" ${folders})
      endif()
    elseif(preferred)
      if(manifest.${preferred}.flags)
        _ntru_m4_source(${scheme}_${preferred} crypto_kem/fastest.c "${on_host}"
                        -DPREFERRED=${preferred} ${folders})
      endif()
      _ntru_m4_source(${scheme}_${impl} crypto_kem/fastest.c "!${on_host}" "" ${folders})
      set(served 0)
    elseif(level LESS served)
      _ntru_m4_source(${scheme}_${impl} crypto_kem/fastest.c
                      "${runs} && NTRU_M4_LEVEL < ${served}" "${c_options}" ${folders})
      set(served ${level})
    endif()

    list(APPEND shared.${level} ${manifest.${family}.shared} ${manifest.${family}.${base}.shared})
    set(shared.${level} ${shared.${level}} PARENT_SCOPE)
  endforeach()
  if(served GREATER 0)
    _ntru_m4_guard(${scheme}_check.c "NTRU_M4_LEVEL < ${served} && !${on_host}"
                   "#error \"no chosen implementation of ${scheme} runs on this CPU and FPU\"")
  endif()
endfunction()

# Adds NTRUEncrypt, in the first of these implementations that runs. One copy serves all its sets.
function(_ntru_m4_encrypt impls)
  set(unserved 1) # the preprocessor's test that no implementation so far runs
  foreach(impl IN LISTS impls)
    set(level 1)
    if(impl IN_LIST manifest.portable)
      set(level 0)
    endif()
    _ntru_m4_condition(${level})
    foreach(source IN LISTS manifest.encrypt.sources manifest.encrypt.${impl}.sources)
      _ntru_m4_source(encrypt_${impl} ${source} "${unserved} && ${runs}" "${integer_only}"
                      crypto_encrypt/${impl} crypto_encrypt)
    endforeach()
    string(APPEND unserved " && !(${runs})")
    list(APPEND shared.${level} ${manifest.encrypt.shared} ${manifest.encrypt.${impl}.shared})
    set(shared.${level} ${shared.${level}} PARENT_SCOPE)
  endforeach()
  _ntru_m4_guard(encrypt_check.c "${unserved}"
                 "#error \"no chosen implementation of NTRUEncrypt honours these flags\"")
endfunction()

# Sets `impls` to those of the arguments that are both possible and chosen.
function(_ntru_m4_choose)
  set(impls "")
  foreach(impl IN LISTS ARGN)
    if(impl IN_LIST possible AND (impl IN_LIST implementations OR NOT implementations))
      list(APPEND impls ${impl})
    endif()
  endforeach()
  set(impls "${impls}" PARENT_SCOPE)
endfunction()

# Sets NTRU_M4_FOR_AVR, in the cache.
function(_ntru_m4_find_avr)
  if(CMAKE_SIZEOF_VOID_P EQUAL 2)
    check_symbol_exists(__AVR__ "" NTRU_M4_FOR_AVR)
  endif()
endfunction()

# Sets `integer_only` to the flag that stops a compiler moving integers through the FPU.
function(_ntru_m4_find_integer_only)
  set(flag -mgeneral-regs-only)
  if(CMAKE_C_COMPILER_ID MATCHES Clang)
    set(flag -mno-implicit-float)
  endif()
  check_c_compiler_flag(${flag} NTRU_M4_HAS_INTEGER_ONLY)
  if(NTRU_M4_HAS_INTEGER_ONLY)
    set(integer_only ${flag} -DNTRU_M4_INTEGER_ONLY PARENT_SCOPE)
  endif()
endfunction()

# Sets `architecture` to one of the manifest's, if the compiler builds for it.
function(_ntru_m4_find_architecture)
  foreach(name IN LISTS manifest.architectures)
    check_symbol_exists(NTRU_M4_FOR_${name} "${root}/common/architecture.h" NTRU_M4_FOR_${name})
    if(NTRU_M4_FOR_${name})
      set(architecture ${name} PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# `sets` and `implementations` are names between spaces or semicolons; none means all.
function(ntru_m4_add_sources target sets implementations)
  get_filename_component(root "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" DIRECTORY)
  ntru_m4_read_manifest("${root}/mk/manifest.mk")
  string(REGEX MATCHALL "[^ ;]+" sets "${sets}")
  string(REGEX MATCHALL "[^ ;]+" implementations "${implementations}")

  # The project's warnings, and what it left for checks of its own, must not fail ours.
  cmake_push_check_state(RESET)
  set(CMAKE_REQUIRED_FLAGS -w)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

  set(integer_only "")
  set(architecture "")
  _ntru_m4_find_foreign_macros()
  _ntru_m4_report_hidden_flags(${target})
  _ntru_m4_notice()
  _ntru_m4_check_frames(${target})
  _ntru_m4_find_avr()
  if(NTRU_M4_FOR_AVR)
    set(possible ${manifest.encrypt.implementations})
    set(manifest.sets "") # the KEMs need an int of 32 bits
  elseif(CMAKE_SIZEOF_VOID_P EQUAL 8) # surely no Cortex-M4, so spare it hundreds of empty files
    if(NOT CONFIG_NTRU_M4) # Zephyr's threads need not have vector registers
      _ntru_m4_find_architecture()
    endif()
    set(possible ${manifest.portable} ${manifest.${architecture}})
  else()
    string(REPLACE ":" ";" possible "${manifest.sets}")
    foreach(name IN LISTS manifest.architectures)
      list(REMOVE_ITEM possible ${manifest.${name}})
    endforeach()
    _ntru_m4_find_integer_only()
  endif()
  cmake_pop_check_state()

  set(unmet ${sets} ${implementations})
  set(shared.0 ${manifest.library})
  foreach(entry IN LISTS manifest.sets)
    string(REPLACE ":" ";" listed ${entry})
    list(POP_FRONT listed scheme family)
    _ntru_m4_choose(${listed})
    if(impls AND (scheme IN_LIST sets OR NOT sets))
      _ntru_m4_set(${scheme} ${family} "${impls}")
      list(REMOVE_ITEM unmet ${scheme} ${impls})
    endif()
  endforeach()
  _ntru_m4_choose(${manifest.encrypt.implementations})
  set(others ${sets})
  list(REMOVE_ITEM others ${manifest.encrypt.sets})
  if(impls AND (NOT sets OR NOT "${others}" STREQUAL "${sets}"))
    _ntru_m4_encrypt("${impls}")
    list(REMOVE_ITEM unmet ${manifest.encrypt.sets} ${impls})
  endif()
  if(unmet)
    message(FATAL_ERROR "this configuration has nothing for ${unmet}; see mk/manifest.mk")
  endif()

  set(added "")
  foreach(level 0 1 2 ${architecture})
    _ntru_m4_condition(${level})
    foreach(source IN LISTS shared.${level})
      if(NOT source IN_LIST added)
        string(REGEX REPLACE ".*/([^/]+)/[^/]+$" "\\1" folder ${source})
        set(c_options ${integer_only} ${manifest.${folder}.flags})
        _ntru_m4_source(shared ${source} "${runs}" "${c_options}")
        list(APPEND added ${source})
      endif()
    endforeach()
  endforeach()
endfunction()
