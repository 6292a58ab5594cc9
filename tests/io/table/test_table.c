#include "base/scalar.h"
#include "io/scratch.h"

#include <brine/table.h>

enum {
    MAX_ROWS = 60000
};

static const char *const METRES[] = {"m", NULL};
static const brine_table_column COLUMNS[] = {
    {(const char *const[]){"x", NULL}, METRES, -1e9, 1e9, false},
    {(const char *const[]){"z", NULL}, METRES, -1e9, 1e9, false},
    {(const char *const[]){"y", NULL}, METRES, -1e9, 1e9, true},
};

static double rows[MAX_ROWS][3];
static size_t row_count;
static bool has_y;
static brine_error error;
static allocation_log allocations;

static brine_status read_file(void)
{
    brine_table_desc desc;
    brine_table_desc_init(&desc);
    desc.allocator = counting_allocator(&allocations);
    desc.stream = fopen("points.csv", "rb");
    desc.name = "points.csv";
    desc.columns = COLUMNS;
    desc.column_count = 3;
    brine_table *table = NULL;
    brine_status status = brine_table_open(&desc, &table, &error);
    if (status == BRINE_OK) {
        has_y = brine_table_has_column(table, 2);
        status = brine_table_read(table, rows[0], MAX_ROWS, &row_count, &error);
    }
    brine_table_close(table);
    fclose(desc.stream);
    ck_assert_int_eq(allocations.live, 0);
    return status;
}

static brine_status read_table(const char *text)
{
    write_text("points.csv", text);
    return read_file();
}

static const char *const SAME_TABLES[] = {
    "x,z\n1.5,-2\n1250,0.125\n",
    "x,z\n1.5,-2\n1250,0.125",
    "\xEF\xBB\xBFx,z\r\n1.5,-2\r\n1250,0.125\r\n",
    "x,z\r1.5,-2\r1250,0.125\r\x1A",
    "x\tz\n1.5\t-2\n1250\t0.125\n",
    "x,\tz\n1.5,\t-2\n1250,\t0.125\n",
    "x\t;z\n1,5\t;-2\n1250\t;0,125\n",
    "x\tz\n1,5\t-2\n1250\t0,125\n",
    "x;z\n1,5;-2\n1250;0,125\n",
    "x;z\n1.5;-2\n1250;0.125\n",
    "sep=;\nx;z\n1,500;-2,000\n1250,000;0,125\n",
    "Z,X\n-2,1.5\n0.125,1250\n",
    " x , z \n 1.5 ,\t-2\xC2\xA0\n 1250 , 0.125 \n",
    "   x     z\n 1.5    -2\n1250 0.125\n",
    "X (m)  Z [m]\n1.5 -2\n1250 0.125\n",
    "x_m,z (M)\n1.5,-2\n1250,0.125\n",
    "x,z\nm,m\n1.5,-2\n1250,0.125\n",
    "\n\nx,z\n\n1.5,-2\n,\n \n1250,0.125\n\n\"\",\"\"\n",
    "Survey of 2 May; north basin, day 1\nx,z\n1.5,-2\n1250,0.125\n",
    "Moorings by x and z\n\nx,z\n1.5,-2\n1250,0.125\n",
    "Survey,,\n2024,,\nx,z,\n1.5,-2,\n1250,0.125,\n",
    "# x,z\n1.5e0,-2.000000000000000000e+00\n1.25E3,+.125\n",
    "# made by hand\nx,z\n# x and z are in metres\n1.5,-2\n# \"far\n1250,0.125\n",
    "\"x\",\"z\"\n\"1,5\",\"-2\"\n\"1250\",\"0,125\"\n",
    ",name,x,note,z\n0,\"Buoy, \"\"A\"\"\",1.5,\"two\nlines\",-2\n1,5\" pipe,1250,,0.125\n",
    "x,z,note\n1.5,\342\210\2222\n1250,0.125,café\n",
    "x,z,note\n1.5,-2\xA0\n1250,0.125,caf\xE9\n",
    "x,z,note\n1.5,-2,gr\x81n\n1250,0.125,\x90\n",
    "#,x,z\n#1,1.5,-2\n#far\n#2,1250,0.125\n",
    "1.5,-2\n1250,0.125\n",
    "1,5;-2\n1250;0,125\n",
    "Moorings\n1.5 -2\n1250 0.125\n",
    "2024 survey\n1.5,-2\n1250,0.125\n",
    "# made by hand\n1.5 -2\n1250 0.125\n",
    "# Station 41010\n# -----\n1.5 -2\n1250 0.125\n",
    "# source: survey\n1.5 -2\n1250 0.125\n",
    "# north basin\n# 7,8\n1.5,-2\n1250,0.125\n",
    "# A 40 ft yacht in 30 ft of water\n1.5,-2\n1250,0.125\n",
    "# depth (ft): 30\nx,z\n1.5,-2\n1250,0.125\n",
    "# surveyed in feet\nx (m),z (m)\n1.5,-2\n1250,0.125\n",
    "x （m）,z\nm,-\n1.5,-2\n1250,0.125\n",
    "name,x,z\nShell,1.5,-2\nTotal,1250,0.125\n",
    "# z, x\n-2 1.5\n0.125 1250\n",
    "# z x\n# m m\n-2,1.5\n0.125,1250\n",
    "x in m,z in m\n1.5,-2\n1250,0.125\n",
    "x_ft,x,z,year,y_error\n5,1.5,-2,2024,1\n4101,1250,0.125,2024,1\n",
    "\n   x     z\n   -     -\n 1.5    -2\n1250 0.125\n",
    "x,z,note\n1.5,-2,\"one, two\nthree, four\"\n1250,0.125,\"Big\" buoy\n",
    "0,1\n1.5,-2.0\n1250.0,0.125\n",
    "0;1\r\n1,5;-2,0\r\n1250,0;0,125\r\n",
    "\"x\" \"z\"\n\"1\" 1.5 -2\n\"7\" 1250 0.125\n",
    "\"z\"\t\"x\"\n\"a\"\t-2\t1.5\n\"b\"\t0.125\t1250\n",
    "\"x\",\"z\"\n\"1\",1.5,-2\n\"2\",1250,0.125\n",
    "        x      z\n0     1.5 -2.000\n1  1250.0  0.125\n",
    "% z x\n-2,1.5\n% the far one\n0.125,1250\n",
    "# heading in degrees\nx,z,heading\n1.5,-2,0\n1250,0.125,9\n# depths are in feet\n",
    "# x and z in m, depth in feet\nx,z,depth\n1.5,-2,0\n1250,0.125,9\n",
    "x (m),z (m)\n1.5,-2\n1250,0.125\n# units: feet\n",
    "x,z,unit\n1.5,-2,m\n1250,0.125,Yard 3\n",
    "x,z,depth,unit\n1.5,-2,30,ft\n1250,0.125,30,ft\n",
    "# origin (lat, lon): 54.1, 3.2\n1.5,-2\n1250,0.125\n",
    "# projected from lon/lat by hand\n1.5,-2\n1250,0.125\n",
    "name,x,z\nTotal,1.5,-2\nMean,1250,0.125\n",
    "x,z,,\n1.5,-2,,by the pier\n1250,0.125,,\n",
    "x;z;\n1,5;-2;7\n1250;0,125;\n",
    "x,z\n1.5,-2\n\357\273\2771250,0.125\n",
};

