target_sources(brine_objects PRIVATE breaking.c field.c flows.c foam.c hand_over.c levels.c pages.c patches.c shore.c tiles.c windows.c)
brine_add_kernels(kernels.c)
