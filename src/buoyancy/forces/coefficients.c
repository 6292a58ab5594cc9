/* Added mass and wave-making damping of a floating hull, and how it scatters waves.
 *
 * Each of heave, pitch and roll has an added mass and a damping at its own natural frequency, which
 * act on its motion relative to the water (Korvin-Kroukovsky and Jacobs 1957). The forms below come
 * from theory: added mass goes as the waterplane times its width, and damping as the square of the
 * force that a wave exerts (Haskind's relation; Newman 1962). Slowly varying factors on them are
 * fitted to boundary-element solutions: see calibration.h. */
#include "buoyancy/forces/calibration.h"
#include "buoyancy/forces/forces.h"

/* Eddies damp motions that make almost no waves, such as a ship's roll or a spar's heave, by a few
 * percent of critical. These are the least damping ratios, against the waterplane's stiffness. The
 * second is added as a tilt's metacentric height falls to zero. */
static const float EDDY_DAMPING = 0.02f;
static const float TENDER_DAMPING = 0.06f;
/* A round section keeps this part of it. */
static const float ROUND_EDDIES = 0.25f;

/* The wet part of a hull, as seen along one of its waterplane's principal axes. */
typedef struct hull_form {
    vfloat volume;
    vfloat area;   /* Of the waterplane. */
    vfloat length; /* Of the rectangle with the waterplane's gyradii. */
    vfloat breadth;
    vfloat draft;   /* Volume over area. */
    vfloat sinkage; /* The mean depth of the volume. */
    vfloat taper;   /* 0 for upright walls, 1/3 for a cone, and below 0 for a bulb. */
    vfloat slope;   /* 0 for a flat bottom, 1 for a knife's edge. */
} hull_form;

/* A form's proportions as one kind of motion feels them. */
typedef struct proportions {
    vfloat width;   /* The length that the disturbed water reaches out to. */
    vfloat depth;   /* 0 for a raft, 1 for a spar. */
    vfloat breadth; /* 0 for a slender hull, and toward 1 for a wide one. */
    vfloat terms[FORM_TERMS];
} proportions;

/* One of heave, pitch and roll, for water of unit density. */
typedef struct radiation {
    vfloat added_mass;
    vfloat damping;
    vfloat inertia;   /* All that the motion has to swing. */
    vfloat frequency; /* Its natural one, rad/s. */
    vfloat terms[SCATTER_TERMS];
} radiation;

V_INLINE proportions measure_form(const hull_form *form, const radiation_fit *fit)
{
    const vfloat breadth = v_scale(form->breadth, fit->breadth_weight);
    const vfloat inverse =
        v_div(v_set(1.0f), v_sqrt(v_mul_add(breadth, breadth, v_square(form->length))));
    const vfloat width = v_mul(form->area, inverse);
    const vfloat depth = v_ratio(form->draft, v_add(form->draft, width));
    const vfloat broad = v_mul(breadth, inverse);
    return (proportions){width,
                         depth,
                         broad,
                         {v_set(1.0f), depth, v_square(depth), form->taper, form->slope,
                          v_mul(form->slope, depth), broad, v_mul(broad, depth),
                          v_mul(broad, form->slope), v_square(broad)}};
}

/* The added mass on `moment`: the waterplane's area in heave, and its second moment in a tilt. */
V_INLINE vfloat added_mass_of(const proportions *shape, const radiation_fit *fit, vfloat moment)
{
    return v_mul(v_mul(moment, shape->width),
                 v_exp(v_weigh(fit->added_mass, shape->terms, FORM_TERMS)));
}

/* Finds the damping at the frequency at which `stiffness` (over ρg) swings the mode's inertia. */
V_INLINE void radiate(radiation *swing, const hull_form *form, const proportions *shape,
                      const radiation_fit *fit, vfloat stiffness, bool tilting)
{
    const vfloat one = v_set(1.0f);
    /* Waves far shorter than the hull leave from its edges alike, and would overflow below. */
    const vfloat wavenumber =
        v_min(v_ratio(stiffness, swing->inertia), v_div(v_set(1e3f), form->breadth));
    swing->frequency = v_sqrt(v_scale(wavenumber, (float)BRINE_GRAVITY));
    /* Waves from different parts of a hull that is long or wide against them partly cancel. */
    const vfloat along = v_scale(v_mul(wavenumber, form->length), fit->length_cancelling);
    const vfloat across = v_scale(v_mul(wavenumber, form->breadth), fit->breadth_cancelling);
    const vfloat lengthwise = v_div(one, v_mul_add(along, along, one));
    const vfloat coherence = v_sqrt(v_div(lengthwise, v_mul_add(across, across, one)));
    const vfloat decay = v_mul(wavenumber, form->draft);
    const vfloat factor = v_exp(
        v_max(v_mul_add(decay, v_set(-fit->decay), v_weigh(fit->damping, shape->terms, FORM_TERMS)),
              v_set(-20.0f)));
    /* A heaving hull is a source of waves, and a tilting one a dipole. */
    const vfloat pattern =
        tilting ? v_scale(v_mul(v_square(wavenumber), lengthwise), 0.25f) : v_set(0.5f);
    swing->damping = v_mul(v_mul(v_mul(swing->frequency, factor), v_mul(wavenumber, stiffness)),
                           v_mul(v_mul(stiffness, pattern), coherence));

    const vfloat deep = v_min(v_div(v_add(decay, decay), v_add(one, decay)), one);
    swing->terms[0] = one;
    swing->terms[1] = deep;
    swing->terms[2] = shape->breadth;
    swing->terms[3] = form->slope;
    swing->terms[4] = tilting ? form->taper : v_div(v_set(0.1f), v_add(deep, v_set(0.1f)));
}

