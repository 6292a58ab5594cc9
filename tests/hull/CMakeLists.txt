brine_add_test(shapes brine_objects)
brine_add_test(hydrostatics brine_objects)
brine_add_test(principal_axes brine_objects)

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
list(TRANSFORM folders REPLACE "/CMakeLists.txt" "")
foreach(folder IN LISTS folders)
    add_subdirectory(${folder})
endforeach()
