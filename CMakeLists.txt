cmake_minimum_required(VERSION 3.28)
project(feasibly VERSION 0.1.0 LANGUAGES CXX)

option(FEASIBLY_BUILD_TESTS "Build the tests" OFF)
option(FEASIBLY_BUILD_PYTHON "Build the Python module, as pip always does" OFF)
option(FEASIBLY_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wno-missing-field-initializers
                    $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage> $<$<BOOL:${FEASIBLY_WERROR}>:-Werror>)
# Calls within a shared library are then as direct as in a static one.
add_compile_options(-fno-semantic-interposition)
add_link_options(LINKER:-Bsymbolic-functions)

include(cmake/dependencies.cmake)
include(cmake/unity.cmake)

# Adds a library, or with EXECUTABLE a program, from all the sources in some folders.
function(add_from_folders target kind)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  if(kind STREQUAL EXECUTABLE)
    add_executable(${target} ${sources})
  else()
    add_library(${target} ${kind} ${sources})
  endif()
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  compile_by_folder(${target})
endfunction()

# In the order of the layers: each folder uses only those before it.
add_from_folders(feasibly_core SHARED src/support src/logic src/table src/solver src/solver/float src/solver/z3
                 src/learn src/learn/* src/decide src/explore src/output src/output/export src/output/report)
add_library(feasibly::core ALIAS feasibly_core)
target_compile_features(feasibly_core PUBLIC cxx_std_20)
target_include_directories(feasibly_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_include_directories(feasibly_core SYSTEM PRIVATE ${boost_INCLUDE_DIR})
target_link_libraries(feasibly_core
  PUBLIC $<BUILD_INTERFACE:GMP::gmpxx>
  PRIVATE CaDiCaL::cadical Eigen3::Eigen FastFloat::fast_float fmt::fmt hwy::hwy nlohmann_json::nlohmann_json
          TBB::tbb Threads::Threads utf8proc::utf8proc z3::libz3 ${CMAKE_DL_LIBS})

# The core opens these on first use.
add_from_folders(feasibly_flint MODULE src/solver/groebner)
target_link_libraries(feasibly_flint PRIVATE FLINT::flint GMP::gmpxx)
add_from_folders(feasibly_highs MODULE src/output/highs)
target_link_libraries(feasibly_highs PRIVATE highs::highs)
add_dependencies(feasibly_core feasibly_flint feasibly_highs)

add_from_folders(feasibly_readers SHARED src/readers)
add_library(feasibly::readers ALIAS feasibly_readers)
target_link_libraries(feasibly_readers PUBLIC feasibly::core PRIVATE Iconv::iconv fmt::fmt ${CMAKE_DL_LIBS})

# The readers open this on first use. It links to them, so it is their users that have to ask for it to be built.
add_from_folders(feasibly_arrow MODULE src/readers/arrow)
target_link_libraries(feasibly_arrow PRIVATE feasibly::readers Arrow::arrow_shared Parquet::parquet_shared fmt::fmt)

add_from_folders(feasibly_commands STATIC src/commands)
target_compile_definitions(feasibly_commands PRIVATE FEASIBLY_VERSION="${PROJECT_VERSION}")
target_compile_options(feasibly_commands PRIVATE $<$<CONFIG:Release>:-O1>)  # It has no hot loop.
target_link_libraries(feasibly_commands PUBLIC feasibly::readers fmt::fmt PRIVATE CLI11::CLI11)
add_dependencies(feasibly_commands feasibly_arrow)

add_from_folders(feasibly EXECUTABLE src/cli)
target_link_libraries(feasibly PRIVATE feasibly_commands Threads::Threads)

set(modules feasibly_arrow feasibly_flint feasibly_highs)
set(libraries feasibly_core feasibly_readers ${modules})
if(FEASIBLY_BUILD_PYTHON OR SKBUILD)
  add_subdirectory(python)
endif()
if(NOT SKBUILD)
  include(cmake/install.cmake)
endif()

if(FEASIBLY_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
