cmake_minimum_required(VERSION 3.22)
project(ode_game LANGUAGES C)

find_package(massprop REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ode REQUIRED IMPORTED_TARGET ode)

massprop_generate(MODEL ../car.json ENGINE ode OUTPUT car.h)

add_executable(drop drop.c car.h)
target_include_directories(drop PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(drop PRIVATE PkgConfig::ode)