START_TEST(a_table_reads_the_same_however_it_was_saved)
{
    ck_assert_msg(read_table(SAME_TABLES[_i]) == BRINE_OK, "%s", error.message);
    ck_assert_uint_eq(row_count, 2);
    ck_assert(rows[0][0] == 1.5 && rows[0][1] == -2 && rows[1][0] == 1250 && rows[1][1] == 0.125);
    ck_assert(!has_y);
}
END_TEST

static const char *const REFUSALS[][2] = {
    {"", "points.csv: the file is empty"},
    {"just words\n", "points.csv:1: no table was found"},
    {"x,y\n1,2\n", "points.csv:1: a column is missing: none is headed z; a header must name the "
                   "columns, as in \"x (m),z (m)\""},
    {"name,y,z\na,1,2\n", "points.csv:1: a column is missing: none is headed x;"},
    {"Moorings\nx\n1\n2\n", "points.csv:2: a column is missing: none is headed z;"},
    {"x y depth\n1 2 3\n", "points.csv:1: a column is missing: none is headed z;"},
    {"east;north\n1,5;2\n", "points.csv:1: a column is missing: none is headed x or z;"},
    {"Position X,Position Z\n1,2\n", "a column is missing: none is headed x or z;"},
    {"x,z,\n1,5,2\n", "points.csv:2: the row has 3 cells, but the table has 2 columns"},
    {"x,z,\n1,2,a,b\n", "points.csv:2: the row has 4 cells, but the table has 2 columns"},
    {"1,2,3\n", "points.csv:1: it is ambiguous which column is which"},
    {"x,z,X\n1,2,3\n", "points.csv:1: the header has x twice"},
    {"x,z,y (ft)\n1,2,3\n", "points.csv:1: the column \"y (ft)\" must be in m"},
    {"x,z\nft,ft\n1,2\n", "points.csv:2: x is \"ft\""},
    {"x,z\n1,2\n\n1,5,2,5\n", "points.csv:4: the row has 4 cells, but the table has 2 columns"},
    {"id x z\n1 2\n", "points.csv:2: the row has 2 cells"},
    {"x,z\r\n1,2\r\n3\r\n", "points.csv:3: z is missing"},
    {"x,z,y\n1,2,\n", "points.csv:2: y is missing"},
    {"x,z\n#DIV/0!,2\n3,4\n", "points.csv:2: x is \"#DIV/0!\""},
    {"x z\n1 2\n#N/A #N/A\n", "points.csv:3: x is \"#N/A\""},
    {"#N/A,2\n3,4\n", "points.csv:1: a column is missing"},
    {"x,z\n1\240234,2\n", "points.csv:2: x is \"1\302\240234\""},
    {"x,z\n1\201234,2\n", "points.csv:2: x is \"1?234\""},
    {"x,z\n1;2\n", "points.csv:2: x is \"1;2\""},
    {"x,z\n1,nan\n", "points.csv:2: z is \"nan\"; it must be a plain, finite number"},
    {"x,z\n1e999,0\n", "points.csv:2: x is \"1e999\""},
    {"x,z\n2e9,0\n", "points.csv:2: x is 2e9; it must be from -1000000000 to 1000000000"},
    {"x;z\n1.234,5;0\n", "points.csv:2: x is \"1.234,5\""},
    {"x;z\n1.234;0\n0;2,5\n", "points.csv:3: z is \"2,5\", which is ambiguous, as line 2"},
    {"x,z\n0.5,0\n\"1,234\",0\n", "points.csv:3: x is \"1,234\", which is ambiguous"},
    {"x\tz\n7\t8\n1,234\t0\n", "points.csv:3: numbers such as 1,234 are ambiguous"},
    {"x;z\n1.234;0\n", "points.csv:2: numbers such as 1.234 are ambiguous"},
    {"x,z\n\"1,2\n3,4\n", "points.csv:2: a quotation mark is not closed"},
    {"name,x,z\n\"6 inch,1,2\nb,3,4\n\"c\",5,6\n", "points.csv:2: a quotation mark is not closed"},
    {"name,x,z\na,1,2\n\",3,4\n\",5,6\n",
     "points.csv:3: a quotation mark is not closed until line 4"},
    {"x,z,size\n1,2,\"6\n3,4,8\"\n", "points.csv:2: a quotation mark is not closed until line 3"},
    {"a,b,x,z,c\n\"p,\"q\",1,2,3\n", "points.csv:2: a quotation mark is not closed"},
    {"\"1,2\n3,4\n", "points.csv:1: a quotation mark is not closed"},
    {"0.5,\n1,2\n", "points.csv:1: the row has a missing or bad number"},
    {",0.5\n1,2\n", "points.csv:1: the row has a missing or bad number"},
    {"0.5\n1 2\n", "points.csv:1: the row has a missing or bad number"},
    {"0.5;1x\n1,2\n", "points.csv:1: the row has a missing or bad number"},
    {"NaN,\n1,2\n", "points.csv:1: the row has a missing or bad number"},
    {"Moorings\n1,oops\nNorth\n1,2\n", "points.csv:2: the row has a missing or bad number"},
    {"# z_ft x_ft\n1 2\n", "points.csv:1: the column \"z_ft\" must be in m"},
    {"x,z,y_ft\n1,2,3\n", "points.csv:1: the column \"y_ft\" must be in m"},
    {"x,z,yCm\n1,2,3\n", "points.csv:1: the column \"yCm\" must be in m"},
    {"x,z,Y in feet\n1,2,3\n", "points.csv:1: the column \"Y in feet\" must be in m"},
    {"# x z\n# ft ft\n1 2\n", "points.csv:2: x is \"ft\"; the column must be in m"},
    {"# north east\n1 2\n", "points.csv:1: a column is missing"},
    {"# lat,lon\n# ---\n1,2\n", "; the line is: # lat,lon"},
    {"# x y\n# written on Monday\n1,2\n", "points.csv:1: a column is missing"},
    {"# All positions are in feet\n1,2\n", "points.csv:1: the numbers are in another unit"},
    {"# units: ft\nname,x,z\na,1,2\n", "points.csv:1: the numbers are in another unit"},
    {"x,z\n-,-\n1,2\n", "points.csv:2: x is \"-\""},
    {"name,x,z\na,1,2\nb,3,4\nTotal,4,6\n", "points.csv:4: this is a row of totals"},
    {"Units: US survey feet\nx,z\n1,2\n", "points.csv:1: the numbers are in another unit"},
    {"# x and z in feet, NAD83\nx,z\n1,2\n", "points.csv:1: the numbers are in another unit"},
    {"# Coordinates are in decimal degrees\nx,z\n1,2\n", "1: the numbers are in another unit"},
    {"# Einheit: mm\nx,z\n1,2\n", "points.csv:1: the numbers are in another unit"},
    {"# Unités : km\nx,z\n1,2\n", "points.csv:1: the numbers are in another unit"},
    {"x,z\n1,2\n# units: nautical miles\n", "points.csv:3: the numbers are in another unit"},
    {"x,z,unit\n1,2,m\n3,4,ft\n", "points.csv:3: the unit is \"ft\""},
    {"# Gauges (lon, lat) in WGS84\n1 2\n", "points.csv:1: the numbers are longitudes and"},
    {"name,x,z\na,1,2\nb,9,4\nAverage,5,3\n", "points.csv:4: this is a row of totals or means"},
    {"name,x,z\na,1,2\nb,9,4\nSumme:,10,6\n", "points.csv:4: this is a row of totals or means"},
    {"\"name\",\"x\",\"z\"\n\"a\",1,5,2\n", "points.csv:2: the row has 4 cells"},
    {"x z\n1 2 3\n", "points.csv:2: the row has 3 cells"},
    {"Moorings (km)\n1,2\n", "points.csv:1: the numbers are in another unit"},
};

