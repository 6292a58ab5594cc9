foreach(name beach overwash surface regions making edges measured threads)
    brine_add_test(${name} brine::core)
    target_sources(test_coast_${name} PRIVATE fixture.c)
endforeach()
set_tests_properties(coast.beach coast.overwash coast.measured PROPERTIES LABELS long)

# For docs/validation/coasts.py.
add_executable(coast_heights heights.c)
brine_set_language(coast_heights)
target_link_libraries(coast_heights PRIVATE brine::core)
