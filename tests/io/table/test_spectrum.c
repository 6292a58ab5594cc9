/* The buoy files here are made up, in NOAA's forms. tests/cli/test_buoys.c reads real ones. */
#include "base/scalar.h"
#include "io/scratch.h"

#include <brine/scene.h>

#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

static brine_error error;
static brine_spectrum_point points[3];
static size_t point_count;

static brine_status load_file(const char *time)
{
    brine_scene_options options;
    brine_scene_options_init(&options);
    options.spectrum_file = "sea.txt";
    options.spectrum_time = time;
    brine_scene *scene;
    const brine_status status = brine_scene_load(NULL, &options, &scene, &error);
    if (status == BRINE_OK) {
        point_count = brine_scene_sea(scene)->measured_count;
        memcpy(points, brine_scene_sea(scene)->measured,
               BRINE_MIN(point_count, BRINE_COUNT_OF(points)) * sizeof *points);
        brine_scene_destroy(scene);
    }
    return status;
}

static brine_status load(const char *text, const char *time)
{
    write_text("sea.txt", text);
    return load_file(time);
}

#define HEADER "#YY  MM DD hh mm  .0500  .1000  .2000\n"
#define WANTED "2020 02 29 23 50   0.00   4.25   1.50\n"
#define EARLIER "2020 02 29 22 50   1.00   1.00   1.00\n"
#define LACKING "2020 03 01 00 50 999.00 999.00 999.00\n"
#define PAIRS_HEADER "#YY  MM DD hh mm Sep_Freq  < spec_1 (freq_1) spec_2 (freq_2) ... >\n"

static const char *const SAME_SPECTRA[][2] = {
    {"frequency,density\n0.05,0\n0.1,4.25\n0.2,1.5\n", NULL},
    {"0.05 0\n0.1 4.25\n0.2 1.5\n", NULL},
    {"Tank run\r\nS(f) [m²/Hz];Freq (Hz)\r\n1,5;0,2\r\n4,25;0,1\r\n0;0,05\r\n", NULL},
    {"frequency_hz\tdensity_m2_per_hz\n0.05\t0\n0.1\t4.25\n0.2\t1.5\n", NULL},
    {"frequency (Hz),density (m\xB2/Hz)\n0.05,0\n0.1,4.25\n0.2,1.5\n", NULL},
    {"Bou\351e \226 12\260N\nf;S (m\262/Hz)\n0,05;0\n0,1;4,25\n0,2;1,5\n", NULL},
    {"# f [Hz], S [m2/Hz]\n0.05 0\n0.1 4.25\n0.2 1.5\n", NULL},
    {HEADER EARLIER WANTED LACKING, "2020-02-29T23:50Z"},
    {"0,1\n0.05,0\n0.1,4.25\n0.2,1.5\n", NULL},
    {"\"X.YY\",\"MM\",\"DD\",\"hh\",\"X.050\",\"X.100\",\"X0.2\"\n2000,1,1,0,0,4.25,1.5\n", NULL},
    {"\"\",\"YY\",\"MM\",\"DD\",\"hh\",\"X.05\",\"X.1\",\"X.2\"\n\"1\",97,1,1,0,0,4.25,1.5\n",
     "1997-01-01"},
    {"\"YY\" \"MM\" \"DD\" \"hh\" \"X.05\" \"X.1\" \"X.2\"\n\"1\" 97 1 1 0 0 4.25 1.5\n",
     "1997-01-01"},
    {HEADER EARLIER WANTED LACKING, NULL},
    {HEADER WANTED EARLIER, NULL},
    {HEADER WANTED WANTED, "2020-02-29 23:50"},
    {HEADER WANTED, "2020-02-29T23:50:00.000Z"},
    {HEADER WANTED, "20200229T235000Z"},
    {HEADER WANTED, "2020-03-01T05:20:00+05:30"},
    {HEADER WANTED, "2020-02-29T18:50-05"},
    {HEADER "2020 03 01 00 00 0 4.25 1.5\n", "2020-02-29t24:00z"},
    {"\xEF\xBB\xBFStation 1\r\n" HEADER "#yr  mo dy hr mn\r\n\r\n" WANTED, NULL},
    {"\xEF\xBB\xBF" HEADER EARLIER "\xEF\xBB\xBF" HEADER WANTED, NULL},
    {"yy;mm;dd;HH;MM;0,05;0,1;0,2\n2020;2;29;23;50;0;4,25;1,5\n", "2020-02-29T23:50"},
    {"YYYY MM DD hh .050 .100 .200\n2000 01 01 00 .00 4.25 1.50\n", "2000-01-01"},
    {"YY MM DD hh .050 .100 .200\n97 12 31 06 .00 4.25 1.50\n", "1997-12-31T06"},
    {"YYYY MM DD hh .3 .4\n2000 01 01 00 1 1\n" HEADER WANTED, "2020-02-29T23:50"},
    {PAIRS_HEADER "2020 06 08 04 50 9.999 MM (0.050) MM (0.100) MM (0.200)\n"
                  "2020 06 08 03 50 9.999 0.000 (0.050) 4.250 (0.100) 1.500 (0.200) \n",
     NULL},
};

