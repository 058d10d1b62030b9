# SPDX-License-Identifier: MIT
# A user's project, which finds the library in the way that a variable selects.
cmake_minimum_required(VERSION 3.20)
project(consumer C)

# Options in a generator expression are the hardest for a library to see.
separate_arguments(CPU_OPTIONS)
add_compile_options(-Wall -Wextra -Werror "$<$<COMPILE_LANGUAGE:C>:${CPU_OPTIONS}>")

if(FROM_FOLDER)
  add_subdirectory(${FROM_FOLDER} ntru-m4)
elseif(FROM_GIT)
  include(FetchContent)
  FetchContent_Declare(ntru-m4 GIT_REPOSITORY ${FROM_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(ntru-m4)
elseif(FROM_MODULE)
  macro(zephyr_library_named name)
    add_library(${name} STATIC)
  endmacro()
  macro(zephyr_include_directories folder)
    target_include_directories(ntru-m4 INTERFACE ${folder})
  endmacro()
  add_subdirectory(${FROM_MODULE} ntru-m4)
  add_library(ntru-m4::ntru-m4 ALIAS ntru-m4)
else()
  find_package(ntru-m4 ${WANTED} REQUIRED)
endif()

add_library(agree STATIC agree.c)
target_link_libraries(agree PUBLIC ntru-m4::ntru-m4)

if(NOT CMAKE_CROSSCOMPILING)
  add_executable(app main.c)
  target_link_libraries(app PRIVATE agree)
endif()
