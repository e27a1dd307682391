/* The plane of symmetry, the crotch, the spine and the neck. */
#include <stdlib.h>

#include "autorig/landmark_search.h"

enum { MAX_LEVELS = 256 };

pt_cross_section pt_body_horizontal_section(const pt_landmark_search *search, pt_vec3 point)
{
    return pt_voxel_grid_section(&search->grid, &(pt_section_plane){.point = point, .normal = {0, 1, 0}});
}

/* Each run of cells along X votes for its own middle, so that an object in one hand has little effect. */
static float find_middle(const pt_voxel_grid *grid)
{
    const int width = grid->size[0];
    int votes[2 * MAX_LEVELS + 2] = {0};
    for (int row = 0; row < grid->size[1] * grid->size[2]; row++) {
        const uint8_t *depths = grid->depths + row * width;
        int start = 0;
        for (int x = 1; x < width; x++) {
            if (depths[x] > PT_VOXEL_NEAR) {
                continue;
            }
            votes[start + x] += x - start - 1;
            start = x;
        }
    }
    int best = width - 1;
    for (int i = 0; i < 2 * width; i++) {
        best = votes[i] > votes[best] ? i : best;
    }
    /* The grid's own middle is that of the mesh's box, which is exact if the mesh is symmetric. */
    return (float)(abs(best - (width - 1)) <= 1 ? width - 1 : best) / 2;
}

/* The deepest point on a line from front to back. */
static pt_vec3 deepest_at(const pt_voxel_grid *grid, float x, float y)
{
    pt_vec3 deepest = {x, y, (float)grid->size[2] / 2};
    for (int z = 0; z < grid->size[2]; z++) {
        const pt_vec3 point = {x, y, (float)z};
        deepest = pt_voxel_grid_depth(grid, point) > pt_voxel_grid_depth(grid, deepest) ? point : deepest;
    }
    return deepest;
}

static float thickness_at(const pt_voxel_grid *grid, float x, float y)
{
    const pt_vec3 point = deepest_at(grid, x, y);
    return pt_voxel_grid_ray_length(grid, point, (pt_vec3){0, 0, 1}) +
           pt_voxel_grid_ray_length(grid, point, (pt_vec3){0, 0, -1});
}

/* Thighs may touch, but there is still a groove between them. */
static bool is_between_legs(const pt_landmark_search *search, float y)
{
    float beside = 0;
    for (int away = 1; away < (int)(pt_body_height(search) / 10); away++) {
        beside = pt_maxf(beside, pt_minf(thickness_at(&search->grid, search->middle + (float)away, y),
                                         thickness_at(&search->grid, search->middle - (float)away, y)));
    }
    return thickness_at(&search->grid, search->middle, y) <= 0.55F * beside;
}

/* The height that best separates the levels between the legs, below it, from the levels above. */
static float find_crotch(const pt_landmark_search *search)
{
    int score = 0;
    int best = 0;
    float crotch = search->floor;
    for (int level = 0; level < (int)(0.62F * pt_body_height(search)); level++) {
        score += is_between_legs(search, search->floor + (float)level) ? 1 : -1;
        if (score > best) {
            best = score;
            crotch = search->floor + (float)level;
        }
    }
    return crotch;
}

void pt_find_body_core(pt_landmark_search *search)
{
    search->middle = find_middle(&search->grid);

    /* Ears, horns and raised hands are no part of the height. */
    for (int level = 0;
         level < search->grid.size[1] / 3 && thickness_at(&search->grid, search->middle, search->top) == 0;
         level++) {
        search->top--;
    }
    search->crotch = find_crotch(search);
    search->core = deepest_at(&search->grid, search->middle, search->crotch);
    for (int level = 0; level < (int)((search->top - search->crotch) / 3); level++) {
        const pt_vec3 point = deepest_at(&search->grid, search->middle, search->crotch + (float)level);
        if (pt_voxel_grid_depth(&search->grid, point) > pt_voxel_grid_depth(&search->grid, search->core)) {
            search->core = point;
        }
    }
}

