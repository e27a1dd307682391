#include "face.h"

#include "bones.h"
#include "head.h"
#include "weights.h"

enum { EYE_SIDES = 20, GLINT_SIDES = 10, STROKE_SIDES = 6, STROKE_RINGS = 17 };

/* A point on a drawn line, and half its width there. */
typedef struct stroke_point {
    pt_vec3 position;
    float radius;
} stroke_point;

/* `along` runs from 0 to 1, away from the centre line. */
typedef stroke_point stroke(float along);

static void add_eyeball(pt_figure *figure)
{
    /* From the back to the pupil, by the angle from the line of sight. */
    static const struct {
        double degrees;
        pt_vec3 colour;
    } rings[] = {
        {179.9, {225, 210, 195}}, {130, {225, 210, 195}}, {90, {225, 210, 195}},   {70, {235, 224, 210}},
        {52, {244, 236, 224}},    {36, {250, 245, 236}},  {23.6, {250, 245, 236}}, {22.5, {44, 28, 22}},
        {19, {84, 52, 34}},       {12, {104, 66, 40}},    {11, {22, 16, 16}},      {0.1, {22, 16, 16}},
    };
    for (int ring = 0; ring < PT_COUNT_OF(rings); ring++) {
        const double tilt = pt_radians(rings[ring].degrees);
        for (int side = 0; side < EYE_SIDES; side++) {
            const double angle = 2 * PT_PI * side / EYE_SIDES;
            const pt_vec3 normal = {(float)(pt_sin(tilt) * pt_cos(angle)),
                                    (float)(pt_sin(tilt) * pt_sin(angle)), (float)pt_cos(tilt)};
            const pt_vec3 position = pt_vec3_mul_add(pt_bone_head(EYE), normal, EYE_RADIUS);
            pt_figure_add_vertex(
                figure, (pt_figure_vertex){position, normal, rings[ring].colour, {{EYE}, {FULL_WEIGHT}}});
        }
    }
    pt_figure_stitch(figure, PT_COUNT_OF(rings), EYE_SIDES);
}

/* Where a line from the front meets the head. */
static pt_vec3 on_face(float x, float y)
{
    pt_vec3 point = {x, y, 130};
    for (int step = 0; step < 40; step++) {
        point.z -= 0.6F * pt_head_sleeping(point);
    }
    return point;
}

/* Rises from almost 0 at both ends to 1 in the middle. */
static float swell(float along)
{
    return sqrtf(4 * along * (1 - along)) + 0.02F;
}

static stroke_point lashes(float along)
{
    const pt_vec3 rim = pt_head_upper_lid(2.08F * along - 1.02F);
    return (stroke_point){on_face(rim.x, rim.y), (1.2F + 0.8F * along) * swell(along)};
}

static stroke_point brow(float along)
{
    const float height = 1650 + 18 * along - 20 * along * along;
    return (stroke_point){on_face(16 + 38 * along, height), (3.4F - 1.6F * along) * swell(along)};
}

static stroke_point mouth(float along)
{
    const float x = 24.5F * along;
    return (stroke_point){on_face(x, pt_head_smile(x)), 1.25F * swell(0.5F + along / 2)};
}

/* A flattened tube, half sunk in the skin and shaded as the skin is. */
static void add_stroke(pt_figure *figure, stroke *line, pt_vec3 colour)
{
    for (int ring = 0; ring < STROKE_RINGS; ring++) {
        const stroke_point point = line((float)ring / (STROKE_RINGS - 1));
        const pt_vec3 normal = pt_vec3_normalize(pt_vec3_sub(point.position, (pt_vec3){0, 1620, 0}));
        for (int side = 0; side < STROKE_SIDES; side++) {
            const double angle = 2 * PT_PI * side / STROKE_SIDES;
            pt_vec3 position =
                pt_vec3_mul_add(point.position, normal, pt_minf(point.radius, 1.5F) * (float)pt_sin(angle));
            position.y += point.radius * (float)pt_cos(angle);
            pt_figure_add_vertex(figure,
                                 (pt_figure_vertex){position, normal, colour, pt_weights_at(position)});
        }
    }
    pt_figure_stitch(figure, STROKE_RINGS, STROKE_SIDES);
}

void pt_face_add(pt_figure *figure)
{
    add_eyeball(figure);
    add_stroke(figure, lashes, (pt_vec3){66, 42, 32});
    add_stroke(figure, brow, (pt_vec3){134, 92, 64});
    add_stroke(figure, mouth, (pt_vec3){146, 86, 68});
}

static void add_glint(pt_figure *figure, int eye)
{
    const pt_vec3 centre = {-0.13F, 0.13F, 1};
    const int first = figure->vertex_count;
    for (int side = 0; side < GLINT_SIDES; side++) {
        const double angle = 2 * PT_PI * side / GLINT_SIDES;
        const pt_vec3 outward = {(float)pt_cos(angle), (float)pt_sin(angle), 0};
        const pt_vec3 normal = pt_vec3_normalize(pt_vec3_mul_add(centre, outward, 0.075F));
        const pt_vec3 position = pt_vec3_mul_add(pt_rest_bone_at(eye).head, normal, EYE_RADIUS + 0.4F);
        pt_figure_add_vertex(
            figure, (pt_figure_vertex){position, normal, {255, 252, 245}, {{(uint8_t)eye}, {FULL_WEIGHT}}});
    }
    for (int side = 2; side < GLINT_SIDES; side++) {
        pt_figure_add_triangle(figure, first, first + side - 1, first + side);
    }
}

void pt_face_add_glints(pt_figure *figure)
{
    add_glint(figure, EYE);
    add_glint(figure, pt_bone_twin(EYE));
}
