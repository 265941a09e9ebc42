# Each engine has a probe: a program that creates a body from an emitted header, and prints what the
# engine makes of it. The test compiles it anew for every model. It is also built here for the car,
# so that the compiler's warnings and the linter cover it.

# add_engine(NAME PROBE INCLUDE_DIR LIBRARY [FLAGS...]), where INCLUDE_DIR and LIBRARY name variables.
function(add_engine name probe include_dir library)
  if(NOT ${include_dir} OR NOT ${library})
    set(reason "${name} was not found; set ${include_dir} and ${library}, or CMAKE_PREFIX_PATH")
    message(STATUS "Skipping a test: ${reason}")
    add_test(NAME engine.${name} COMMAND ${CMAKE_COMMAND} -E echo "Skipped: ${reason}")
    set_tests_properties(engine.${name} PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped")
    return()
  endif()

  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name})
  set(car ${PROJECT_SOURCE_DIR}/samples/car.json)
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(OUTPUT ${folder}/body.h DEPENDS massprop_tool ${car}
                     COMMAND massprop_tool emit ${name} ${car} --name probe -o ${folder}/body.h)
  add_executable(${name}_probe ${probe} ${folder}/body.h)
  target_include_directories(${name}_probe SYSTEM PRIVATE ${${include_dir}} ${folder})
  target_link_libraries(${name}_probe PRIVATE ${${library}} Threads::Threads ${CMAKE_DL_LIBS})
  target_compile_features(${name}_probe PRIVATE cxx_std_17)
  target_compile_options(${name}_probe PRIVATE ${ARGN})
  massprop_configure(${name}_probe)

  list(JOIN ARGN " " flags)
  add_pytest(engine.${name} ARGS engines/test_engines.py
             ENV ENGINE=${name} ENGINE_INCLUDE_DIR=${${include_dir}} ENGINE_LIBRARY=${${library}}
                 "ENGINE_FLAGS=${flags}" CC=${CMAKE_C_COMPILER} CXX=${CMAKE_CXX_COMPILER})
endfunction()

find_package(Threads REQUIRED)

find_path(ODE_INCLUDE_DIR ode/ode.h)
find_library(ODE_LIBRARY ode)
add_engine(ode ode_probe.cpp ODE_INCLUDE_DIR ODE_LIBRARY)

find_path(NEWTON3_INCLUDE_DIR Newton.h PATH_SUFFIXES newton dgNewton)
find_library(NEWTON3_LIBRARY NAMES newton Newton)
add_engine(newton3 newton3_probe.cpp NEWTON3_INCLUDE_DIR NEWTON3_LIBRARY)

find_path(NEWTON4_INCLUDE_DIR ndNewton.h PATH_SUFFIXES ndNewton)
find_library(NEWTON4_LIBRARY ndNewton)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(newton4_flags -msse3)
endif()
add_engine(newton4 newton4_probe.cpp NEWTON4_INCLUDE_DIR NEWTON4_LIBRARY ${newton4_flags})
