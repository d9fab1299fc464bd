include(CMakePackageConfigHelpers)

set(package_folder lib/cmake/feasibly)
set_target_properties(${libraries} PROPERTIES INSTALL_RPATH "$ORIGIN;$ORIGIN/feasibly")
set_target_properties(feasibly PROPERTIES INSTALL_RPATH "$ORIGIN/../lib;$ORIGIN/../lib/feasibly")
# The build tree is laid out as a prefix is. CMake would otherwise pad these paths with empty entries, each of
# which makes the loader look in the working directory.
set_target_properties(${libraries} feasibly PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
set_target_properties(feasibly_core PROPERTIES EXPORT_NAME core)
set_target_properties(feasibly_readers PROPERTIES EXPORT_NAME readers)

install(TARGETS feasibly_core feasibly_readers EXPORT targets DESTINATION lib INCLUDES DESTINATION include)
install(TARGETS ${modules} DESTINATION lib)
install(TARGETS feasibly DESTINATION bin)
install(DIRECTORY include/feasibly DESTINATION include)
install(EXPORT targets NAMESPACE feasibly:: FILE feasiblyTargets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(feasiblyConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/feasiblyConfig.cmake ${PROJECT_BINARY_DIR}/feasiblyConfigVersion.cmake DESTINATION ${package_folder})

# The component `dependencies` copies what we use from the environment, so that a prefix needs nothing else.
cmake_path(GET gmp_LIBRARY PARENT_PATH environment_libraries)
install(FILES ${gmp_INCLUDE_DIR}/gmp.h ${gmp_INCLUDE_DIR}/gmpxx.h
        DESTINATION lib/feasibly/include COMPONENT dependencies EXCLUDE_FROM_ALL)
install(CODE "
  file(GET_RUNTIME_DEPENDENCIES RESOLVED_DEPENDENCIES_VAR found CONFLICTING_DEPENDENCIES_PREFIX ignored
       EXECUTABLES [[$<TARGET_FILE:feasibly>]]
       MODULES [[$<TARGET_FILE:feasibly_arrow>]] [[$<TARGET_FILE:feasibly_flint>]] [[$<TARGET_FILE:feasibly_highs>]])
  foreach(library IN LISTS found)
    string(FIND \"\${library}\" [[${environment_libraries}/]] place)
    if(place EQUAL 0)
      file(INSTALL \"\${library}\" DESTINATION \"\${CMAKE_INSTALL_PREFIX}/lib/feasibly\" FOLLOW_SYMLINK_CHAIN)
    endif()
  endforeach()" COMPONENT dependencies EXCLUDE_FROM_ALL)
