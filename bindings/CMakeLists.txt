add_library(massprop_c SHARED c/interface.cpp c/result.cpp c/rows.cpp)
add_library(massprop::c ALIAS massprop_c)
set_target_properties(massprop_c PROPERTIES EXPORT_NAME c SOVERSION 1 UNITY_BUILD ${MASSPROP_UNITY}
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(massprop_c INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/lib/include>)
target_link_libraries(massprop_c PRIVATE massprop)
massprop_configure(massprop_c hot)

# It exports the header's functions, and nothing else.
set(header ${PROJECT_SOURCE_DIR}/lib/include/massprop/massprop.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} text)
string(REGEX MATCHALL "massprop_[a-z_]+\\(" functions "${text}")
string(REPLACE "(" "" functions "${functions}")
if(WIN32)
  list(JOIN functions "\n" functions)
  file(CONFIGURE OUTPUT exports.def CONTENT "EXPORTS\n${functions}\n")
  target_sources(massprop_c PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/exports.def)
elseif(NOT APPLE)
  file(CONFIGURE OUTPUT exports.map CONTENT "{ global: ${functions}; local: *; };\n")
  target_link_options(massprop_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map)
endif()

# The Python package is its sources, with that library among them.
set(package ${PROJECT_BINARY_DIR}/python/massprop)
file(GLOB modules CONFIGURE_DEPENDS python/massprop/*.py python/massprop/py.typed)
add_custom_target(massprop_python ALL VERBATIM
  COMMAND ${CMAKE_COMMAND} -E make_directory ${package}
  COMMAND ${CMAKE_COMMAND} -E copy_if_different ${modules} ${package}
  COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_FILE:massprop_c> ${package}/libmassprop_c${CMAKE_SHARED_LIBRARY_SUFFIX})