START_TEST(a_doubtful_table_is_refused_with_its_line)
{
    ck_assert_int_eq(read_table(REFUSALS[_i][0]), BRINE_ERROR_FORMAT);
    assert_mentions(error.message, REFUSALS[_i][1]);
}
END_TEST

static const char *const STARTING_AT_0_1[] = {"0,1\n", "0,1\n2.5,3.25\n", "0,1\n2.0,3\n",
                                              "0.0,1.0\n2.0,3.0\n", "x,z\n0,1\n2.0,3.0\n"};

START_TEST(a_first_point_at_0_1_is_read)
{
    assert_ok(read_table(STARTING_AT_0_1[_i]));
    ck_assert(row_count > 0 && rows[0][0] == 0 && rows[0][1] == 1);
}
END_TEST

START_TEST(the_header_0_1_is_known_by_the_long_numbers_of_pandas)
{
    assert_ok(read_table("0,1\n0.5488135039273248,0.7151893663724195\n"));
    ck_assert(row_count == 1 && rows[0][0] == 0.5488135039273248);
}
END_TEST

START_TEST(an_optional_column_is_found_in_any_place)
{
    assert_ok(read_table("x,y,z\n1,2,3\n"));
    ck_assert(has_y && rows[0][0] == 1 && rows[0][1] == 3 && rows[0][2] == 2);
}
END_TEST

