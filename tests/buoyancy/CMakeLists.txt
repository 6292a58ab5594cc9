foreach(suite still_water waves forces call history reference)
    brine_add_test(${suite} brine_objects)
endforeach()
