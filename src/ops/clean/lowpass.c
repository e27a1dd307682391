#include "ops/clean/lowpass.h"

#include "base/scalar.h"

enum { ORDER = PT_LOWPASS_ORDER };

/* Adds the penalty on the third divided difference of four samples. */
static void add_penalty(pt_lowpass_row *rows, const double *times, double stiffness)
{
    double terms[ORDER + 1];
    for (int i = 0; i <= ORDER; i++) {
        double product = 1;
        for (int other = 0; other <= ORDER; other++) {
            product *= other == i ? 1 : times[i] - times[other];
        }
        terms[i] = 6 / product;
    }
    const double weight = stiffness * (times[ORDER] - times[0]) / ORDER;
    for (int i = 0; i <= ORDER; i++) {
        rows[i].diagonal += weight * terms[i] * terms[i];
        for (int later = i + 1; later <= ORDER; later++) {
            rows[i].below[later - i - 1] += weight * terms[i] * terms[later];
        }
    }
}

static void factor(pt_lowpass_row *rows, int count)
{
    for (int row = 0; row < count; row++) {
        pt_lowpass_row *own = &rows[row];
        const int reach = pt_min(ORDER, count - 1 - row);
        for (int i = 0; i < reach; i++) {
            const double ratio = own->below[i] / own->diagonal;
            own[i + 1].diagonal -= ratio * own->below[i];
            for (int later = i + 1; later < reach; later++) {
                own[i + 1].below[later - i - 1] -= ratio * own->below[later];
            }
            own->below[i] = ratio;
        }
    }
}

bool pt_lowpass_create(pt_lowpass *filter, const double *times, int count, double step, double cutoff,
                       pt_arena *arena)
{
    pt_lowpass_row *rows = pt_arena_allocate(arena, count, sizeof *rows);
    if (!rows) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        const double weight = (times[pt_min(i + 1, count - 1)] - times[pt_max(i - 1, 0)]) / 2;
        rows[i] = (pt_lowpass_row){.weight = weight, .diagonal = weight};
    }
    /* Differences understate a derivative at high frequencies. This puts the cutoff where it was asked for.
     */
    const double frequency = 2 * pt_sin(PT_PI * cutoff * step) / step;
    const double cubed = frequency * frequency * frequency;
    for (int i = 0; i + ORDER < count; i++) {
        add_penalty(rows + i, times + i, 1 / (cubed * cubed));
    }
    factor(rows, count);
    *filter = (pt_lowpass){rows, count};
    return true;
}

void pt_lowpass_apply(const pt_lowpass *filter, const double *input, int width, double *output)
{
    const pt_lowpass_row *rows = filter->rows;
    for (int row = 0; row < filter->count; row++) {
        for (int i = row * width; i < (row + 1) * width; i++) {
            double sum = rows[row].weight * input[i];
            for (int back = pt_min(ORDER, row); back > 0; back--) {
                sum -= rows[row - back].below[back - 1] * output[i - back * width];
            }
            output[i] = sum;
        }
    }
    for (int row = filter->count - 1; row >= 0; row--) {
        const double inverse = 1 / rows[row].diagonal;
        for (int i = row * width; i < (row + 1) * width; i++) {
            double sum = output[i] * inverse;
            for (int ahead = pt_min(ORDER, filter->count - 1 - row); ahead > 0; ahead--) {
                sum -= rows[row].below[ahead - 1] * output[i + ahead * width];
            }
            output[i] = sum;
        }
    }
}
