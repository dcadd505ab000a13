include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/blasius)

# Three export sets, so that each can be imported without the dependencies of the next.
install(TARGETS blasius_flow blasius_reference EXPORT blasius-reference)
install(EXPORT blasius-reference NAMESPACE blasius:: DESTINATION ${package_dir})
if(NOT BLASIUS_REFERENCE_ONLY)
  install(TARGETS blasius_report blasius_read blasius_score EXPORT blasius-score)
  install(EXPORT blasius-score NAMESPACE blasius:: DESTINATION ${package_dir})
endif()
if(NOT BLASIUS_SCORE_ONLY)
  install(TARGETS blasius_neural blasius_papers blasius_validation blasius_benchmarks blasius_cli
          EXPORT blasius-rest)
  install(EXPORT blasius-rest NAMESPACE blasius:: DESTINATION ${package_dir})
endif()

if(TARGET blasius_read_vtk)
  install(TARGETS blasius_read_vtk)
endif()

write_basic_package_version_file(blasius-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/blasius-config.cmake ${PROJECT_BINARY_DIR}/blasius-config-version.cmake
        DESTINATION ${package_dir})
install(DIRECTORY data/ DESTINATION ${CMAKE_INSTALL_DATADIR}/blasius)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The blasius maintainers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "gnuplot-nox (>= 5.4) | gnuplot-qt (>= 5.4) | gnuplot-x11 (>= 5.4)")
# The program needs none of these; linking the libraries does.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pkg-config, libmpfr-dev, libeigen3-dev, libfmt-dev, \
nlohmann-json3-dev, libzip-dev, libnlopt-dev, coinor-libipopt-dev")
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_BINARY_DIR}/package-settings.cmake)
file(WRITE ${CPACK_PROJECT_CONFIG_FILE} "")
if(TARGET blasius_read_vtk)
  # Only fields need VTK, so it is suggested and left out of what the package depends on.
  get_target_property(CPACK_DEBIAN_PACKAGE_SUGGESTS blasius_read_vtk VTK_PACKAGE)
  file(WRITE ${CPACK_PROJECT_CONFIG_FILE}
       "set(SHLIBDEPS_EXECUTABLE dpkg-shlibdeps -x${CPACK_DEBIAN_PACKAGE_SUGGESTS})\n")
endif()
if(BLASIUS_NATIVE)
  file(WRITE ${CPACK_PROJECT_CONFIG_FILE} [[
message(FATAL_ERROR "This build is for this processor only. Use: cmake --workflow --preset package")
]])
endif()
include(CPack)