START_TEST(a_header_alone_is_a_table_of_no_rows)
{
    assert_ok(read_table("x,z\n"));
    ck_assert_uint_eq(row_count, 0);
}
END_TEST

START_TEST(a_later_number_settles_what_a_comma_means)
{
    assert_ok(read_table("x\tz\n1,234\t0\n0,500\t0\n"));
    ck_assert(rows[0][0] == 1.234);
}
END_TEST

static const char *const ENCODINGS[] = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE"};

START_TEST(a_table_reads_the_same_in_each_encoding)
{
    write_encoded("points.csv", "\uFEFFz\tname\tx\r\n\u22122\tbouée\t1.25", ENCODINGS[_i]);
    assert_ok(read_file());
    ck_assert(row_count == 1 && rows[0][0] == 1.25 && rows[0][1] == -2);
}
END_TEST

/* Each wave is two code units, and the rows' odd length puts a block's end inside some. */
START_TEST(characters_survive_being_cut_by_the_end_of_a_block)
{
    enum {
        ROWS = 20000
    };
    static char text[40 * ROWS];
    int length = sprintf(text, "\uFEFFname,x,z\n");
    for (int row = 0; row < ROWS; row++) {
        length += sprintf(text + length, "🌊🌊🌊🌊🌊,%06d,\u22121\n", row);
    }
    write_encoded("points.csv", text, "UTF-16LE");
    assert_ok(read_file());
    size_t right = 0;
    for (int row = 0; row < ROWS; row++) {
        right += rows[row][0] == row && rows[row][1] == -1;
    }
    ck_assert(row_count == ROWS && right == ROWS);
}
END_TEST

