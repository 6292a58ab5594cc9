#include "base/scalar.h"
#include "cli/tool.h"

/* A Gerstner wave of amplitude 0.25 m and period 6 s, travelling toward +x. */
static const double AMPLITUDE = 0.25;
static const double FREQUENCY = BRINE_TAU / 6;
static const double WAVENUMBER = BRINE_TAU / 6 * BRINE_TAU / 6 / BRINE_GRAVITY;

static void write_regular_sea(void)
{
    write_text("wave.json", "{\"sea\": {\"beaufort\": 0, \"resolution\": 8, \"tile_size\": 100,"
                            "\"regular_waves\": [{\"height\": 0.5, \"period\": 6}]}}");
}

/* Enough for several blocks, and for the last to be a part of one. */
enum {
    MANY = 40003
};

static void write_many_points(const char *last_line)
{
    FILE *file = fopen("many.csv", "w");
    fputs("x,z\n", file);
    for (int index = 0; index < MANY; index++) {
        fprintf(file, "%d,%d.25\n", index, index % 211);
    }
    fputs(last_line, file);
    fclose(file);
}

START_TEST(calm_water_is_level_and_still)
{
    const tool_result result =
        run_shell("printf 'x,z\\n1.5,-2\\n' | brine sample --beaufort 0 --sea-level 3 --points -");
    ck_assert_str_eq(result.out, "x,z,height,nx,ny,nz,vx,vy,vz,foam,residual\n"
                                 "1.5,-2,3,0,1,0,0,0,0,0,0\n");
    ck_assert_str_eq(result.err, "");
}
END_TEST

START_TEST(chosen_columns_come_in_their_order_with_the_same_numbers)
{
    write_text("points.csv", "x,z\n3,4\n-70,9\n");
    const char *all = run_brine("sample --beaufort 9 --points points.csv");
    static const char *const NAMES[] = {"height", "nz", "vx", "foam", "residual"};
    const char *few =
        run_brine("sample --beaufort 9 --points points.csv --columns 'x,z,dy, %s,dy'", NAMES[_i]);
    char header[40];
    (void)snprintf(header, sizeof header, "x,z,dy,%s\n3,4,", NAMES[_i]);
    assert_mentions(few, header);
    for (size_t row = 0; row < 2; row++) {
        ck_assert_double_eq(csv_number(few, row, NAMES[_i]), csv_number(all, row, NAMES[_i]));
        ck_assert_double_eq(csv_number(few, row, "dy"), csv_number(all, row, "height"));
    }
    assert_refused("sample --points points.csv --columns height,speed", "--columns has \"speed\"");
    assert_refused("sample --points points.csv --columns x,z", "none but x and z");
    ck_assert_int_eq(run_shell("brine sample --points points.csv --columns speed").status, 2);
}
END_TEST

START_TEST(a_regular_wave_is_sampled_as_theory_says_even_far_from_the_origin)
{
    write_regular_sea();
    const double rest = _i == 0 ? 5.3 : 1e7 + 5.3;
    const double phase = WAVENUMBER * rest - FREQUENCY * 2.0;
    const double sway = -AMPLITUDE * sin(phase);
    const double height = AMPLITUDE * cos(phase) + 0.5 * WAVENUMBER * AMPLITUDE * AMPLITUDE;
    run_shell("echo %.17g,4 >rest.csv; echo %.17g,4 >moved.csv", rest, rest + sway);

    const char *moved = run_brine("sample wave.json --time 2 --points rest.csv --displacement");
    assert_mentions(moved, "x,z,dx,dy,dz\n");
    assert_near(csv_number(moved, 0, "x"), rest, 0);
    assert_near(csv_number(moved, 0, "dx"), sway, 1e-3);
    assert_near(csv_number(moved, 0, "dy"), height, 1e-3);

    const char *water = run_brine("sample wave.json --time 2 --points moved.csv");
    assert_near(csv_number(water, 0, "x"), rest + sway, 0);
    assert_near(csv_number(water, 0, "height"), height, 1e-3);
    assert_near(csv_number(water, 0, "nx"), WAVENUMBER * AMPLITUDE * sin(phase), 1e-3);
    assert_near(csv_number(water, 0, "vx"), FREQUENCY * AMPLITUDE * cos(phase), 2e-3);
    assert_near(csv_number(water, 0, "vy"), FREQUENCY * AMPLITUDE * sin(phase), 2e-3);
    assert_near(csv_number(water, 0, "residual"), 0, 1e-3);
}
END_TEST

