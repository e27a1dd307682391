/* What every test program includes: cmocka, closeness checks and seeded random numbers. */
#ifndef TEST_H
#define TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/error.h"
#include "base/quat.h"

/* A property test must pass whatever random numbers it draws, and the environment's TEST_SEED chooses them.
 * Any other test always draws the same numbers, and is skipped when TEST_SEED is set. */
#define TEST(name) DEFINE_TEST(name, begin_fixed_test)
#define PROPERTY_TEST(name) DEFINE_TEST(name, begin_property_test)

#define DEFINE_TEST(name, begin)           \
    static void name##_body(void **state); \
    static void name(void **state)         \
    {                                      \
        begin();                           \
        name##_body(state);                \
    }                                      \
    static void name##_body(void **state __attribute__((unused)))

void begin_fixed_test(void);

/* Prints the seed, for the log of a test that fails. */
void begin_property_test(void);

#define assert_near(got, wanted, tolerance) check_near(got, wanted, tolerance, __FILE__, __LINE__)
#define assert_vec3_near(got, tolerance, ...) check_vec3_near(got, __VA_ARGS__, tolerance, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

/* For a call that reports to `error`, a pt_error in scope; shows the message if it fails. */
#define assert_ok(call) check_ok(call, &error, __FILE__, __LINE__)

void check_near(double got, double wanted, double tolerance, const char *file, int line);
void check_vec3_near(pt_vec3 got, pt_vec3 wanted, double tolerance, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);
void check_ok(pt_status status, const pt_error *error, const char *file, int line);

/* A random number generator. Start with {n}, for any n: the numbers depend on n and on the test's seed, and
 * are the same on every machine. */
typedef struct rng {
    uint64_t state;
} rng;

uint32_t rng_bits(rng *rng);
int rng_below(rng *rng, int bound);
float rng_between(rng *rng, float low, float high);
pt_vec3 rng_point(rng *rng, float reach); /* each coordinate within -reach..reach */
pt_quat rng_rotation(rng *rng);

#endif
