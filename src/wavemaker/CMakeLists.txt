target_sources(brine_objects PRIVATE advance.c detail.c immersion.c outlines.c snapshot.c sources.c
    splashes.c stacks.c wakes.c white_water.c)
brine_add_kernels(kernels.c)
