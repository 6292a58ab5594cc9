target_sources(brine_objects PRIVATE
    cells.c facets.c hydrostatics.c inertia.c mass.c parts.c principal_axes.c resistance.c shape.c
    soup.c union.c)
add_subdirectory(seal)
