target_sources(brine_io PRIVATE
    area.c bake.c bodies.c detail.c encode.c engine.c folder.c godot.c identity.c
    layout.c loop.c manifest.c owners.c range.c regular.c texels.c wakes.c write.c)

# The loops over a span's texels are so short that unrolling halves their time.
set_source_files_properties(encode.c range.c texels.c TARGET_DIRECTORY brine_io
    PROPERTIES COMPILE_OPTIONS $<$<C_COMPILER_ID:GNU>:-funroll-loops>)
