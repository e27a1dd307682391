#include "autorig/centreline.h"

pt_centreline pt_centreline_through(const pt_vec3 *points, int count)
{
    pt_centreline line = {0};
    for (int i = 1; i < count; i++) {
        line.length += pt_vec3_distance(points[i - 1], points[i]);
    }
    int from = 0;
    float passed = 0;
    for (int i = 0; i < PT_CENTRELINE_POINTS; i++) {
        const float wanted = line.length * (float)i / (PT_CENTRELINE_POINTS - 1);
        while (from + 2 < count && passed + pt_vec3_distance(points[from], points[from + 1]) < wanted) {
            passed += pt_vec3_distance(points[from], points[from + 1]);
            from++;
        }
        const pt_vec3 to = points[pt_min(from + 1, count - 1)];
        const float span = pt_vec3_distance(points[from], to);
        line.points[i] = pt_vec3_lerp(points[from], to, span > 0 ? (wanted - passed) / span : 0);
    }
    return line;
}

pt_vec3 pt_centreline_at(const pt_centreline *line, float distance)
{
    const float index =
        line->length > 0 ? pt_clampf(distance / line->length, 0, 1) * (PT_CENTRELINE_POINTS - 1) : 0;
    const int before = pt_min((int)index, PT_CENTRELINE_POINTS - 2);
    return pt_vec3_lerp(line->points[before], line->points[before + 1], index - (float)before);
}

pt_vec3 pt_centreline_direction(const pt_centreline *line, float distance, float span)
{
    const pt_vec3 chord =
        pt_vec3_sub(pt_centreline_at(line, distance + span), pt_centreline_at(line, distance - span));
    return pt_vec3_length(chord) > 0 ? pt_vec3_normalize(chord) : pt_vec3_axis(1);
}

pt_cross_section pt_centreline_section(const pt_centreline *line, const pt_voxel_grid *grid, float distance)
{
    const pt_section_plane plane = {.point = pt_centreline_at(line, distance),
                                    .normal = pt_centreline_direction(line, distance, line->length / 10)};
    return pt_voxel_grid_section(grid, &plane);
}
