# How Brine's own code is compiled and linked.

# The compiler knows its target. CMAKE_SYSTEM_PROCESSOR may be empty, or may name the host. The
# macros are those that base/dispatch.h goes by.
include(CheckCSourceCompiles)
function(brine_check_processor result gnu_macro msvc_macro)
    set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
    check_c_source_compiles(
        "#if !defined(${gnu_macro}) && !defined(${msvc_macro})\n#error\n#endif\nint found;" ${result})
endfunction()
brine_check_processor(BRINE_TARGETS_X86_64 __x86_64__ _M_X64)
brine_check_processor(BRINE_TARGETS_ARM64 __aarch64__ _M_ARM64)
brine_check_processor(BRINE_TARGETS_WASM __wasm_simd128__ __wasm_simd128__)
set(sets scalar)
if(BRINE_TARGETS_X86_64)
    list(APPEND sets sse2 avx2)
    if(BRINE_AVX512)
        list(APPEND sets avx512)
    else()
        add_compile_definitions(BRINE_WITHOUT_AVX512)
    endif()
elseif(BRINE_TARGETS_ARM64)
    list(APPEND sets neon)
elseif(BRINE_TARGETS_WASM)
    set(sets wasm)
endif()
set(BRINE_INSTRUCTION_SETS ${sets} CACHE INTERNAL "")

# gcc's vectoriser fuses complex products whatever -ffp-contract says. So for equal bits, a file
# does without either the vectoriser or the fused instructions.
set(BRINE_NO_VECTORISER -fno-tree-loop-vectorize -fno-tree-slp-vectorize CACHE INTERNAL "")

# C11 with no fused or reordered arithmetic beyond what the source spells out. These flags come after
# a host project's, and so undo its fast math.
function(brine_set_language target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
        C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
    if(MSVC)
        target_compile_options(${target} PRIVATE /utf-8 /fp:precise
            $<$<C_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
    else()
        # Clang warns if -fno-fast-math finds contraction on, and then turns it on itself.
        target_compile_options(${target} PRIVATE
            "SHELL:-ffp-contract=off -fno-fast-math -ffp-contract=off" -fno-math-errno)
    endif()
    if(CMAKE_C_COMPILER_ID STREQUAL GNU AND BRINE_FFT STREQUAL builtin)
        # gcc 12's vectoriser of straight code drops the rounding from pairs of (double)(float)x.
        target_compile_options(${target} PRIVATE -fno-single-precision-constant
            -fno-tree-slp-vectorize)
        if(BRINE_TARGETS_X86_64)
            target_compile_options(${target} PRIVATE -mfpmath=sse -mno-fma -mno-fma4 -mno-avx512f)
        else()
            target_compile_options(${target} PRIVATE ${BRINE_NO_VECTORISER})
        endif()
    endif()
    if(BRINE_TARGETS_WASM)
        # Clang 14's WebAssembly back end gives one lane a wrong value in what the vectorisers make
        # of buoyancy/history.c. The same LLVM IR is right when it is lowered without SIMD.
        target_compile_options(${target} PRIVATE -fno-vectorize -fno-slp-vectorize)
    endif()
endfunction()

# The language, and the warnings that all but the tests are held to.
function(brine_set_options target)
    brine_set_language(${target})
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
            -Wcast-qual -Wwrite-strings -Wvla -Wundef -Wformat=2 $<$<BOOL:${BRINE_STRICT}>:-Werror>)
    endif()
    if(CMAKE_C_COMPILER_ID MATCHES Clang)
        # In C an enum's constants are ints, and Brine uses them for counts.
        target_compile_options(${target} PRIVATE -Wno-enum-float-conversion)
    endif()
    if(MINGW)
        # Its isnan and isfinite are macros that trip this on every double.
        target_compile_options(${target} PRIVATE -Wno-float-conversion)
    endif()
endfunction()

# Adds a kernel file to the core, or to the target that follows it, once for each instruction set.
# See base/dispatch.h.
function(brine_add_kernels file)
    set(targets ${ARGN} brine_objects)
    list(GET targets 0 target)
    if(MSVC)
        set(avx2_flags /arch:AVX2)
        set(avx512_flags /arch:AVX512)
    else()
        set(avx2_flags -mavx2 -mfma)
        set(avx512_flags -mavx512f -mavx512dq -mfma)
    endif()
    if(CMAKE_C_COMPILER_ID STREQUAL GNU AND BRINE_FFT STREQUAL builtin)
        list(APPEND avx2_flags ${BRINE_NO_VECTORISER})
        list(APPEND avx512_flags ${BRINE_NO_VECTORISER})
    endif()
    if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION MATCHES "^12\\.")
        # It takes an array of the scalar build's structs for its first element.
        set(scalar_flags -Wno-stringop-overread)
    endif()
    cmake_path(GET file STEM stem)
    foreach(isa IN LISTS BRINE_INSTRUCTION_SETS)
        string(TOUPPER ${isa} upper)
        set(build ${CMAKE_CURRENT_BINARY_DIR}/${stem}_${isa}.c)
        file(CONFIGURE OUTPUT ${build} CONTENT
            "#define BRINE_SIMD_${upper} 1\n#include \"${CMAKE_CURRENT_SOURCE_DIR}/${file}\" /* NOLINT */\n")
        target_sources(${target} PRIVATE ${build})
        set_source_files_properties(${build} TARGET_DIRECTORY ${target}
            PROPERTIES COMPILE_OPTIONS "${${isa}_flags}")
    endforeach()