START_TEST(each_form_gives_the_same_spectrum)
{
    ck_assert_msg(load(SAME_SPECTRA[_i][0], SAME_SPECTRA[_i][1]) == BRINE_OK, "%s", error.message);
    ck_assert_uint_eq(point_count, 3);
    const brine_spectrum_point expected[] = {{0.05, 0}, {0.1, 4.25}, {0.2, 1.5}};
    for (size_t index = 0; index < BRINE_COUNT_OF(expected); index++) {
        assert_near(points[index].frequency, expected[index].frequency, 0);
        assert_near(points[index].density, expected[index].density, 0);
    }
}
END_TEST

static const char *const REFUSALS[][3] = {
    {HEADER EARLIER WANTED LACKING, "2020-03-01T00:50",
     "sea.txt:4: values are missing (999) in the record for spectrum_time 2020-03-01T00:50; the "
     "nearest good one is 2020-02-29T23:50Z"},
    {HEADER EARLIER WANTED, "2020-02-29T23:10",
     "sea.txt: there is no record for spectrum_time 2020-02-29T23:10; the nearest good one is "
     "2020-02-29T22:50Z"},
    {HEADER EARLIER "2020 02 29 23 50 0 999 1\n", "2020-02-29T23:50", "is 2020-02-29T22:50Z"},
    {HEADER LACKING, NULL, "sea.txt: the file has no good record"},
    {HEADER WANTED "2020 02 29 23 50 0 1 1\n", NULL,
     "sea.txt:3: the record for 2020-02-29T23:50Z is ambiguous: line 2"},
    {HEADER WANTED, "2019-02-29T23:50", "spectrum_time is \"2019-02-29T23:50\"; it must be"},
    {HEADER WANTED, "29/02/2020", "ISO 8601"},
    {HEADER WANTED, "2020111", "ISO 8601"},
    {HEADER WANTED, "2020-02-29T24:10", "ISO 8601"},
    {HEADER WANTED, "2020-02-29T23:50 local", "ISO 8601"},
    {HEADER "2020 02 29 23 50 0.00 4.25\n", NULL,
     "sea.txt:2: the record has 7 values; it must have 8"},
    {HEADER "2020 02 30 23 50 0 1 1\n", NULL, "sea.txt:2: the record does not start with a real"},
    {HEADER "2020 02 29 23 50 0 -1 1\n", NULL, "sea.txt:2: a density is -1"},
    {PAIRS_HEADER "2020 06 08 03 50 0.2 0 (0.05) 1 (0.1) 1 (0.2\n", NULL,
     "sea.txt:2: the density 1 has no"},
    {"#YY  MM DD hh mm WVHT  SwH\n", NULL, "sea.txt:1: this buoy file has \"WVHT\""},
    {"period,density\n10,4\n5,1\n", NULL, "sea.txt:1: a column is missing"},
    {"frequency (rad/s),density\n1,4\n2,1\n", NULL, "\"frequency (rad/s)\" must be in Hz"},
    {"f,S\n0.1,4\n0.2,999\n", NULL, "sea.txt:3: density is 999"},
    {"f,S\n0.1,4\n0.2,1\n0.1,3\n", NULL, "the frequency 0.1 is given twice"},
    {"f,S\n0.1,4\n", NULL, "at least 2 frequencies"},
    {"f,S\n0.1,4\n0.2,1\n", "2020-02-29", "one spectrum with no times"},
    {"# omega [rad/s], S [m2 s/rad]\n0.5,0.01\n0.6,0\n", NULL,
     "sea.txt:1: the numbers are in another unit"},
    {"# period density\n5 0\n10 12\n20 0\n", NULL, "the line is: # period density"},
    {"f_rad_s,S\n0.5,0.01\n0.6,0\n", NULL, "\"f_rad_s\" must be in Hz"},
    {"f,S_ft2_hz\n0.1,4\n0.2,1\n", NULL, "\"S_ft2_hz\" must be in m^2/Hz"},
    {"5 0\n10 12\n20 0\n", NULL, "probably holds periods"},
    {"0.4 0\n0.63 1.8\n1.2 0\n", NULL, "probably in rad/s"},
    {"0.05 0\n0.1 9000\n0.2 0\n", NULL, "probably in cm^2/Hz"},
    {"#YY MM DD hh mm .05 .2 .4\n2020 02 29 23 50 130 45 30\n", NULL, "NOAA's file of directions"},
    {"", NULL, "sea.txt: the file is empty"},
};

