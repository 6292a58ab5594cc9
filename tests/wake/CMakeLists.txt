add_library(brine_test_wake STATIC pond.c)
brine_set_language(brine_test_wake)
target_link_libraries(brine_test_wake PUBLIC brine_test_boats)

foreach(name kelvin rings bodies white_water threads)
    brine_add_test(${name} brine_test_wake brine_objects pthread)
endforeach()
# Long runs of code that wake.rings and wake.threads also reach.
set_tests_properties(wake.kelvin wake.bodies wake.white_water PROPERTIES LABELS long)

if(BRINE_BUILD_IO)
    brine_add_test(measured brine_test_wake brine::io)
    set_tests_properties(wake.measured PROPERTIES LABELS long)
endif()
