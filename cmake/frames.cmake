# SPDX-License-Identifier: MIT
# Has the build fail if the library's stack frames outgrow its wipe; see common/base/wipe.h.
# Sets `frame_options` to what the C sources need for that.
function(_ntru_m4_check_frames target)
  # Inlining at link time would change the frames after they were measured.
  set(frame_options -fno-lto PARENT_SCOPE)
  if(APPLE OR WIN32 OR CYGWIN) # Objects there are not ELF, and the bounds are the most generous.
    return()
  endif()

  find_package(Git QUIET) # On Windows, Git brings an awk.
  get_filename_component(git_folder "${GIT_EXECUTABLE}" DIRECTORY)
  find_program(NTRU_M4_AWK NAMES awk gawk mawk HINTS "${git_folder}/../usr/bin"
               NO_CMAKE_FIND_ROOT_PATH)
  mark_as_advanced(NTRU_M4_AWK)
  if(NOT NTRU_M4_AWK OR NOT CMAKE_OBJDUMP)
    message(WARNING "ntru-m4: the stack bounds will not be checked, for want of awk or objdump")
    return()
  endif()

  # Long calls would hide who calls whom; the linker's veneers serve as well.
  set(options -fno-lto -fstack-usage)
  check_symbol_exists(__arm__ "" NTRU_M4_FOR_ARM)
  if(NTRU_M4_FOR_ARM)
    list(APPEND options -mno-long-calls)
  endif()
  set(frame_options ${options} PARENT_SCOPE)

  set(objects "${CMAKE_CURRENT_BINARY_DIR}/objects-$<CONFIG>.txt")
  file(GENERATE OUTPUT "${objects}" CONTENT "\"$<JOIN:$<TARGET_OBJECTS:${target}>,\"\n\">\"\n")
  add_custom_command(TARGET ${target} PRE_LINK VERBATIM
    COMMAND "${NTRU_M4_AWK}" -f "${root}/mk/frames.awk" "${CMAKE_OBJDUMP}" "${objects}")
endfunction()
