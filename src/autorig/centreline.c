#include "autorig/centreline.h"

pt_centreline pt_centreline_through(const pt_vec3 *points, int count)
{
    pt_centreline track = {0};
    for (int i = 1; i < count; i++) {
        track.length += pt_vec3_distance(points[i - 1], points[i]);
    }
    int from = 0;
    float passed = 0;
    for (int i = 0; i < PT_CENTRELINE_POINTS; i++) {
        const float wanted = track.length * (float)i / (PT_CENTRELINE_POINTS - 1);
        while (from + 2 < count && passed + pt_vec3_distance(points[from], points[from + 1]) < wanted) {
            passed += pt_vec3_distance(points[from], points[from + 1]);
            from++;
        }
        const pt_vec3 to = points[pt_min(from + 1, count - 1)];
        const float span = pt_vec3_distance(points[from], to);
        track.points[i] = pt_vec3_lerp(points[from], to, span > 0 ? (wanted - passed) / span : 0);
    }
    return track;
}

pt_vec3 pt_centreline_at(const pt_centreline *track, float distance)
{
    const float place =
        track->length > 0 ? pt_clampf(distance / track->length, 0, 1) * (PT_CENTRELINE_POINTS - 1) : 0;
    const int before = pt_min((int)place, PT_CENTRELINE_POINTS - 2);
    return pt_vec3_lerp(track->points[before], track->points[before + 1], place - (float)before);
}

pt_vec3 pt_centreline_direction(const pt_centreline *track, float distance, float span)
{
    const pt_vec3 chord =
        pt_vec3_sub(pt_centreline_at(track, distance + span), pt_centreline_at(track, distance - span));
    return pt_vec3_length(chord) > 0 ? pt_vec3_normalize(chord) : pt_vec3_axis(1);
}

pt_cross_section pt_centreline_section(const pt_centreline *track, const pt_voxel_grid *solid, float distance)
{
    const pt_section_plane slice = {.point = pt_centreline_at(track, distance),
                                    .normal = pt_centreline_direction(track, distance, track->length / 10)};
    return pt_voxel_grid_section(solid, &slice);
}
