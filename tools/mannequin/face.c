#include "face.h"

#include <stddef.h>

#include "bones.h"
#include "expression.h"
#include "head.h"
#include "mouth.h"
#include "paint.h"
#include "weights.h"

enum { EYE_SIDES = 20, GLINT_SIDES = 10, STROKE_SIDES = 6, STROKE_RINGS = 17, LID_ROWS = 8 };

/* How far above the open lashes the eyelid leaves the skin. */
#define LID_ROOT 4.0F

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
            pt_figure_add_vertex(figure, (pt_figure_vertex){position, normal, rings[ring].colour,
                                                            .skin = {{EYE}, {FULL_WEIGHT}}});
        }
    }
    pt_figure_stitch(figure, PT_COUNT_OF(rings), EYE_SIDES);
}

/* Rises from almost 0 at both ends to 1 in the middle. */
static float swell(float along)
{
    return sqrtf(4 * along * (1 - along)) + 0.02F;
}

/* From the nose to the temple, as pt_head_upper_lid takes it. */
static float across_eye(float along)
{
    return 2.08F * along - 1.02F;
}

static stroke_point lashes(float along)
{
    const pt_vec3 rim = pt_head_upper_lid(across_eye(along));
    return (stroke_point){pt_head_front(rim.x, rim.y), (1.2F + 0.8F * along) * swell(along)};
}

/* They lie just under the lower lid's rim, and stand clear of the eyeball on their straight way there. */
static stroke_point shut_lashes(float along)
{
    const pt_vec3 rim = pt_head_lower_lid(across_eye(along));
    pt_vec3 position = pt_head_front(rim.x, rim.y - 0.8F * swell(along));
    position.z += 0.9F * swell(along);
    return (stroke_point){position, (1.3F + 0.6F * along) * swell(along)};
}

static stroke_point brow(float along)
{
    const float height = 1650 + 18 * along - 20 * along * along;
    return (stroke_point){pt_head_front(16 + 38 * along, height), (3.4F - 1.6F * along) * swell(along)};
}

static stroke_point mouth(float along)
{
    const float x = MOUTH_HALF_WIDTH * along;
    return (stroke_point){pt_mouth_upper_lip(x), 1.25F * swell(0.5F + along / 2)};
}

/* A stroke is a flattened tube, half sunk in the skin and shaded as the skin is. */
static pt_figure_vertex stroke_vertex(stroke_point point, int side, pt_vec3 colour)
{
    const pt_vec3 normal = pt_vec3_normalize(pt_vec3_sub(point.position, (pt_vec3){0, 1620, 0}));
    const double angle = 2 * PT_PI * side / STROKE_SIDES;
    pt_vec3 position =
        pt_vec3_mul_add(point.position, normal, pt_minf(point.radius, 1.5F) * (float)pt_sin(angle));
    position.y += point.radius * (float)pt_cos(angle);

    return (pt_figure_vertex){position, normal, colour, .skin = pt_weights_at(point.position)};
}

static void set_blink(pt_figure_vertex *vertex, const pt_figure_vertex *shut)
{
    vertex->offsets[BLINK] = (pt_target_offset){pt_vec3_sub(shut->position, vertex->position),
                                                pt_vec3_sub(shut->normal, vertex->normal)};
}

/* `shut` is the line in a blink, or NULL if it only follows the skin. */
static void add_stroke(pt_figure *figure, stroke *line, stroke *shut, pt_vec3 colour)
{
    for (int ring = 0; ring < STROKE_RINGS; ring++) {
        const float along = (float)ring / (STROKE_RINGS - 1);
        const stroke_point point = line(along);
        for (int side = 0; side < STROKE_SIDES; side++) {
            pt_figure_vertex vertex = stroke_vertex(point, side, colour);
            pt_expression_add(&vertex, point.position);
            if (shut) {
                const pt_figure_vertex shut_vertex = stroke_vertex(shut(along), side, colour);
                set_blink(&vertex, &shut_vertex);
            }
            pt_figure_add_vertex(figure, vertex);
        }
    }
    pt_figure_stitch(figure, STROKE_RINGS, STROKE_SIDES);
}

/* The lid is a sheet from the skin above the eye, at `down` 0, to the lashes, at 1. */
static pt_figure_vertex lid_vertex(stroke *edge, float along, float down)
{
    const pt_vec3 top = lashes(along).position;
    const pt_vec3 bottom = edge(along).position;
    pt_vec3 position = pt_head_front(top.x, top.y + LID_ROOT + (bottom.y - top.y - LID_ROOT) * down);
    const pt_vec3 normal = pt_field_normal(pt_head_sleeping, position);
    const pt_vec3 colour = pt_paint_colour(PALE, position, normal);
    const float lift = edge == lashes ? 0.2F : 0.7F;
    position.z += (0.5F + lift * swell(along)) * pt_ramp(down, 0, 0.15F) - 0.4F;
    return (pt_figure_vertex){position, normal, colour, .skin = {{HEAD}, {FULL_WEIGHT}}};
}

/* At rest it is drawn up into a strip above the lashes. */
static void add_lid(pt_figure *figure)
{
    for (int column = 0; column < STROKE_RINGS; column++) {
        for (int row = 0; row < LID_ROWS; row++) {
            const float along = (float)column / (STROKE_RINGS - 1);
            const float down = (float)row / (LID_ROWS - 1);
            const pt_figure_vertex shut = lid_vertex(shut_lashes, along, down);
            pt_figure_vertex vertex = lid_vertex(lashes, along, down);
            vertex.colour = shut.colour;
            pt_expression_add(&vertex, vertex.position);
            set_blink(&vertex, &shut);
            const int here = figure->vertex_count;
            pt_figure_add_vertex(figure, vertex);
            if (column > 0 && row > 0) {
                pt_figure_add_triangle(figure, here, here - 1, here - 1 - LID_ROWS);
                pt_figure_add_triangle(figure, here, here - 1 - LID_ROWS, here - LID_ROWS);
            }
        }
    }
}

void pt_face_add(pt_figure *figure)
{
    add_eyeball(figure);
    add_lid(figure);
    add_stroke(figure, lashes, shut_lashes, (pt_vec3){66, 42, 32});
    add_stroke(figure, brow, NULL, (pt_vec3){134, 92, 64});
    add_stroke(figure, mouth, NULL, (pt_vec3){146, 86, 68});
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
            figure,
            (pt_figure_vertex){position, normal, {255, 252, 245}, .skin = {{(uint8_t)eye}, {FULL_WEIGHT}}});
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
