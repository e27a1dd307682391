#include "render/grid/common_scale.h"

#include <stdlib.h>

#include "ops/rest_measurements.h"

/* Characters share a scale if their sizes at rest are within this factor of the group's first. */
static const float MAX_SIZE_RATIO = 3;

typedef struct group_member {
    float size;
    int group; /* the index of the group's first shot */
} group_member;

static pt_status find_groups(const pt_shot *shots, int count, group_member *members, pt_error *error)
{
    for (int i = 0; i < count; i++) {
        pt_box rest;
        if (pt_object_rest_bounds(shots[i].document, 0, &rest, error) != PT_OK) {
            return error->status;
        }
        const float size = pt_box_longest_side(&rest);
        members[i] = (group_member){size, i};
        for (int first = 0; first < i && members[i].group == i; first++) {
            const float other = members[first].size;
            if (members[first].group == first &&
                pt_maxf(size, other) <= MAX_SIZE_RATIO * pt_minf(size, other)) {
                members[i].group = first;
            }
        }
    }
    return PT_OK;
}

/* Half the picture's height at the pivot, in world units. */
static float half_extent(const pt_framing *framing)
{
    return framing->distance * framing->half_height;
}

/* How far the middle of the floor is above the middle of the picture, in world units. */
static float floor_line(const pt_shot *shot)
{
    const pt_vec3 up = pt_orbit_camera_axes(&shot->settings.orbit, 0).up;
    return pt_vec3_dot(pt_vec3_sub(shot->framing.ground_centre, shot->framing.pivot), up);
}

/* The room that moving back gains is used to bring the floor toward the widest shot's, so nothing is cropped.
 */
static void match_scale(pt_shot *shot, const pt_shot *widest)
{
    pt_framing *framing = &shot->framing;
    const float room = PT_DEFAULT_FILL * (half_extent(&widest->framing) - half_extent(framing));
    const float rise = pt_clampf(floor_line(shot) - floor_line(widest), -room, room);
    framing->pivot = pt_vec3_mul_add(framing->pivot, pt_orbit_camera_axes(&shot->settings.orbit, 0).up, rise);
    framing->distance = half_extent(&widest->framing) / framing->half_height;
}

/* The floor is chequered where the camera has a dolly. If any panel has one, the others get one that stands
 * still, so that all floors look alike. */
static void match_floors(pt_shot *shots, const group_member *members, int count, int group)
{
    float side = 0;
    for (int i = group; i < count && side == 0; i++) {
        side =
            members[i].group == group && shots[i].framing.dolly.steps > 0 ? shots[i].framing.checker_side : 0;
    }
    for (int i = group; i < count && side > 0; i++) {
        pt_framing *framing = &shots[i].framing;
        if (members[i].group == group && framing->dolly.steps == 0) {
            framing->dolly = (pt_dolly){.steps = 1, .seconds = 1};
            framing->checker_side = side;
        }
    }
}

pt_status pt_shots_share_scale(pt_shot *shots, int count, pt_error *error)
{
    group_member *members = calloc((size_t)count, sizeof *members);
    const pt_status status = members ? find_groups(shots, count, members, error) : pt_fail_memory(error);
    for (int group = 0; status == PT_OK && group < count; group++) {
        match_floors(shots, members, count, group);
        int widest = group;
        for (int i = group; i < count; i++) {
            const bool is_wider = half_extent(&shots[i].framing) > half_extent(&shots[widest].framing);
            widest = members[i].group == group && is_wider ? i : widest;
        }
        for (int i = group; i < count; i++) {
            if (members[i].group == group && i != widest) {
                match_scale(&shots[i], &shots[widest]);
            }
        }
    }
    free(members);
    return status;
}
