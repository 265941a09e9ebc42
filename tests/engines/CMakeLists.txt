# Each engine has a probe: a program that prints what the engine makes of an emitted body. A probe
# for XML takes the file as its argument. One for code includes it, so the test compiles that anew
# for every model; it is also built here for the car, for the compiler's warnings and the linter.

# add_engine(NAME LIBRARY-TARGET [XML])
function(add_engine name library)
  if(NOT TARGET ${library})
    set(reason "${name} was not found; install it, or set CMAKE_PREFIX_PATH")
    message(STATUS "Skipping a test: ${reason}")
    add_test(NAME engine.${name} COMMAND ${CMAKE_COMMAND} -E echo "Skipped: ${reason}")
    set_tests_properties(engine.${name} PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped")
    return()
  endif()

  set(probe ${name}_probe)
  add_executable(${probe} ${probe}.cpp)
  target_link_libraries(${probe} PRIVATE ${library} Threads::Threads ${CMAKE_DL_LIBS})
  target_compile_features(${probe} PRIVATE cxx_std_17)
  target_compile_options(${probe} PRIVATE -O0)
  set(MASSPROP_SANITIZE OFF)  # The engines aren't ours to test.
  massprop_configure(${probe})
  if(ARGN STREQUAL "XML")
    add_pytest(engine.${name} ARGS engines/test_engines.py engines/test_xml.py
               ENV ENGINE=${name} PROBE=$<TARGET_FILE:${probe}> MUJOCO_PROBE=${mujoco_probe})
    return()
  endif()

  massprop_generate(MODEL ../../samples/car.json ENGINE ${name} OUTPUT ${name}/body.h OPTIONS --name probe)
  target_sources(${probe} PRIVATE ${name}/body.h)
  target_include_directories(${probe} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name})
  foreach(property IN ITEMS INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS)
    set(${property} "$<JOIN:$<TARGET_PROPERTY:${library},INTERFACE_${property}>, >")
  endforeach()
  add_pytest(engine.${name} ARGS engines/test_engines.py engines/test_code.py
             ENV ENGINE=${name} CC=${CMAKE_C_COMPILER} CXX=${CMAKE_CXX_COMPILER}
                 "ENGINE_INCLUDES=${INCLUDE_DIRECTORIES}" "ENGINE_DEFINITIONS=${COMPILE_DEFINITIONS}"
                 "ENGINE_OPTIONS=${COMPILE_OPTIONS}"
                 "ENGINE_LIBRARIES=$<JOIN:$<TARGET_PROPERTY:${library},INTERFACE_LINK_LIBRARIES>, >")
endfunction()

# For an engine that has no package description: find_engine(NAME HEADER LIBRARY-NAMES...)
function(find_engine name header)
  string(TOUPPER ${name} prefix)
  find_path(${prefix}_INCLUDE_DIR ${header} PATH_SUFFIXES newton dgNewton ndNewton)
  find_library(${prefix}_LIBRARY NAMES ${ARGN})
  if(${prefix}_INCLUDE_DIR AND ${prefix}_LIBRARY)
    add_library(${name}_engine INTERFACE IMPORTED)
    target_include_directories(${name}_engine INTERFACE ${${prefix}_INCLUDE_DIR})
    target_link_libraries(${name}_engine INTERFACE ${${prefix}_LIBRARY})
  endif()
endfunction()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
foreach(module IN ITEMS ode bullet urdfdom)
  pkg_check_modules(${module} QUIET IMPORTED_TARGET ${module})
endforeach()
pkg_search_module(sdformat QUIET IMPORTED_TARGET sdformat12 sdformat13 sdformat14 sdformat15)
find_engine(mujoco mujoco/mujoco.h mujoco)
find_engine(newton3 Newton.h newton Newton)
find_engine(newton4 ndNewton.h ndNewton)
if(TARGET newton4_engine AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_options(newton4_engine INTERFACE -msse3)
endif()
find_package(Jolt QUIET)
if(TARGET Jolt::Jolt)
  # Its headers must see the settings of its release build, and it may bring a newer C++ runtime.
  get_target_property(jolt_library Jolt::Jolt LOCATION)
  cmake_path(GET jolt_library PARENT_PATH jolt_folder)
  target_compile_definitions(Jolt::Jolt INTERFACE NDEBUG)
  target_link_libraries(Jolt::Jolt INTERFACE ${jolt_library} -Wl,-rpath,${jolt_folder},--allow-shlib-undefined)
endif()
if(TARGET mujoco_engine)
  set(mujoco_probe $<TARGET_FILE:mjcf_probe>)
endif()

add_engine(ode PkgConfig::ode)
add_engine(newton3 newton3_engine)
add_engine(newton4 newton4_engine)
add_engine(bullet PkgConfig::bullet)
add_engine(jolt Jolt::Jolt)
add_engine(mjcf mujoco_engine XML)
add_engine(urdf PkgConfig::urdfdom XML)
add_engine(sdf PkgConfig::sdformat XML)
