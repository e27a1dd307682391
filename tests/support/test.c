#include "support/test.h"

#include <stdlib.h>
#include <string.h>

/* Of the running test. */
static uint64_t test_seed;

void begin_fixed_test(void)
{
    test_seed = 0;
    if (getenv("TEST_SEED")) {
        skip();
    }
}

void begin_property_test(void)
{
    const char *given = getenv("TEST_SEED");
    const char *text = given ? given : "0";
    char *end = NULL;
    test_seed = strtoull(text, &end, 10);
    if (end == text || *end != '\0') {
        fail_msg("TEST_SEED is \"%s\", which is not a whole number", text);
    }
    print_message("TEST_SEED=%s\n", text);
}

void check_near(double got, double wanted, double tolerance, const char *file, int line)
{
    if (!(fabs(got - wanted) <= tolerance)) {
        print_error("%.12g is not within %g of %.12g\n", got, tolerance, wanted);
        _fail(file, line);
    }
}

void check_vec3_near(pt_vec3 got, pt_vec3 wanted, double tolerance, const char *file, int line)
{
    if (!(pt_vec3_distance(got, wanted) <= tolerance)) {
        print_error("(%g, %g, %g) is not within %g of (%g, %g, %g)\n", got.x, got.y, got.z, tolerance,
                    wanted.x, wanted.y, wanted.z);
        _fail(file, line);
    }
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (!strstr(text, part)) {
        print_error("\"%s\" is missing from:\n%s\n", part, text);
        _fail(file, line);
    }
}

void check_ok(pt_status status, const pt_error *error, const char *file, int line)
{
    if (status != PT_OK) {
        print_error("%s\n", error->message);
        _fail(file, line);
    }
}

uint32_t rng_bits(rng *rng)
{
    /* Knuth's 64-bit linear congruential generator; its high bits are the good ones. Every odd increment
     * gives a sequence of its own. */
    const uint64_t increment = 1442695040888963407U + 2 * test_seed * 0x9E3779B97F4A7C15U;
    rng->state = rng->state * 6364136223846793005U + increment;
    return (uint32_t)(rng->state >> 32);
}

int rng_below(rng *rng, int bound)
{
    return (int)((uint64_t)rng_bits(rng) * (uint64_t)bound >> 32);
}

float rng_between(rng *rng, float low, float high)
{
    return low + (high - low) * (float)(rng_bits(rng) >> 8) / (1 << 24);
}

pt_vec3 rng_point(rng *rng, float reach)
{
    const float x = rng_between(rng, -reach, reach);
    const float y = rng_between(rng, -reach, reach);
    return (pt_vec3){x, y, rng_between(rng, -reach, reach)};
}

pt_quat rng_rotation(rng *rng)
{
    const pt_vec3 v = rng_point(rng, 1);
    return pt_quat_normalize((pt_quat){v.x, v.y, v.z, rng_between(rng, -1, 1)});
}
