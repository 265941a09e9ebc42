include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(DIRECTORY lib/include/massprop DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/massprop)
install(TARGETS massprop_tool EXPORT massprop_tool)
if(TARGET massprop_step)
  install(TARGETS massprop_step COMPONENT step OPTIONAL)  # scripts/run builds it only when it is needed.
endif()
if(TARGET massprop_c)
  install(TARGETS massprop_c EXPORT massprop_tool INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endif()
install(TARGETS massprop EXPORT massprop_library INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS massprop_core EXPORT massprop_core INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT massprop_core NAMESPACE massprop:: DESTINATION ${package})
install(EXPORT massprop_tool NAMESPACE massprop:: DESTINATION ${package})
install(EXPORT massprop_library NAMESPACE massprop:: DESTINATION ${package})
configure_package_config_file(cmake/masspropConfig.cmake.in masspropConfig.cmake INSTALL_DESTINATION ${package})
write_basic_package_version_file(masspropConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/massprop_generate.cmake ${PROJECT_BINARY_DIR}/masspropConfig.cmake
              ${PROJECT_BINARY_DIR}/masspropConfigVersion.cmake DESTINATION ${package})

install(DIRECTORY schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/massprop)
install(DIRECTORY docs samples DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})

# Of the libraries that are compiled into the tool, where Debian has them.
foreach(library IN ITEMS libcli11-dev libdraco-dev libfast-float-dev libfmt-dev libpugixml-dev libutfcpp-dev)
  install(FILES /usr/share/doc/${library}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses RENAME ${library}.txt OPTIONAL)
endforeach()

# install_printed(FILE FOLDER ARGUMENT...) installs what the tool prints.
function(install_printed file folder)
  set(path ${PROJECT_BINARY_DIR}/printed/${file})
  add_custom_command(OUTPUT ${path} DEPENDS massprop_tool VERBATIM
                     COMMAND massprop_tool ${ARGN} -o ${path} COMMAND ${CMAKE_COMMAND} -E touch ${path})
  target_sources(massprop_printed PRIVATE ${path})
  install(FILES ${path} DESTINATION ${folder})
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/printed)
  add_custom_target(massprop_printed ALL)
  install_printed(massprop.1 ${CMAKE_INSTALL_MANDIR}/man1 manual)
  install_printed(massprop ${CMAKE_INSTALL_DATADIR}/bash-completion/completions completions bash)
  install_printed(_massprop ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions completions zsh)
  install_printed(massprop.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d completions fish)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The massprop developers" CACHE STRING "The package's maintainer")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Computes a body's mass properties, checks them, and writes bodies for physics engines.")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libdraco-dev, libpugixml-dev, libqhull-dev, zlib1g-dev, pkg-config")
  # The helper is a package of its own, so that this one doesn't need OpenCASCADE.
  set(CPACK_DEB_COMPONENT_INSTALL ON)
  set(CPACK_DEBIAN_UNSPECIFIED_PACKAGE_NAME massprop)
  set(CPACK_DEBIAN_UNSPECIFIED_PACKAGE_SUGGESTS massprop-step)
  set(CPACK_DEBIAN_STEP_PACKAGE_NAME massprop-step)
  set(CPACK_DEBIAN_STEP_PACKAGE_DEPENDS "massprop (= ${PROJECT_VERSION})")
  set(CPACK_DEBIAN_STEP_DESCRIPTION "Lets massprop read STEP files.")
  include(CPack)
endif()
