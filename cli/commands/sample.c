/* brine sample: the water at each point of a table. Points stream through in blocks: while one
 * task reads the next block, the others each query a piece of this one and turn it into text. */
#include "base/scalar.h"
#include "cli.h"

#include <brine/scene_world.h>
#include <brine/table.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Floating bodies for longer than this shows its progress, s. */
static const double LONG_FLOAT = 60.0;

static struct {
    const char *points;
    const char *columns;
    double time;
    double max_error;
    bool displacement;
} options;

static const cli_option OPTIONS[] = {
    {"points", "FILE", "The table of points; - for standard input.", .text = &options.points,
     .required = true, .is_input = true},
    {"columns", "NAMES", "The columns to write after x and z, as in height,foam. Fewer are faster.",
     .text = &options.columns},
    {"time", "T",
     "When to sample the sea (s). A scene with wakes floats its bodies from time 0 until then.",
     .number = &options.time, .minimum = -BRINE_MAX_TIME, .maximum = BRINE_MAX_TIME},
    {"max-error", "M", "Height error to allow at 99% of points, for speed (m).",
     .number = &options.max_error, .minimum = 0, .maximum = 1000},
    {"displacement", NULL, "Take the points as rest points, and write where the waves move them.",
     .flag = &options.displacement},
    {0}};

enum {
    COLUMN_X,
    COLUMN_Z,
    COLUMN_Y,
    COLUMN_COUNT
};

static const char *const X_NAMES[] = {"x", NULL};
static const char *const Y_NAMES[] = {"y", NULL};
static const char *const Z_NAMES[] = {"z", NULL};
static const char *const METRES[] = {"m", "metres", "meters", "metre", "meter", NULL};
static const brine_table_column COLUMNS[COLUMN_COUNT] = {
    {X_NAMES, METRES, -BRINE_MAX_DISTANCE, BRINE_MAX_DISTANCE, false},
    {Z_NAMES, METRES, -BRINE_MAX_DISTANCE, BRINE_MAX_DISTANCE, false},
    {Y_NAMES, METRES, -BRINE_MAX_DISTANCE, BRINE_MAX_DISTANCE, true},
};

/* The columns that may follow x and z. */
typedef enum result {
    HEIGHT = 0,
    NORMAL = 1,
    VELOCITY = 4,
    FOAM = 7,
    RESIDUAL = 8,
    DEPTH = 9,
    DRY = 10,
    DISPLACEMENT = 11,
    RESULT_COUNT = 14
} result;

static const char *const RESULT_NAMES[RESULT_COUNT + 1] = {
    "height",   "nx",    "ny",  "nz", "vx", "vy", "vz", "foam",
    "residual", "depth", "dry", "dx", "dy", "dz", NULL};

/* Those that are written, in their order. */
typedef struct selection {
    int count;
    result results[RESULT_COUNT];
} selection;

enum {
    PIECE_POINTS = 512,
    BLOCK_PIECES = 32,
    BLOCK_POINTS = BLOCK_PIECES * PIECE_POINTS
};

typedef struct block {
    size_t count;
    double points[BLOCK_POINTS * COLUMN_COUNT];
} block;

typedef struct piece {
    brine_status status;
    brine_error error;
    size_t missed;
    size_t length;
    char text[PIECE_POINTS * (2 + RESULT_COUNT) * BRINE_NUMBER_SIZE];
} piece;

typedef struct sampler {
    brine_table *table;
    const brine_surface *surface;
    brine_query_options query;
    selection written;
    block *current;
    block *next;
    brine_status read_status;
    brine_error read_error;
    block blocks[2];
    piece pieces[BLOCK_PIECES];
} sampler;

/* Whether any of `count` results from `first` is written. */
static bool has_any(const selection *written, result first, unsigned count)
{
    for (int index = 0; index < written->count; index++) {
        if (written->results[index] >= first && written->results[index] < first + count) {
            return true;
        }
    }
    return false;
}

/* Only velocities depend on y. Without them it is not read, and may hold anything. */
static size_t columns_read(const selection *written)
{
    return has_any(written, VELOCITY, 3) ? COLUMN_COUNT : COLUMN_Y;
}

