/* The plane of symmetry, the crotch, the spine and the neck. */
#include <stdlib.h>

#include "autorig/landmark_search.h"

enum { MOST_LEVELS = 256 };

pt_cross_section pt_body_horizontal_section(const pt_landmark_search *survey, pt_vec3 point)
{
    return pt_voxel_grid_section(&survey->solid, &(pt_section_plane){.point = point, .normal = {0, 1, 0}});
}

/* Each run of cells along X votes for its own middle, so that what is held in one hand has little say. */
static float find_middle(const pt_voxel_grid *solid)
{
    const int width = solid->size[0];
    int votes[2 * MOST_LEVELS + 2] = {0};
    for (int row = 0; row < solid->size[1] * solid->size[2]; row++) {
        const uint8_t *depths = solid->depths + row * width;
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
static pt_vec3 deepest_at(const pt_voxel_grid *solid, float x, float y)
{
    pt_vec3 deepest = {x, y, (float)solid->size[2] / 2};
    for (int z = 0; z < solid->size[2]; z++) {
        const pt_vec3 point = {x, y, (float)z};
        deepest = pt_voxel_grid_depth(solid, point) > pt_voxel_grid_depth(solid, deepest) ? point : deepest;
    }
    return deepest;
}

static float thickness_at(const pt_voxel_grid *solid, float x, float y)
{
    const pt_vec3 point = deepest_at(solid, x, y);
    return pt_voxel_grid_ray_length(solid, point, (pt_vec3){0, 0, 1}) +
           pt_voxel_grid_ray_length(solid, point, (pt_vec3){0, 0, -1});
}

/* Thighs may touch, but there is still a groove between them. */
static bool is_between_legs(const pt_landmark_search *survey, float y)
{
    float beside = 0;
    for (int away = 1; away < (int)(pt_body_height(survey) / 10); away++) {
        beside = pt_maxf(beside, pt_minf(thickness_at(&survey->solid, survey->middle + (float)away, y),
                                         thickness_at(&survey->solid, survey->middle - (float)away, y)));
    }
    return thickness_at(&survey->solid, survey->middle, y) <= 0.55F * beside;
}

/* The level that best parts those between the legs, below it, from the others. */
static float find_crotch(const pt_landmark_search *survey)
{
    int score = 0;
    int best = 0;
    float crotch = survey->floor;
    for (int level = 0; level < (int)(0.62F * pt_body_height(survey)); level++) {
        score += is_between_legs(survey, survey->floor + (float)level) ? 1 : -1;
        if (score > best) {
            best = score;
            crotch = survey->floor + (float)level;
        }
    }
    return crotch;
}

void pt_find_body_core(pt_landmark_search *survey)
{
    survey->middle = find_middle(&survey->solid);

    /* Ears, horns and raised hands are no part of the height. */
    for (int level = 0;
         level < survey->solid.size[1] / 3 && thickness_at(&survey->solid, survey->middle, survey->top) == 0;
         level++) {
        survey->top--;
    }
    survey->crotch = find_crotch(survey);
    survey->core = deepest_at(&survey->solid, survey->middle, survey->crotch);
    for (int level = 0; level < (int)((survey->top - survey->crotch) / 3); level++) {
        const pt_vec3 point = deepest_at(&survey->solid, survey->middle, survey->crotch + (float)level);
        if (pt_voxel_grid_depth(&survey->solid, point) > pt_voxel_grid_depth(&survey->solid, survey->core)) {
            survey->core = point;
        }
    }
}

static pt_cross_section trunk_section(const pt_landmark_search *survey, float y)
{
    pt_cross_section section =
        pt_body_horizontal_section(survey, deepest_at(&survey->solid, survey->middle, y));
    section.centre.x = survey->middle;
    return section;
}

/* The neck is the narrowest place that has a wider one above it. It ends where the cut has grown well past
 * that. */
static void find_neck(pt_landmark_search *survey, float shoulders)
{
    const int count = pt_clamp((int)(survey->top - shoulders), 1, MOST_LEVELS);
    float areas[MOST_LEVELS];
    float widest_above = 0;
    float best_ratio = 1.1F;
    int narrowest = -1;
    for (int i = count - 1; i >= 0; i--) {
        areas[i] = trunk_section(survey, shoulders + (float)i).area;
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
    pt_vec3 *trunk = survey->found.trunk;
    const float neck_z =
        trunk_section(survey, shoulders + (float)(narrowest >= 0 ? narrowest : base)).centre.z;
    const float neck_y = shoulders + pt_maxf((float)base, 1);
    trunk[PT_LANDMARK_NECK] =
        (pt_vec3){survey->middle, neck_y, (neck_z + trunk_section(survey, neck_y).centre.z) / 2};
    trunk[PT_LANDMARK_HEAD] =
        (pt_vec3){survey->middle, pt_maxf(shoulders + (float)skull, neck_y + (float)count / 10), neck_z};
    trunk[PT_LANDMARK_CROWN] = (pt_vec3){survey->middle, survey->top - 1, neck_z};
}

void pt_find_trunk_landmarks(pt_landmark_search *survey)
{
    /* Of the way from the hips to the neck. */
    static const float shares[PT_LANDMARK_NECK] = {0.08F, 0.25F, 0.46F, 0.68F};
    pt_body_landmarks *found = &survey->found;
    const pt_vec3 hips =
        pt_vec3_lerp(found->legs[PT_LEFT][PT_LANDMARK_HIP], found->legs[PT_RIGHT][PT_LANDMARK_HIP], 0.5F);
    const pt_vec3 shoulders = pt_vec3_lerp(found->arms[PT_LEFT][PT_LANDMARK_SHOULDER],
                                           found->arms[PT_RIGHT][PT_LANDMARK_SHOULDER], 0.5F);
    find_neck(survey, shoulders.y);
    for (int i = 0; i < PT_LANDMARK_NECK; i++) {
        /* Half way to a straight line, since a belly or a backpack does not bend the spine. */
        const pt_vec3 straight = pt_vec3_lerp(hips, found->trunk[PT_LANDMARK_NECK], shares[i]);
        found->trunk[i] = pt_vec3_lerp(straight, trunk_section(survey, straight.y).centre, 0.5F);
    }
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        const pt_vec3 breastbone = {survey->middle, shoulders.y,
                                    (shoulders.z + found->trunk[PT_LANDMARK_UPPER_CHEST].z) / 2};
        found->arms[side][PT_LANDMARK_COLLAR] =
            pt_vec3_lerp(breastbone, found->arms[side][PT_LANDMARK_SHOULDER], 0.18F);
    }
    found->floor = (pt_vec3){survey->middle, survey->floor, found->trunk[PT_LANDMARK_PELVIS].z};
}