static pt_cross_section trunk_section(const pt_landmark_search *search, float y)
{
    pt_cross_section section =
        pt_body_horizontal_section(search, deepest_at(&search->grid, search->middle, y));
    section.centre.x = search->middle;
    return section;
}

/* The neck is the narrowest level that has a wider level above it. It ends where the cross-section has grown
 * well past the narrowest. */
static void find_neck(pt_landmark_search *search, float shoulders)
{
    const int count = pt_clamp((int)(search->top - shoulders), 1, MAX_LEVELS);
    float areas[MAX_LEVELS];
    float widest_above = 0;
    float best_ratio = 1.1F;
    int narrowest = -1;
    for (int i = count - 1; i >= 0; i--) {
        areas[i] = trunk_section(search, shoulders + (float)i).area;
        widest_above = pt_maxf(widest_above, areas[i]);
        if (3 * i < 2 * count && widest_above > best_ratio * (areas[i] + 1)) {
            best_ratio = widest_above / (areas[i] + 1);
            narrowest = i;
        }
    }
    int base = count / 6;
    int skull = count / 3;
    if (narrowest >= 0) {
        for (base = narrowest; base > 0 && areas[base] < 1.8F * areas[narrowest];) {
            base--;
        }
        for (skull = narrowest; skull < narrowest + count / 8 && areas[skull] < 1.6F * areas[narrowest];) {
            skull++;
        }
    }
    pt_vec3 *trunk = search->found.trunk;
    const float neck_z =
        trunk_section(search, shoulders + (float)(narrowest >= 0 ? narrowest : base)).centre.z;
    const float neck_y = shoulders + pt_maxf((float)base, 1);
    trunk[PT_LANDMARK_NECK] =
        (pt_vec3){search->middle, neck_y, (neck_z + trunk_section(search, neck_y).centre.z) / 2};
    trunk[PT_LANDMARK_HEAD] =
        (pt_vec3){search->middle, pt_maxf(shoulders + (float)skull, neck_y + (float)count / 10), neck_z};
    trunk[PT_LANDMARK_CROWN] = (pt_vec3){search->middle, search->top - 1, neck_z};
}

void pt_find_trunk_landmarks(pt_landmark_search *search)
{
    /* Of the distance from the hips to the neck. */
    static const float factors[PT_LANDMARK_NECK] = {0.08F, 0.25F, 0.46F, 0.68F};
    pt_body_landmarks *found = &search->found;
    const pt_vec3 hips =
        pt_vec3_lerp(found->legs[PT_LEFT][PT_LANDMARK_HIP], found->legs[PT_RIGHT][PT_LANDMARK_HIP], 0.5F);
    const pt_vec3 shoulders = pt_vec3_lerp(found->arms[PT_LEFT][PT_LANDMARK_SHOULDER],
                                           found->arms[PT_RIGHT][PT_LANDMARK_SHOULDER], 0.5F);
    find_neck(search, shoulders.y);
    for (int i = 0; i < PT_LANDMARK_NECK; i++) {
        /* Half way to a straight line, since a belly or a backpack does not bend the spine. */
        const pt_vec3 straight = pt_vec3_lerp(hips, found->trunk[PT_LANDMARK_NECK], factors[i]);
        found->trunk[i] = pt_vec3_lerp(straight, trunk_section(search, straight.y).centre, 0.5F);
    }
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        const pt_vec3 breastbone = {search->middle, shoulders.y,
                                    (shoulders.z + found->trunk[PT_LANDMARK_UPPER_CHEST].z) / 2};
        found->arms[side][PT_LANDMARK_COLLAR] =
            pt_vec3_lerp(breastbone, found->arms[side][PT_LANDMARK_SHOULDER], 0.18F);
    }
    found->floor = (pt_vec3){search->middle, search->floor, found->trunk[PT_LANDMARK_PELVIS].z};
}