START_TEST(a_bad_spectrum_or_time_is_refused_with_its_cause)
{
    ck_assert_int_ne(load(REFUSALS[_i][0], REFUSALS[_i][1]), BRINE_OK);
    assert_mentions(error.message, REFUSALS[_i][2]);
}
END_TEST

/* A hurricane of 18 m at 13 s, and a tank's waves of 0.14 m at 1 s, with a gauge's noise above. */
static const char *const STEEP_SEAS[] = {"0.05 0\n0.07 600\n0.1 100\n0.2 0\n",
                                         "0.7 0\n1 0.004\n1.3 1e-7\n50 1e-7\n"};

START_TEST(the_steepest_real_seas_are_read)
{
    ck_assert_msg(load(STEEP_SEAS[_i], NULL) == BRINE_OK, "%s", error.message);
}
END_TEST

/* The wanted record comes after more text than is unpacked at once. */
static void write_packed_history(void)
{
    gzFile file = gzopen("sea.txt", "wb");
    gzputs(file, HEADER);
    for (int record = 0; record < 3000; record++) {
        gzputs(file, EARLIER);
    }
    gzclose(file);
    file = gzopen("sea.txt", "ab");
    gzputs(file, HEADER WANTED);
    gzclose(file);
}

START_TEST(gzip_files_joined_end_to_end_are_read)
{
    write_packed_history();
    assert_ok(load_file(NULL));
    ck_assert(point_count == 3 && points[1].density == 4.25);
}
END_TEST

START_TEST(a_gzip_file_that_is_cut_short_is_refused)
{
    write_packed_history();
    struct stat facts;
    ck_assert(stat("sea.txt", &facts) == 0 && truncate("sea.txt", facts.st_size - 4) == 0);
    ck_assert_int_eq(load_file(NULL), BRINE_ERROR_FORMAT);
    assert_mentions(error.message, "sea.txt: the gzip file is cut short");
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    tcase_add_loop_test(tests, the_steepest_real_seas_are_read, 0, BRINE_COUNT_OF(STEEP_SEAS));
    tcase_add_test(tests, gzip_files_joined_end_to_end_are_read);
    tcase_add_test(tests, a_gzip_file_that_is_cut_short_is_refused);
    tcase_add_loop_test(tests, each_form_gives_the_same_spectrum, 0, BRINE_COUNT_OF(SAME_SPECTRA));
    tcase_add_loop_test(tests, a_bad_spectrum_or_time_is_refused_with_its_cause, 0,
                        BRINE_COUNT_OF(REFUSALS));
}
