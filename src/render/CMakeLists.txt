target_sources(brine_io PRIVATE foam_pattern.c frame.c ground.c particles.c plan.c raster.c render.c shade.c
    sky.c sprites.c terrain.c waterline.c)
foreach(shader light.glsl ocean.frag spray.glsl terrain.glsl water.glsl waterlines.glsl)
    brine_share_constants(brine_io ${PROJECT_SOURCE_DIR}/data/shaders/${shader})
endforeach()
