/* Shows that every build on the built-in FFT gives the same bits. It needs no test library, so that
 * it runs on any platform.
 *
 *   lockstep ISA      runs the scene on that instruction set, which BRINE_ISA must choose, and
 *                     compares its hashes with the stored ones
 *   lockstep modes    compares the scene's hashes with those under a host's own floating-point mode
 *                     and threads, on either FFT
 *
 * After a change that is meant to alter results, store the lines that it prints. */
#include "scene.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

enum {
    EXIT_SKIPPED = 77
};

static const char *const NAMES[SUBJECT_COUNT] = {"shapes",  "sea",     "maps",   "foam",
                                                 "queries", "drawing", "forces", "world"};

static const uint64_t STORED[SUBJECT_COUNT] = {
    0x24dc6721b75ee036, /* shapes */
    0xda442ef457f39571, /* sea */
    0x6c338d332632511b, /* maps */
    0x0f846ae517794083, /* foam */
    0x34e41867d352525e, /* queries */
    0x88d9cdb7d870eee9, /* drawing */
    0x0f90379de01697f6, /* forces */
    0x21526fac0c57f8f1, /* world */
};

static bool matches(const uint64_t expected[SUBJECT_COUNT])
{
    for (int of = 0; of < SUBJECT_COUNT; of++) {
        printf("    0x%016" PRIx64 ", /* %s */%s\n", hashes[of], NAMES[of],
               hashes[of] == expected[of] ? "" : " differs");
    }
    return memcmp(hashes, expected, sizeof hashes) == 0;
}

/* The odd mode rounds toward zero and flushes tiny numbers. On x86-64 it also traps invalid
 * operations and division by zero. swap_mode returns the mode that it replaces. */
#if defined(__x86_64__)
static const uint64_t ODD_MODE = 0xfd40;
static const uint64_t USUAL_MODE = 0x1f80;

static uint64_t swap_mode(uint64_t mode)
{
    const uint64_t old = _mm_getcsr();
    _mm_setcsr((unsigned)mode);
    return old;
}
#else
static const uint64_t ODD_MODE = 7 << 22;
static const uint64_t USUAL_MODE = 0;

static uint64_t swap_mode(uint64_t mode)
{
    uint64_t old;
    __asm__ volatile("mrs %0, fpcr; msr fpcr, %1" : "=&r"(old) : "r"(mode));
    return old;
}
#endif

static bool is_in_odd_mode(void)
{
    volatile float tiny = 1e-30f;
    volatile float three = 3.0f;
    volatile float flushed = tiny * 1e-10f;
    volatile float third = 1.0f / three;
    return flushed == 0.0f && third == 0x1.555554p-2f;
}

/* Stands for workers that have the host's mode. */
static void run_backward(void *user, brine_task *task, void *context, int count)
{
    (void)user;
    const uint64_t callers = swap_mode(ODD_MODE);
    while (count-- > 0) {
        task(context, count);
    }
    swap_mode(callers);
}

static bool is_same_in_any_mode(void)
{
    uint64_t plain[SUBJECT_COUNT];
    run_scene(&(brine_jobs){.threads = 1});
    memcpy(plain, hashes, sizeof plain);
    swap_mode(ODD_MODE);
    run_scene(&(brine_jobs){.threads = 3, .run = run_backward});
    const bool given_back = is_in_odd_mode();
    swap_mode(USUAL_MODE);
    if (!given_back) {
        puts("The host's mode was not given back.");
    }
    return matches(plain) && given_back;
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "modes") == 0) {
        return is_same_in_any_mode() ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    const char *isa = brine_isa_name(brine_isa_default());
    printf("%s on %s\n", brine_fft_name(), isa);
    if (argc == 2 && strcmp(argv[1], isa) != 0) {
        return EXIT_SKIPPED;
    }
    run_scene(&(brine_jobs){.threads = 1});
    return matches(STORED) ? EXIT_SUCCESS : EXIT_FAILURE;
}