static brine_status select_result(selection *written, const char *name, brine_error *error)
{
    result found = HEIGHT;
    while (found < RESULT_COUNT && strcasecmp(name, RESULT_NAMES[found]) != 0) {
        found++;
    }
    if (found < RESULT_COUNT && !has_any(written, found, 1)) {
        written->results[written->count++] = found;
    } else if (found == RESULT_COUNT && strcasecmp(name, "x") != 0 && strcasecmp(name, "z") != 0) {
        return CLI_FAIL(error, BRINE_ERROR_ARGUMENT,
                        "--columns has \"%.50s\"; there are height, nx, ny, nz, vx, vy, vz, foam, "
                        "residual, depth, dry, dx, dy and dz",
                        name);
    }
    return BRINE_OK;
}

static brine_status select_results(const cli_context *context, selection *written,
                                   brine_error *error)
{
    const char *usual = options.displacement ? "dx,dy,dz"
                        : context->sea.seabed.heights != NULL
                            ? "height,nx,ny,nz,vx,vy,vz,foam,residual,depth,dry"
                            : "height,nx,ny,nz,vx,vy,vz,foam,residual";
    char *names = strdup(options.columns != NULL ? options.columns : usual);
    brine_status status = names != NULL ? BRINE_OK : BRINE_ERROR_MEMORY;
    *written = (selection){0};
    char *rest = names;
    for (const char *name; status == BRINE_OK && (name = strtok_r(rest, ", ", &rest)) != NULL;) {
        status = select_result(written, name, error);
    }
    free(names);
    if (status == BRINE_OK && written->count == 0) {
        return CLI_FAIL(error, BRINE_ERROR_ARGUMENT, "--columns names none but x and z");
    }
    return status;
}

static void read_block(sampler *job)
{
    job->read_status = brine_table_read(job->table, job->next->points, BLOCK_POINTS,
                                        &job->next->count, &job->read_error);
}

static brine_output output_for(const sampler *job, float results[][RESULT_COUNT], result first,
                               unsigned count)
{
    return (brine_output){has_any(&job->written, first, count) ? results[0] + first : NULL,
                          sizeof *results};
}

static brine_batch make_batch(const sampler *job, const double *points, size_t count,
                              float results[][RESULT_COUNT])
{
    const size_t point_size = columns_read(&job->written) * sizeof *points;
    brine_batch batch;
    brine_batch_init(&batch);
    batch.count = count;
    batch.doubles = true;
    batch.x = (brine_input){points + COLUMN_X, point_size};
    batch.z = (brine_input){points + COLUMN_Z, point_size};
    if (brine_table_has_column(job->table, COLUMN_Y)) {
        batch.y = (brine_input){points + COLUMN_Y, point_size};
    }
    batch.height = output_for(job, results, HEIGHT, 1);
    batch.normal = output_for(job, results, NORMAL, 3);
    batch.velocity = output_for(job, results, VELOCITY, 3);
    batch.foam = output_for(job, results, FOAM, 1);
    batch.residual = output_for(job, results, RESIDUAL, 1);
    batch.depth = output_for(job, results, DEPTH, 1);
    batch.displacement = output_for(job, results, DISPLACEMENT, 3);
    return batch;
}

/* Adding 0 turns -0 into 0. */
static char *format_row(char *at, const double *point, const float *results,
                        const selection *written)
{
    at += brine_format_double(point[COLUMN_X] + 0.0, at);
    *at++ = ',';
    at += brine_format_double(point[COLUMN_Z] + 0.0, at);
    for (int index = 0; index < written->count; index++) {
        *at++ = ',';
        at += brine_format_float(results[written->results[index]] + 0.0F, at);
    }
    *at++ = '\n';
    return at;
}

