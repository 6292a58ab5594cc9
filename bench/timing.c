/* Timing against the yardstick Y(n): one single-precision FFTW complex-to-real transform of n²,
 * planned with FFTW_MEASURE. A shared machine's speed swings by the second, so the work and the
 * yardstick take turns. */
#include "bench/bench.h"

#include <fftw3.h>
#include <string.h>

enum {
    ROUNDS = 10,
    YARDSTICK_RUNS = 9, /* In each round. */
    MOST_RUNS = 100000,
    LARGEST_YARDSTICK = 1024
};

/* Measuring a plan takes up to a second, so each is kept until the program ends. */
static fftwf_plan yardstick_plan(int size)
{
    static fftwf_plan plans[LARGEST_YARDSTICK / 128 + 1];
    fftwf_plan *plan = &plans[size / 128];
    if (*plan == NULL) {
        const size_t floats = (size_t)size * (size_t)(size + 2);
        float *input = fftwf_alloc_real(2 * floats);
        *plan =
            fftwf_plan_dft_c2r_2d(size, size, (fftwf_complex *)input, input + floats, FFTW_MEASURE);
        memset(input, 0, floats * sizeof *input);
        /* The library's own plans must not gain from what FFTW has just learnt. */
        fftwf_forget_wisdom();
    }
    return *plan;
}

static void time_yardstick(const bench_fixture *fixture, double seconds[YARDSTICK_RUNS])
{
    fftwf_plan plan = yardstick_plan(bench_yardstick_size(fixture->benchmark));
    fftwf_execute(plan);
    for (int run = 0; run < YARDSTICK_RUNS; run++) {
        const double start = cli_seconds();
        fftwf_execute(plan);
        seconds[run] = cli_seconds() - start;
    }
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double percentile(double *seconds, int count, int percent)
{
    qsort(seconds, (size_t)count, sizeof *seconds, compare_times);
    return seconds[count * percent / 100];
}

static void summarize(double *seconds, int count, bench_result *result)
{
    result->runs = count;
    result->median = percentile(seconds, count, 50);
    result->percentile_99 = percentile(seconds, count, 99);
}

static double time_once(bench_work work)
{
    if (work.prepare != NULL) {
        work.prepare(work.context);
    }
    const double start = cli_seconds();
    work.run(work.context);
    return cli_seconds() - start;
}

void bench_time(const bench_fixture *fixture, bench_work work, bench_result *result)
{
    double yardsticks[ROUNDS * YARDSTICK_RUNS];
    double *seconds = bench_allocate(MOST_RUNS, sizeof *seconds);
    int count = 0;
    time_once(work);
    for (int round = 0; round < ROUNDS; round++) {
        time_yardstick(fixture, &yardsticks[(size_t)round * YARDSTICK_RUNS]);
        const double end = cli_seconds() + fixture->seconds / ROUNDS;
        do {
            seconds[count++] = time_once(work);
        } while (cli_seconds() < end && count < MOST_RUNS / ROUNDS * (round + 1));
    }
    summarize(seconds, count, result);
    result->yardstick = percentile(yardsticks, ROUNDS * YARDSTICK_RUNS, 50);
    free(seconds);
}

void bench_time_frames(const bench_fixture *fixture, double (*take)(void *context), void *context,
                       int count, bench_result *result)
{
    double yardsticks[ROUNDS * YARDSTICK_RUNS];
    double *seconds = bench_allocate((size_t)count, sizeof *seconds);
    double sum = 0.0;
    for (int round = 0, frame = 0; round < ROUNDS; round++) {
        time_yardstick(fixture, &yardsticks[(size_t)round * YARDSTICK_RUNS]);
        for (; frame < count * (round + 1) / ROUNDS; frame++) {
            sum += seconds[frame] = take(context);
        }
    }
    summarize(seconds, count, result);
    result->yardstick = percentile(yardsticks, ROUNDS * YARDSTICK_RUNS, 50);
    result->note = (bench_figure){"yardsticks on average", sum / count / result->yardstick};
    free(seconds);
}

void bench_record_times(const bench_fixture *fixture, double *seconds, int count,
                        bench_result *result)
{
    double yardsticks[ROUNDS * YARDSTICK_RUNS];
    for (size_t round = 0; round < ROUNDS; round++) {
        time_yardstick(fixture, &yardsticks[round * YARDSTICK_RUNS]);
    }
    summarize(seconds, count, result);
    result->yardstick = percentile(yardsticks, ROUNDS * YARDSTICK_RUNS, 50);
}
