find_package(doctest 2.4 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp fuzz/targets.cpp)
add_executable(massprop_tests ${sources})
target_compile_definitions(massprop_tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS
                                                  FUZZ_INPUTS="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/inputs")
target_link_libraries(massprop_tests PRIVATE massprop massprop_internal doctest::doctest)
massprop_configure(massprop_tests)
massprop_unite_by_folder(massprop_tests .)
set_source_files_properties(unit/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(NOT MSVC)
  target_compile_options(massprop_tests PRIVATE -O0)  # The library does the work; this builds sooner.
endif()
add_test(NAME unit COMMAND massprop_tests)

add_library(fuzz_entry OBJECT fuzz/entry.cpp)  # Built always, so that it is linted.
target_link_libraries(fuzz_entry PRIVATE massprop massprop_internal)
massprop_configure(fuzz_entry)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(massprop_fuzz fuzz/targets.cpp)
  target_link_libraries(massprop_fuzz PRIVATE fuzz_entry massprop massprop_internal -fsanitize=fuzzer)
  massprop_configure(massprop_fuzz)
endif()

add_executable(library_sample ../samples/library.cpp)
target_link_libraries(library_sample PRIVATE massprop::core)
massprop_configure(library_sample)
add_test(NAME library_sample COMMAND library_sample)
set_tests_properties(library_sample PROPERTIES
  PASS_REGULAR_EXPRESSION "0.7590 kg, centre at z = 0.1304 m, Ixx = 0.004714 kg m")

add_executable(commands_sample ../samples/commands.cpp)
target_link_libraries(commands_sample PRIVATE massprop::massprop)
massprop_configure(commands_sample cool)
add_test(NAME commands_sample COMMAND commands_sample WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(commands_sample PROPERTIES PASS_REGULAR_EXPRESSION "^582.8 kg, and [0-9]+ bytes of SVG")

# The first python3 on the PATH is often a version manager's, without the system's modules.
if(NOT MASSPROP_PYTHON)
  find_program(python_on_path python3)
  foreach(python IN ITEMS /usr/bin/python3 ${python_on_path})
    execute_process(COMMAND ${python} -c "import jsonschema, junitparser, numpy, pytest"
                    RESULT_VARIABLE missing OUTPUT_QUIET ERROR_QUIET)
    if(missing EQUAL 0)
      set(MASSPROP_PYTHON ${python} CACHE FILEPATH "A Python with jsonschema, junitparser, numpy and pytest")
      break()
    endif()
  endforeach()
  if(NOT MASSPROP_PYTHON)
    message(FATAL_ERROR "The tests need Python 3 with jsonschema, junitparser, numpy and pytest; run scripts/test")
  endif()
endif()

# add_pytest(NAME [ARGS pytest-arguments...] [ENV NAME=value...])
function(add_pytest name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "ARGS;ENV")
  add_test(NAME ${name}
           COMMAND ${CMAKE_COMMAND} -E env PYTHONDONTWRITEBYTECODE=1
                   MASSPROP=$<TARGET_FILE:massprop_tool> MASSPROP_SANITIZED=$<$<BOOL:${MASSPROP_SANITIZE}>:1>
                   ${test_ENV}
                   ${MASSPROP_PYTHON} -m pytest -q -rs -p no:cacheprovider ${test_ARGS}
           WORKING_DIRECTORY ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
endfunction()

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} cli/test_*.py)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE "cli/test_(.*)\\.py" "cli.\\1" name ${script})
  add_pytest(${name} ARGS ${script})
endforeach()

if(TARGET massprop_step)
  add_executable(write_step cad/write_step.cpp)
  target_link_libraries(write_step PRIVATE massprop_occt)
  target_compile_features(write_step PRIVATE cxx_std_20)
  set(step_writer WRITE_STEP=$<TARGET_FILE:write_step>)
endif()
add_pytest(cad ARGS cad ENV ${step_writer})

add_pytest(exports ARGS exports)

if(TARGET massprop_c AND NOT MASSPROP_SANITIZE)
  add_executable(c_sample ../samples/from_c.c)
  set_target_properties(c_sample PROPERTIES C_STANDARD 99)
  target_link_libraries(c_sample PRIVATE massprop::c)
  massprop_configure(c_sample)
  add_test(NAME c_sample COMMAND c_sample)
  set_tests_properties(c_sample PROPERTIES PASS_REGULAR_EXPRESSION "4.1103 kg, Ixx = 0.004110 kg m")
  add_pytest(bindings ARGS bindings ENV PYTHONPATH=${PROJECT_BINARY_DIR}/python)
endif()

# These test other programs' use of our output, which the sanitizers can't see.
if(NOT MASSPROP_SANITIZE)
  add_pytest(browser ARGS browser)
  add_pytest(compatibility ARGS compatibility)
  file(GLOB programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} compatibility/*/samples/*.c compatibility/*/samples/*.cpp)
  if(NOT TARGET massprop_c)
    list(FILTER programs EXCLUDE REGEX "\\.c$")
  endif()
  foreach(program IN LISTS programs)
    string(MAKE_C_IDENTIFIER ${program} name)
    cmake_path(GET program PARENT_PATH folder)
    add_executable(${name} ${program})
    if(program MATCHES "\\.c$")
      target_link_libraries(${name} PRIVATE massprop::c)
    else()
      target_link_libraries(${name} PRIVATE massprop::massprop)
    endif()
    target_compile_options(${name} PRIVATE -O0)
    add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  endforeach()
  add_subdirectory(engines)
  if(MASSPROP_INSTALL)
    add_pytest(packaging ARGS packaging ENV BUILD_DIR=${PROJECT_BINARY_DIR} CMAKE=${CMAKE_COMMAND})
  endif()
endif()
