# massprop_generate(MODEL car.json ENGINE ode OUTPUT car.h [OPTIONS flags of 'massprop emit'...])
#
# MODEL is relative to the current source folder, and OUTPUT to the current binary folder. List the
# output among a target's sources; it is made again when the model or any file that it reads changes.
cmake_policy(PUSH)
cmake_policy(VERSION 3.22)

function(massprop_generate)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "MODEL;ENGINE;OUTPUT" "OPTIONS")
  if(NOT arg_MODEL OR NOT arg_ENGINE OR NOT arg_OUTPUT OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "Usage: massprop_generate(MODEL file ENGINE name OUTPUT file [OPTIONS flag...])")
  endif()
  cmake_path(ABSOLUTE_PATH arg_MODEL BASE_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" NORMALIZE)
  cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
  cmake_path(GET arg_OUTPUT PARENT_PATH folder)
  cmake_path(GET arg_OUTPUT FILENAME name)

  # An output that hasn't changed keeps its time. Ninja knows that; Make would run this at every build.
  set(touch)
  if(NOT CMAKE_GENERATOR MATCHES "Ninja")
    set(touch COMMAND "${CMAKE_COMMAND}" -E touch "${arg_OUTPUT}")
  endif()
  add_custom_command(
    OUTPUT "${arg_OUTPUT}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
    COMMAND massprop::tool emit "${arg_ENGINE}" "${arg_MODEL}" ${arg_OPTIONS}
            -o "${arg_OUTPUT}" --depfile "${arg_OUTPUT}.d"
    ${touch}
    DEPENDS massprop::tool "${arg_MODEL}"
    DEPFILE "${arg_OUTPUT}.d"
    COMMENT "Generating ${name}"
    VERBATIM)
endfunction()

cmake_policy(POP)
