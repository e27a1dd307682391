#include "io/motion/features.h"

/* The first columns. TURN is half the change of heading in radians, and the steps lead to the next frame. */
enum { TURN, STEP_X, STEP_Z, ROOT_HEIGHT, JOINTS };

bool pt_features_fit(const pt_joint_layout *layout, int width)
{
    static const char WITH_FEATURES[] = "humanml3d|kit|smplh|" PT_LAYOUT_CUSTOM;
    return width == 12 * layout->count - 1 && layout->stored == layout->count &&
           pt_text_choice(layout->name, WITH_FEATURES) >= 0;
}

int pt_features_used(const pt_joint_layout *layout)
{
    return JOINTS + 3 * (layout->count - 1);
}

/* The root's path is a running sum, so it is kept in doubles. */
typedef struct root_state {
    double half_heading, sine, cosine;
    double x, z;
    double turn, step_x, step_z; /* from the latest finite row */
} root_state;

static void advance(root_state *root, const float *row)
{
    if (isfinite(row[TURN]) && isfinite(row[STEP_X]) && isfinite(row[STEP_Z])) {
        root->turn = fmod((double)row[TURN], 2 * PT_PI);
        root->step_x = (double)row[STEP_X];
        root->step_z = (double)row[STEP_Z];
    }
    root->half_heading += root->turn;
    root->sine = pt_sin(-2 * root->half_heading);
    root->cosine = pt_cos(-2 * root->half_heading);
    root->x += root->cosine * root->step_x + root->sine * root->step_z;
    root->z += root->cosine * root->step_z - root->sine * root->step_x;
}

static pt_vec3 place(const root_state *root, const float local[3])
{
    const double x = (double)local[0];
    const double z = (double)local[2];
    return (pt_vec3){(float)(root->x + root->cosine * x + root->sine * z), local[1],
                     (float)(root->z + root->cosine * z - root->sine * x)};
}

void pt_features_decode(const pt_joint_layout *layout, const float *rows, int frames, pt_vec3 *positions)
{
    root_state root = {.cosine = 1};
    for (int frame = 0; frame < frames; frame++) {
        const float *row = rows + (size_t)frame * (size_t)pt_features_used(layout);
        const bool moves = isfinite(row[TURN]) && isfinite(row[STEP_X]) && isfinite(row[STEP_Z]);
        *positions++ = place(&root, (const float[]){0, moves ? row[ROOT_HEIGHT] : NAN, 0});
        for (int joint = 1; joint < layout->count; joint++) {
            *positions++ = place(&root, row + JOINTS + 3 * (joint - 1));
        }
        advance(&root, row);
    }
}