static void sample_piece(const sampler *job, size_t first, piece *out)
{
    const size_t left = job->current->count - first;
    const size_t count = BRINE_MIN(left, PIECE_POINTS);
    float results[PIECE_POINTS][RESULT_COUNT];
    uint8_t flags[PIECE_POINTS];
    const size_t stride = columns_read(&job->written);
    const double *points = job->current->points + first * stride;
    brine_batch batch = make_batch(job, points, count, results);
    batch.flags.data = flags;
    out->status = (options.displacement ? brine_query_rest_points : brine_query)(
        job->surface, &job->query, &batch, &out->error);
    if (out->status != BRINE_OK && out->status != BRINE_MISSED_TOLERANCE) {
        return;
    }
    char *at = out->text;
    out->missed = 0;
    for (size_t index = 0; index < count; index++) {
        results[index][DRY] = (flags[index] & BRINE_POINT_DRY) != 0 ? 1.0F : 0.0F;
        at = format_row(at, points + index * stride, results[index], &job->written);
        out->missed += (flags[index] & BRINE_POINT_MISSED) != 0;
    }
    out->length = (size_t)(at - out->text);
}

static void run_task(void *context, int index)
{
    sampler *job = context;
    if (index == 0) {
        read_block(job);
    } else {
        sample_piece(job, (size_t)(index - 1) * PIECE_POINTS, &job->pieces[index - 1]);
    }
}

/* Samples and writes the block that was read last, and reads the one after it. */
static brine_status write_block(sampler *job, const brine_jobs *jobs, size_t *missed,
                                brine_error *error)
{
    job->current = job->next;
    job->next = &job->blocks[job->current == &job->blocks[0]];
    const int piece_count = (int)((job->current->count + PIECE_POINTS - 1) / PIECE_POINTS);
    brine_parallel_for(jobs, run_task, job, 1 + piece_count);
    for (const piece *done = job->pieces; done < job->pieces + piece_count; done++) {
        if (done->status != BRINE_OK && done->status != BRINE_MISSED_TOLERANCE) {
            return CLI_FAIL(error, done->status, "%s", done->error.message);
        }
        *missed += done->missed;
        (void)fwrite(done->text, 1, done->length, stdout);
    }
    return cli_check_output(error);
}

static brine_status stream(sampler *job, const brine_jobs *jobs, brine_error *error)
{
    job->next = &job->blocks[0];
    read_block(job);
    if (job->read_status == BRINE_OK) {
        printf("x,z");
        for (int index = 0; index < job->written.count; index++) {
            printf(",%s", RESULT_NAMES[job->written.results[index]]);
        }
        printf("\n");
    }
    size_t total = 0;
    size_t missed = 0;
    while (job->read_status == BRINE_OK && job->next->count > 0) {
        total += job->next->count;
        CLI_TRY(write_block(job, jobs, &missed, error));
    }
    if (job->read_status != BRINE_OK) {
        return CLI_FAIL(error, job->read_status, "%s", job->read_error.message);
    }
    if (missed > 0) {
        cli_note("%zu of %zu point%s missed the solver's tolerance; the residual says by how much",
                 missed, total, cli_plural(total));
    }
    return BRINE_OK;
}

static brine_status sample_surface(const cli_context *context, brine_table *table,
                                   const selection *written, brine_surface *surface,
                                   brine_error *error)
{
    CLI_TRY(brine_surface_update(surface, options.time));
    sampler *job = calloc(1, sizeof *job);
    if (job == NULL) {
        return BRINE_ERROR_MEMORY;
    }
    job->table = table;
    job->surface = surface;
    job->written = *written;
    brine_query_options_init(&job->query);
    job->query.max_error = (float)options.max_error;
    const brine_status status = stream(job, &context->jobs, error);
    free(job);
    return status;
}

static brine_status float_bodies(brine_scene_world *world, brine_surface *surface,
                                 brine_error *error)
{
    const size_t seconds = options.time > LONG_FLOAT ? (size_t)options.time : 0;
    cli_progress progress =
        seconds > 0 ? cli_progress_begin("Floating", seconds) : (cli_progress){0};
    brine_status status = BRINE_OK;
    for (size_t second = 1; second <= seconds && status == BRINE_OK; second++) {
        status = brine_scene_world_run(world, surface, (double)second, error);
        cli_progress_update(&progress, second);
    }
    cli_progress_end(&progress);
    return status == BRINE_OK ? brine_scene_world_run(world, surface, options.time, error) : status;
}

