#include "welded_sheet.h"

#include "test.h"

enum { CORNERS = 6 * SHEET_SIDE * SHEET_SIDE };

pt_welded_mesh weld_sheet(pt_arena *arena)
{
    static const int steps[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    pt_vec3 *positions = pt_arena_allocate(arena, CORNERS, sizeof *positions);
    int *indices = pt_arena_allocate(arena, CORNERS, sizeof *indices);
    rng random = {7};
    for (int i = 0; i < CORNERS; i++) {
        const int x = i / 6 % SHEET_SIDE + steps[i % 6][0];
        const int y = i / 6 / SHEET_SIDE + steps[i % 6][1];
        const pt_vec3 exact = {(float)x / SHEET_SIDE, (float)y / SHEET_SIDE,
                               (float)(0.1 * sin(0.7 * x) * cos(0.4 * y))};
        positions[i] = pt_vec3_add(exact, rng_point(&random, 1e-6F));
        indices[i] = i;
    }
    pt_welded_mesh mesh;
    assert_true(pt_weld_mesh(&mesh, &(pt_indexed_mesh){CORNERS, CORNERS / 3, positions, indices}, arena));
    return mesh;
}