endfunction()

# Gives `target` the constants of the shader NAME.glsl as the header "glsl/NAME.h", so that the
# shader and its twin in C have one set of numbers.
function(brine_share_constants target shader)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shader})
    file(READ ${shader} code)
    string(REGEX MATCHALL "\nconst (float|vec2|vec3) [A-Z_0-9]+ = [^;]+" constants "${code}")
    list(JOIN constants ";" header)
    string(REGEX REPLACE "([0-9]\\.[0-9]+(e-?[0-9]+)?)" "\\1f" header "${header}")
    string(REGEX REPLACE "vec[23]\\(([^)]*)\\)" "{\\1}" header "${header}")
    string(REPLACE "const vec" "const float" header "${header}")
    string(REPLACE "const " "static const " header "${header}")
    cmake_path(GET shader STEM name)
    if(header)
        file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/glsl/${name}.h
            CONTENT "#pragma once\n#include \"base/vector.h\"\n@header@;\n" @ONLY)
    endif()
    target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/generated)
endfunction()

# Makes a library that users link as brine::`alias`.
function(brine_add_library target alias)
    add_library(${target})
    add_library(brine::${alias} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${alias} VERSION ${PROJECT_VERSION}
        SOVERSION ${PROJECT_VERSION_MAJOR} INSTALL_RPATH $ORIGIN)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    if(BUILD_SHARED_LIBS AND CMAKE_SYSTEM_NAME STREQUAL Linux)
        # The libraries under ours keep threads and tables that must not be unloaded with it.
        target_link_options(${target} PRIVATE LINKER:-z,nodelete)
    endif()
endfunction()

# Makes the executable `target` the installed program `name`. It finds data/ at the path
# BRINE_DATA_FROM_PROGRAM from its own folder, in the build tree as when installed.
function(brine_add_program target name)
    set(programs ${CMAKE_INSTALL_FULL_BINDIR})
    file(RELATIVE_PATH libraries ${programs} ${CMAKE_INSTALL_FULL_LIBDIR})
    file(RELATIVE_PATH data ${programs} ${CMAKE_INSTALL_FULL_DATADIR}/brine)
    brine_set_options(${target})
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)
    if(BUILD_SHARED_LIBS)
        set_target_properties(${target} PROPERTIES INSTALL_RPATH $ORIGIN/${libraries})
    endif()
    target_compile_definitions(${target} PRIVATE BRINE_DATA_FROM_PROGRAM="${data}")

    cmake_path(SET mirror NORMALIZE ${PROJECT_BINARY_DIR}/bin/${data})
    cmake_path(GET mirror PARENT_PATH mirror_parent)
    file(MAKE_DIRECTORY ${mirror_parent})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/data ${mirror} SYMBOLIC)
    if(BRINE_INSTALL)
        install(TARGETS ${target})
    endif()
endfunction()

# Links `target` to the outside library `name`, and lists it for the installed packages.
function(brine_link_outside target name)
    target_link_libraries(${target} PRIVATE brine::outside::${name})
    set_property(TARGET ${target} APPEND PROPERTY BRINE_OUTSIDE_LIBRARIES ${name})
endfunction()

# brine_link_outside for a library that is known to be in `file`.
function(brine_link_file target name file)
    if(NOT TARGET brine::outside::${name})
        add_library(brine::outside::${name} UNKNOWN IMPORTED GLOBAL)
        set_target_properties(brine::outside::${name} PROPERTIES IMPORTED_LOCATION ${file})
    endif()
    brine_link_outside(${target} ${name})
endfunction()

# Finds the library `name` and its `header`, which Debian has in `package`, for `target`.
function(brine_use_library target name header package)
    find_library(BRINE_${name}_LIBRARY ${name})
    find_path(BRINE_${name}_INCLUDE_DIR ${header})
    if(NOT BRINE_${name}_LIBRARY OR NOT BRINE_${name}_INCLUDE_DIR)
        if(target STREQUAL brine_io)
            set(alternative ", or build the core alone with -DBRINE_BUILD_IO=OFF")
        endif()
        message(FATAL_ERROR "The library ${name} or its header ${header} is missing: install it "
            "(${package} on Debian and Ubuntu)${alternative}.")
    endif()
    target_include_directories(${target} SYSTEM PRIVATE ${BRINE_${name}_INCLUDE_DIR})
    brine_link_file(${target} ${name} ${BRINE_${name}_LIBRARY})
    if(target MATCHES "^brine_(objects|io)$")
        set_property(GLOBAL APPEND PROPERTY BRINE_DEBIAN_PACKAGES ${package})
    endif()
endfunction()

# From OpenEXR 3.2, its headers name each other and Imath's without their folders.
function(brine_use_openexr target)
    brine_use_library(${target} OpenEXRCore OpenEXR/openexr.h libopenexr-dev)
    find_path(BRINE_Imath_INCLUDE_DIR Imath/half.h REQUIRED)
    target_include_directories(${target} SYSTEM PRIVATE ${BRINE_OpenEXRCore_INCLUDE_DIR}/OpenEXR
        ${BRINE_Imath_INCLUDE_DIR} ${BRINE_Imath_INCLUDE_DIR}/Imath)
endfunction()
