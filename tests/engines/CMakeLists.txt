# The same scenarios in each physics engine that is installed.
add_library(engine_scenarios OBJECT scenarios.c cargo.c collision.c lines.c lopsided.c)
brine_set_language(engine_scenarios)
target_link_libraries(engine_scenarios PUBLIC brine_test_support brine::core)

find_library(ODE_LIBRARY ode)
find_path(ODE_INCLUDE_DIR ode/ode.h)
if(ODE_LIBRARY AND ODE_INCLUDE_DIR)
    add_library(engine_ode STATIC ode.c)
    brine_set_options(engine_ode)
    target_include_directories(engine_ode SYSTEM PRIVATE ${ODE_INCLUDE_DIR})
    target_link_libraries(engine_ode PRIVATE brine::core ${ODE_LIBRARY})
    brine_add_test(ode engine_scenarios engine_ode)
else()
    message(STATUS "The ODE suite is left out: it needs ODE (libode-dev on Debian and Ubuntu)")
endif()

find_package(Bullet QUIET)
if(NOT BULLET_FOUND)
    message(STATUS
        "The Bullet suite is left out: it needs Bullet (libbullet-dev on Debian and Ubuntu)")
    return()
endif()
include(CheckLanguage)
check_language(CXX)
if(NOT CMAKE_CXX_COMPILER)
    message(STATUS "The Bullet suite is left out: it needs a C++ compiler")
    return()
endif()
enable_language(CXX)

add_library(engine_bullet STATIC bullet.cpp)
set_target_properties(engine_bullet PROPERTIES
    CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
target_compile_options(engine_bullet PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${BRINE_STRICT}>:-Werror>)
target_include_directories(engine_bullet SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(engine_bullet PRIVATE brine::core ${BULLET_LIBRARIES})

# The C compiler links these, since its flags name the runtimes of sanitizers and coverage. The C++
# compiler may then be of another family.
function(add_bullet_test name)
    brine_add_test(${name} engine_scenarios engine_bullet ${ARGN})
    set_target_properties(test_engines_${name} PROPERTIES LINKER_LANGUAGE C)
endfunction()

add_bullet_test(bullet)
if(TARGET engine_ode)
    add_bullet_test(agreement engine_ode)
endif()