/* Makes the scene's `world`, runs it until the time, and shows its wakes on `sampled`. */
static brine_status add_wakes(const cli_context *context, const brine_sea *sea,
                              brine_surface *sampled, brine_scene_world **world, brine_error *error)
{
    brine_world_desc world_desc;
    brine_world_desc_init(&world_desc);
    world_desc.jobs = context->jobs;
    CLI_TRY(brine_scene_world_create(context->scene, &world_desc, world, error));
    CLI_TRY(brine_surface_set_wakes(sampled, (*world)->wakes, error));
    brine_surface_desc desc;
    brine_surface_desc_init(&desc);
    desc.jobs = context->jobs;
    desc.layers = BRINE_BUOYANCY_LAYERS;
    brine_surface *surface;
    CLI_TRY(brine_surface_create(sea, &desc, &surface, error));
    const brine_status status = float_bodies(*world, surface, error);
    brine_surface_destroy(surface);
    return status;
}

static brine_status sample_table(const cli_context *context, brine_table *table,
                                 const selection *written, brine_error *error)
{
    brine_surface_desc desc;
    brine_surface_desc_init(&desc);
    desc.jobs = context->jobs;
    desc.foam_rollback = 0.0f;
    desc.layers |= (has_any(written, NORMAL, 3) ? BRINE_LAYER_SLOPE : 0u) |
                   (has_any(written, FOAM, 1) ? BRINE_LAYER_FOAM : 0u) |
                   (has_any(written, VELOCITY, 3) ? BRINE_LAYER_MOTION : 0u);
    brine_sea *sea;
    brine_surface *surface = NULL;
    brine_scene_world *world = NULL;
    CLI_TRY(brine_sea_create(&context->sea, &sea, error));
    brine_status status = brine_surface_create(sea, &desc, &surface, error);
    if (status == BRINE_OK && brine_scene_wakes(context->scene) != NULL) {
        status = add_wakes(context, sea, surface, &world, error);
    }
    if (status == BRINE_OK) {
        status = sample_surface(context, table, written, surface, error);
    }
    brine_surface_destroy(surface);
    brine_scene_world_destroy(world);
    brine_sea_destroy(sea);
    return status;
}

static brine_status check(const cli_context *context, brine_error *error)
{
    return select_results(context, &(selection){0}, error);
}

static brine_status run(const cli_context *context, brine_error *error)
{
    selection written;
    CLI_TRY(select_results(context, &written, error));
    const bool is_piped = strcmp(options.points, "-") == 0;
    brine_table_desc desc;
    brine_table_desc_init(&desc);
    desc.name = is_piped ? "standard input" : options.points;
    desc.stream = is_piped ? stdin : fopen(options.points, "rb");
    desc.columns = COLUMNS;
    desc.column_count = (int)columns_read(&written);
    if (desc.stream == NULL) {
        return CLI_FAIL(error, BRINE_ERROR_FILE, "%.500s: cannot open: %s", desc.name,
                        strerror(errno));
    }
    brine_table *table = NULL;
    brine_status status = brine_table_open(&desc, &table, error);
    if (status == BRINE_OK) {
        status = sample_table(context, table, &written, error);
    }
    brine_table_close(table);
    (void)fclose(desc.stream);
    return status;
}

const cli_command sample_command = {
    .name = "sample",
    .summary = "Write height, normal, velocity and foam at a list of points",
    .description = "Reads a table with the columns x and z, in metres, and writes the CSV\n"
                   "x,z,height,nx,ny,nz,vx,vy,vz,foam,residual\n"
                   "for the surface above or below each point. With a column y, the velocity is "
                   "that at y. Over a seabed, the columns depth and dry follow. With "
                   "--displacement it writes x,z,dx,dy,dz. --columns chooses among all of these.",
    .example = "printf 'x,z\\n0,0\\n25,-10\\n' | brine sample --beaufort 6 --time 12.5 --points -",
    .scene = CLI_OPTIONAL_SCENE,
    .options = OPTIONS,
    .check = check,
    .run = run,
};