/* The water that a hull carries along when it slides along its length. */
typedef struct slide {
    vfloat added_mass;
    vfloat height; /* Of its line of action, over the centre of buoyancy. */
} slide;

V_INLINE slide find_slide(const hull_form *form, const proportions *shape)
{
    const vfloat terms[SCATTER_TERMS] = {v_set(1.0f), shape->depth, form->slope, shape->breadth,
                                         form->taper};
    /* With its mirror image in the surface, the hull's end is a plate of this height. */
    const vfloat height = v_scale(form->sinkage, 4.0f);
    const vfloat reach = v_div(v_mul(height, form->breadth),
                               v_sqrt(v_mul_add(height, height, v_square(form->breadth))));
    return (slide){v_mul(v_div(v_mul(form->volume, reach), form->length),
                         v_exp(v_weigh(SLIDE_MASS, terms, SCATTER_TERMS))),
                   v_mul(shape->width, v_weigh(SLIDE_HEIGHT, terms, SCATTER_TERMS))};
}

V_INLINE hull_form form_along(const lane_immersion *body, int axis)
{
    const lane_waterplane *plane = &body->waterplane;
    const vfloat flatness = v_ratio(body->wet.flat_shadow, plane->area);
    return (hull_form){.volume = v_mul(plane->draft, plane->area),
                       .area = plane->area,
                       .length = plane->sides[axis],
                       .breadth = plane->sides[1 - axis],
                       .draft = plane->draft,
                       .sinkage = plane->sinkage,
                       .taper = v_one_minus(plane->fullness),
                       .slope = v_clamp(v_one_minus(flatness), 0.0f, 0.75f)};
}

/* Gives the oscillator the memory that has `found`'s coefficients at its natural frequency. `skew`
 * is ω/ω₀ − ω₀/ω there, with ω₀ the frequency of the most damping. `moment` is the waterplane's
 * area or second moment, and `eddies` the least damping ratio. */
V_INLINE void set_up(lane_oscillator *swing, const radiation *found, vfloat skew, vfloat moment,
                     vfloat eddies, vfloat afloat)
{
    const vfloat shift = v_ratio(found->damping, found->frequency);
    skew = v_max(v_clamp(skew, -1.0f, 1.0f), v_ratio(v_scale(found->added_mass, -0.5f), shift));
    const vfloat half = v_scale(skew, 0.5f);
    swing->stiffness = v_scale(moment, (float)BRINE_GRAVITY);
    swing->inertia = found->inertia;
    swing->resonant_mass = v_mul(afloat, found->added_mass);
    swing->wave_damping = v_mul(afloat, found->damping);
    swing->added_mass = v_mul(afloat, v_mul_add(shift, skew, found->added_mass));
    swing->peak_damping = v_mul(swing->wave_damping, v_mul_add(skew, skew, v_set(1.0f)));
    swing->peak_frequency =
        v_mul(found->frequency, v_sub(v_sqrt(v_mul_add(half, half, v_set(1.0f))), half));
    const vfloat critical = v_scale(v_mul(v_sqrt(swing->stiffness), v_sqrt(found->inertia)), 2.0f);
    swing->eddy_damping = v_max(v_mul_sub(eddies, critical, swing->wave_damping), v_zero());
}

/* The bottom's mean of a rise, corrected for where on the hull the scattered wave presses. The
 * corrections' forces vanish in long waves, so that small bodies ride them exactly. */
V_INLINE vfloat scatter(const lane_rise *rise, const radiation *heave, int kind)
{
    return v_mul_add(rise->aloft, v_weigh(HEAVE_ALOFT[kind], heave->terms, SCATTER_TERMS),
                     v_mul_add(rise->bulge, v_weigh(HEAVE_BULGE[kind], heave->terms, SCATTER_TERMS),
                               rise->mean));
}

static void find_heave(lane_forces *work)
{
    const lane_immersion *in = work->in;
    const hull_form form = form_along(in, 0);
    const proportions shape = measure_form(&form, &HEAVE_FIT);
    radiation heave;
    heave.added_mass = added_mass_of(&shape, &HEAVE_FIT, form.area);
    heave.inertia = v_add(work->displacement, heave.added_mass);
    radiate(&heave, &form, &shape, &HEAVE_FIT, form.area, false);

    lane_oscillator *swing = &work->coefficients.oscillators[HEAVE];
    set_up(swing, &heave, v_weigh(HEAVE_MEMORY, heave.terms, SCATTER_TERMS), form.area,
           v_set(EDDY_DAMPING), in->afloat);
    swing->restoring = swing->stiffness;
    swing->way = heaving(in->waterplane.center);
    swing->water_velocity = in->water.rising.mean;
    swing->scattered_velocity = scatter(&in->water.rising, &heave, 1);
    swing->scattered_acceleration =
        v_mul_add(in->water.accelerating.mean,
                  v_mul(heave.terms[1], v_weigh(HEAVE_GAIN, heave.terms, SCATTER_TERMS)),
                  scatter(&in->water.accelerating, &heave, 0));
}

