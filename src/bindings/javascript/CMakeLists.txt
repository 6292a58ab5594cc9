# The core as a WebAssembly module, and the raw layer that calls it. Configure it with wasm32.cmake
# as the toolchain file.
cmake_minimum_required(VERSION 3.21)
project(brine_javascript LANGUAGES C)
find_package(Python3 3.10 REQUIRED)

cmake_path(SET top NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
set(BRINE_OPENMP OFF)
add_subdirectory(${top} brine EXCLUDE_FROM_ALL)

file(GLOB headers ${top}/include/brine/*.h)
add_custom_command(OUTPUT raw.ts types.ts exports.txt
    COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${top}/src/bindings CLANG=${CMAKE_C_COMPILER}
        ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/generate.py ${top}/include .
    DEPENDS generate.py ../headers.py ${headers})
get_directory_property(version DIRECTORY ${top} DEFINITION PROJECT_VERSION)
file(WRITE ${PROJECT_BINARY_DIR}/version.txt ${version})

# What the reference shaders read besides the surface is in brine::io, but needs no other library.
set(shader_inputs foam_pattern.c ground.c particles.c plan.c render.c sky.c waterline.c)
list(TRANSFORM shader_inputs PREPEND ${top}/src/render/)

# What takes little of a frame is built for size. What is over in a moment is built for that alone.
function(brine_shrink option)
    list(TRANSFORM ARGN PREPEND ${top}/src/ OUTPUT_VARIABLE patterns)
    file(GLOB sources ${patterns})
    set_property(SOURCE ${sources} DIRECTORY . TARGET_DIRECTORY brine_objects APPEND PROPERTY COMPILE_OPTIONS ${option})
endfunction()
brine_shrink(-Os base/*.c coast/ashore.c coast/chart.c coast/chart_cache.c coast/clashes.c
    coast/lattice.c coast/lee.c coast/local_state.c coast/no_data.c coast/regions.c coast/shelf.c
    coast/summits.c hull/seal/*.c patches/*.c render/foam_pattern.c render/particles.c render/sky.c
    sea/band.c sea/modes.c sea/weather.c surface/foam.c surface/whitecaps.c wake/levels.c
    wavemaker/advance.c wavemaker/detail.c wavemaker/snapshot.c wavemaker/sources.c wavemaker/splashes.c
    wavemaker/stacks.c wavemaker/wakes.c wavemaker/white_water.c world/body.c world/fields.c
    world/restore.c world/snapshot.c)
brine_shrink(-Oz coast/coast.c coast/exposure.c coast/lifetime.c hull/*.c render/ground.c render/plan.c
    render/render.c render/waterline.c sea/description.c sea/notes.c sea/sea.c sea/settings.c surface/surface.c
    water/uniforms.c water/terms/*/uniforms.c wavemaker/outlines.c world/pool.c world/world.c)

add_executable(module module.c exports.txt ${shader_inputs})
# The usual printf refuses long doubles on stderr, for which it would import system calls.
target_link_libraries(module PRIVATE brine_objects c-printscan-long-double)
brine_set_options(module)
# The core has made the header of ground.glsl already.
target_include_directories(module PRIVATE ${PROJECT_BINARY_DIR}/brine/generated)
foreach(shader light.glsl water.glsl)
    brine_share_constants(module ${top}/data/shaders/${shader})
endforeach()
set_target_properties(module brine_objects PROPERTIES POSITION_INDEPENDENT_CODE OFF)
set_target_properties(module PROPERTIES OUTPUT_NAME brine SUFFIX .wasm
    LINK_DEPENDS ${PROJECT_BINARY_DIR}/exports.txt)
# With the stack first, an overflow traps. Under 2 GiB, JavaScript sees no pointer as negative.
target_link_options(module PRIVATE -nostartfiles @exports.txt
    LINKER:--no-entry,--strip-all,--compress-relocations
    LINKER:--stack-first,-z,stack-size=1048576
    LINKER:--max-memory=2147418112,--wrap=sbrk,--wrap=aligned_alloc,--wrap=free)
