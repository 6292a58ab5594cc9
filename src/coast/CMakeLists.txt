target_sources(brine_objects PRIVATE action.c arrival.c ashore.c breaking.c chart.c chart_cache.c
    charting.c clashes.c coast.c exposure.c fetch.c gains.c ground.c lattice.c lee.c lifetime.c
    local_state.c lone_wave.c no_data.c regions.c shelf.c summits.c)
brine_share_constants(brine_objects ${PROJECT_SOURCE_DIR}/data/shaders/ground.glsl)
