find_package(GTest REQUIRED)
find_package(Python REQUIRED COMPONENTS Interpreter)

add_from_folders(unit_tests EXECUTABLE unit)
target_link_libraries(unit_tests PRIVATE feasibly::readers Arrow::arrow_shared Parquet::parquet_shared
                      CaDiCaL::cadical fmt::fmt GTest::gmock_main)
add_dependencies(unit_tests feasibly_arrow)
target_compile_options(unit_tests PRIVATE -O0)
target_compile_definitions(unit_tests PRIVATE FEASIBLY_FUZZ_SEEDS="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/seeds")

add_executable(time_library EXCLUDE_FROM_ALL ../bench/library.cpp)
target_link_libraries(time_library PRIVATE feasibly::readers)

# Other builds compile these. Listing them here lets clang-tidy find them.
add_library(only_for_lint OBJECT EXCLUDE_FROM_ALL fuzz/fuzzer.cpp install/outside/main.cpp threads/parallel.cpp)
target_include_directories(only_for_lint PRIVATE ../src)
target_link_libraries(only_for_lint PRIVATE feasibly::readers)

if(CMAKE_CXX_FLAGS MATCHES sanitize=thread)
  set_source_files_properties(../src/support/parallel.cpp TARGET_DIRECTORY feasibly_core PROPERTIES HEADER_FILE_ONLY ON)
  target_sources(feasibly_core PRIVATE threads/parallel.cpp)
endif()

if(FEASIBLY_BUILD_FUZZER)
  add_subdirectory(fuzz)
endif()

include(GoogleTest)
gtest_discover_tests(unit_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
if(FEASIBLY_BUILD_PYTHON)  # A build with sanitizers can be neither imported nor installed.
  file(GLOB more_scripts CONFIGURE_DEPENDS python/test_*.py install/test_prefix.py)
endif()
foreach(script IN LISTS scripts more_scripts)
  cmake_path(GET script STEM name)
  add_test(NAME ${name} COMMAND Python::Interpreter -m pytest -q -p no:cacheprovider ${script})
  set_tests_properties(${name} PROPERTIES COST 10
    ENVIRONMENT "FEASIBLY=$<TARGET_FILE:feasibly>;PYTHONPATH=${PROJECT_BINARY_DIR}/python")
endforeach()