START_TEST(utf_16_that_is_cut_short_is_refused)
{
    write_bytes("points.csv", "\377\376x\0,\0z\0\n\0001\0,\0002\0005", 17);
    ck_assert_int_eq(read_file(), BRINE_ERROR_FORMAT);
    assert_mentions(error.message, "points.csv:2: z is \"2?\"");
}
END_TEST

START_TEST(bytes_that_are_not_text_are_refused_as_such)
{
    write_bytes("points.csv", "PK\3\4\0\0", 6);
    ck_assert_int_eq(read_file(), BRINE_ERROR_FORMAT);
    assert_mentions(error.message, "save it again as UTF-8 text, and a workbook as CSV");
}
END_TEST

START_TEST(rows_and_line_numbers_survive_the_buffer_being_refilled)
{
    static char text[20 * MAX_ROWS];
    int length = sprintf(text, "x,z\r\n");
    for (int row = 0; row < MAX_ROWS - 1; row++) {
        length += sprintf(text + length, "%d,%d.5\r\n", row, row % 97);
    }
    sprintf(text + length, "end");
    ck_assert_int_eq(read_table(text), BRINE_ERROR_FORMAT);
    assert_mentions(error.message, "points.csv:60001:");
    size_t right = 0;
    for (int row = 0; row < MAX_ROWS - 1; row++) {
        right += rows[row][0] == row && rows[row][1] == row % 97 + 0.5;
    }
    ck_assert_uint_eq(right, MAX_ROWS - 1);
}
END_TEST

START_TEST(rows_past_the_limits_are_refused)
{
    static char text[BRINE_MAX_TABLE_ROW + 16] = "x,z\n1,2";
    memset(text + 7, ',', BRINE_MAX_TABLE_CELLS);
    ck_assert_int_eq(read_table(text), BRINE_ERROR_LIMIT);
    assert_mentions(error.message, "points.csv:2: the row has more cells than the limit of 4096");
    memset(text + 7, ' ', BRINE_MAX_TABLE_ROW - 3);
    assert_ok(read_table(text));
    text[strlen(text)] = ' ';
    ck_assert_int_eq(read_table(text), BRINE_ERROR_LIMIT);
}
END_TEST

START_TEST(a_failed_allocation_or_a_bad_description_is_an_error)
{
    allocations.fail_at = allocations.made + 1;
    ck_assert_int_eq(read_table("x,z\n"), BRINE_ERROR_MEMORY);
    brine_table_desc desc;
    brine_table_desc_init(&desc);
    brine_table *table;
    ck_assert_int_eq(brine_table_open(&desc, &table, &error), BRINE_ERROR_ARGUMENT);
    assert_mentions(error.message, "stream is NULL");
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    tcase_add_loop_test(tests, a_table_reads_the_same_however_it_was_saved, 0,
                        BRINE_COUNT_OF(SAME_TABLES));
    tcase_add_loop_test(tests, a_doubtful_table_is_refused_with_its_line, 0,
                        BRINE_COUNT_OF(REFUSALS));
    tcase_add_loop_test(tests, a_first_point_at_0_1_is_read, 0, BRINE_COUNT_OF(STARTING_AT_0_1));
    tcase_add_test(tests, the_header_0_1_is_known_by_the_long_numbers_of_pandas);
    tcase_add_test(tests, an_optional_column_is_found_in_any_place);
    tcase_add_test(tests, a_header_alone_is_a_table_of_no_rows);
    tcase_add_test(tests, a_later_number_settles_what_a_comma_means);
    tcase_add_loop_test(tests, a_table_reads_the_same_in_each_encoding, 0,
                        BRINE_COUNT_OF(ENCODINGS));
    tcase_add_test(tests, characters_survive_being_cut_by_the_end_of_a_block);
    tcase_add_test(tests, utf_16_that_is_cut_short_is_refused);
    tcase_add_test(tests, bytes_that_are_not_text_are_refused_as_such);
    tcase_add_test(tests, rows_and_line_numbers_survive_the_buffer_being_refilled);
    tcase_add_test(tests, rows_past_the_limits_are_refused);
    tcase_add_test(tests, a_failed_allocation_or_a_bad_description_is_an_error);
}
