find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_core NB_SUPPRESS_WARNINGS core.cpp)
target_compile_options(nanobind-static PRIVATE -w)
target_include_directories(_core PRIVATE ../src)
target_link_libraries(_core PRIVATE feasibly_commands)

# The package can be imported from the build tree too.
set(package ${CMAKE_CURRENT_BINARY_DIR}/feasibly)
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package} BUILD_WITH_INSTALL_RPATH ON
                      INSTALL_RPATH "$ORIGIN/lib;$ORIGIN/../../lib;$ORIGIN/../../..")  # A wheel, the build, a prefix.
file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/feasibly feasibly/*.py)
foreach(module IN LISTS modules)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/feasibly/${module} ${package}/${module} SYMBOLIC)
endforeach()

if(SKBUILD)
  # A wheel holds our libraries, and takes the rest from the environment's lib folder.
  set_target_properties(${libraries} PROPERTIES INSTALL_RPATH "$ORIGIN;$ORIGIN/../../../..")
  set(site python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR}/site-packages)
  set_target_properties(feasibly PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/${site}/feasibly/lib;$ORIGIN/../lib")
  install(TARGETS _core DESTINATION feasibly)
  install(TARGETS ${libraries} DESTINATION feasibly/lib)
  install(TARGETS feasibly DESTINATION ${SKBUILD_SCRIPTS_DIR})
else()
  # For a site-packages folder under the prefix that has the libraries.
  install(TARGETS _core DESTINATION feasibly COMPONENT python EXCLUDE_FROM_ALL)
  install(DIRECTORY feasibly DESTINATION . COMPONENT python EXCLUDE_FROM_ALL PATTERN __pycache__ EXCLUDE)
endif()