V_INLINE void scatter_tilt(lane_oscillator *swing, const lane_water *water,
                           const vfloat direction[3], const radiation *tilt)
{
    vfloat gains[2];
    for (int kind = 0; kind < 2; kind++) {
        const vfloat change = v_weigh(TILT_GAIN[kind], tilt->terms, SCATTER_TERMS);
        gains[kind] = v_max(v_mul_add(tilt->terms[1], change, v_set(1.0f)), v_zero());
    }
    swing->water_velocity = v_level_dot(direction, water->rising.gradient);
    swing->scattered_velocity = v_mul(swing->water_velocity, gains[1]);
    swing->scattered_acceleration =
        v_mul(v_level_dot(direction, water->accelerating.gradient), gains[0]);
}

/* Sliding along one of the waterplane's axes, and the tilt that raises that axis's end. */
static void find_slide_and_tilt(lane_forces *work, int which)
{
    const lane_immersion *in = work->in;
    const hull_form form = form_along(in, which);
    const vfloat *direction = in->waterplane.directions[which];
    const vfloat *buoyancy = in->buoyancy_center;
    const vfloat axis[3] = {v_negate(direction[2]), v_zero(), direction[0]};
    const vfloat angular = angularity(in, axis);
    const proportions shape = measure_form(&form, &TILT_FIT);

    /* Pressure on a round section passes through its axis. */
    const slide carried = find_slide(&form, &shape);
    const vfloat place[3] = {
        buoyancy[0], v_lerp(in->pose.centroid[1], v_add(buoyancy[1], carried.height), angular),
        buoyancy[2]};
    const vfloat slide_mass = v_mul(in->afloat, carried.added_mass);
    work->coefficients.slides[which] = sliding(direction, place);
    work->coefficients.slide_mass[which] = slide_mass;

    const vfloat moment = v_scale(v_mul(form.area, v_square(form.length)), 1.0f / 12);
    const vfloat keel = v_scale(v_square(v_mul(form.sinkage, shape.depth)), 1.0f / 3);
    const vfloat turned[3] = {v_dot(work->out->inertia[0], axis), v_zero(),
                              v_dot(work->out->inertia[2], axis)};
    const vfloat own = v_scale(v_dot(turned, axis), 1.0f / work->medium->water_density);
    const vfloat reduced =
        v_mul(slide_mass, v_div(work->displacement, v_add(slide_mass, work->displacement)));
    const vfloat righting = v_max(v_mul_add(form.volume, buoyancy[1], moment), v_zero());
    radiation tilt;
    tilt.added_mass =
        v_mul(angular, v_mul_add(slide_mass, keel, added_mass_of(&shape, &TILT_FIT, moment)));
    tilt.inertia = v_mul_add(reduced, v_square(place[1]), v_add(own, tilt.added_mass));
    radiate(&tilt, &form, &shape, &TILT_FIT, righting, true);

    const vfloat tender = v_one_minus(v_ratio(v_min(righting, moment), moment));
    const vfloat eddies =
        v_mul(v_mul_add(v_square(tender), v_set(TENDER_DAMPING), v_set(EDDY_DAMPING)),
              v_max(angular, v_set(ROUND_EDDIES)));
    lane_oscillator *swing = &work->coefficients.oscillators[FIRST_TILT + which];
    set_up(swing, &tilt, v_weigh(TILT_MEMORY, tilt.terms, SCATTER_TERMS), moment, eddies,
           in->afloat);
    swing->restoring = v_scale(v_min(righting, moment), (float)BRINE_GRAVITY);
    swing->way = turning(axis);
    scatter_tilt(swing, &in->water, direction, &tilt);
}

void BRINE_KERNELS(brine_find_coefficients)(lane_forces *work)
{
    lane_coefficients *found = &work->coefficients;
    const vfloat *sides = work->in->waterplane.sides;
    find_heave(work);
    find_slide_and_tilt(work, 0);
    find_slide_and_tilt(work, 1);

    /* In yaw each strip slides sideways, unless the hull is as wide as it is long. */
    const vfloat swung = v_mul_add(found->slide_mass[0], v_square(sides[1]),
                                   v_mul(found->slide_mass[1], v_square(sides[0])));
    const vfloat aspect = v_square(v_div(sides[1], sides[0]));
    const vfloat oblong = v_div(v_one_minus(aspect), v_add(aspect, v_set(1.0f)));
    found->yaw_mass = v_mul(v_scale(swung, 1.0f / 12), v_square(oblong));
    found->submerged_share = v_mul(work->in->wet_share, v_one_minus(work->in->afloat));
}