START_TEST(a_y_column_gives_the_velocity_at_that_depth)
{
    write_regular_sea();
    write_text("deep.csv", "x,y,z\n0,-8,0\n");
    const double expected = FREQUENCY * AMPLITUDE * exp(-8 * WAVENUMBER);
    assert_near(csv_number(run_brine("sample wave.json --points deep.csv"), 0, "vx"), expected,
                0.05 * expected);
}
END_TEST

START_TEST(a_y_column_is_not_read_when_no_velocity_is_written)
{
    write_text("plain.csv", "x,z\n3,4\n-70,9\n");
    write_text("gaps.csv", "x,y,z\n3,,4\n-70,n/a,9\n");
    ck_assert_str_eq(run_brine("sample --points gaps.csv --columns X,Height"),
                     run_brine("sample --points plain.csv --columns height"));
    assert_refused("sample --points gaps.csv --columns vy", "gaps.csv:2: y is missing");
}
END_TEST

START_TEST(every_point_comes_out_in_order_at_any_thread_count)
{
    write_many_points("");
    const char *one = run_brine("sample --beaufort 2 --points many.csv --threads 1");
    const char *three = run_brine("sample --beaufort 2 --points many.csv --threads 3");
    ck_assert(strcmp(one, three) == 0);
    int in_place = 0;
    const char *row = strchr(one, '\n') + 1;
    for (; *row != '\0' && strtol(row, NULL, 10) == in_place; in_place++) {
        row = strchr(row, '\n') + 1;
    }
    ck_assert(in_place == MANY && *row == '\0');
}
END_TEST

START_TEST(max_error_drops_detail_within_that_error)
{
    write_text("points.csv", "x,z\n3,4\n");
    const double full = csv_number(run_brine("sample --points points.csv"), 0, "height");
    const double rough =
        csv_number(run_brine("sample --points points.csv --max-error 0.3"), 0, "height");
    ck_assert(rough != full && fabs(rough - full) < 0.3);
}
END_TEST

START_TEST(a_bad_row_or_a_full_disk_fails_the_run)
{
    write_regular_sea();
    write_many_points("7,inf\n");
    assert_refused("sample wave.json --points many.csv", "many.csv:40005: z is \"inf\"");
    assert_refused("sample wave.json --points many.csv >/dev/full", "No space left on device");
    assert_refused("sample --points none.csv", "none.csv: cannot open");
    assert_refused("sample --points .", "Is a directory");
    write_text("far.csv", "x,z\n1,2\n1e10,0\n");
    const tool_result result = run_shell("brine sample wave.json --points far.csv");
    assert_mentions(result.err, "far.csv:3: x is 1e10");
    ck_assert(result.status == 1 && result.out[0] == '\0');
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    tcase_add_test(tests, calm_water_is_level_and_still);
    tcase_add_loop_test(tests, chosen_columns_come_in_their_order_with_the_same_numbers, 0, 5);
    tcase_add_loop_test(tests, a_regular_wave_is_sampled_as_theory_says_even_far_from_the_origin, 0,
                        2);
    tcase_add_test(tests, a_y_column_gives_the_velocity_at_that_depth);
    tcase_add_test(tests, a_y_column_is_not_read_when_no_velocity_is_written);
    tcase_add_test(tests, every_point_comes_out_in_order_at_any_thread_count);
    tcase_add_test(tests, max_error_drops_detail_within_that_error);
    tcase_add_test(tests, a_bad_row_or_a_full_disk_fails_the_run);
}
