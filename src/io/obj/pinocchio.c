/* The file's joints are points, and its weights belong to the bones between them. Here each such bone becomes
 * a joint at its upper end, and the last point of each branch one more. */
#include "io/obj/pinocchio.h"

#include <stdio.h>
#include <string.h>

#include "io/common/sidecar_path.h"

enum { MAX_POINTS = 1024, HUMAN_POINTS = 18, HUMAN_HIPS = 2 };

/* The usual human is rooted at its shoulders, and is hung from its hips here. Its "left" is its own right. */
static const int HUMAN_PARENTS[HUMAN_POINTS] = {-1, 0, 1, 0, 2, 4, 5, 6, 2, 8, 9, 10, 0, 12, 13, 0, 15, 16};
static const char *const HUMAN_BONES[HUMAN_POINTS] = {
    "chest",      "spine",       "hips",      "head",       "pelvis.R",    "thigh.R",
    "shin.R",     "foot.R",      "pelvis.L",  "thigh.L",    "shin.L",      "foot.L",
    "shoulder.R", "upper_arm.R", "forearm.R", "shoulder.L", "upper_arm.L", "forearm.L"};
static const char *const HUMAN_ENDS[HUMAN_POINTS] = {
    [3] = "head_end", [7] = "toe.R", [11] = "toe.L", [14] = "hand.R", [17] = "hand.L"};

typedef struct pinocchio_rig {
    int count, root;
    pt_vec3 points[MAX_POINTS];
    int parents[MAX_POINTS];
    bool is_human;
    int columns[MAX_POINTS]; /* the joint for each column of the weights */
} pinocchio_rig;

bool pt_pinocchio_has_sidecar(const pt_source *obj)
{
    return pt_sidecar_exists(obj->path, "skeleton.out") || pt_sidecar_exists(obj->path, "attachment.out");
}

static void read_points(pt_tokenizer *tokens, pinocchio_rig *rig)
{
    float row[5] = {0};
    rig->root = PT_NO_BONE;
    while (pt_tokenizer_next_line(tokens) && pt_tokenizer_floats(tokens, row, 5, 5)) {
        if (rig->count == MAX_POINTS || row[0] != (float)rig->count || row[4] < -1 || row[4] >= MAX_POINTS) {
            pt_tokenizer_fail(tokens, "a row is an index from 0 to %d in order, x, y, z and a parent",
                              MAX_POINTS - 1);
            return;
        }
        rig->root = row[4] < 0 ? rig->count : rig->root;
        rig->points[rig->count] = (pt_vec3){row[1], row[2], row[3]};
        rig->parents[rig->count++] = (int)floorf(row[4]);
    }
    rig->is_human =
        rig->count == HUMAN_POINTS && memcmp(rig->parents, HUMAN_PARENTS, sizeof HUMAN_PARENTS) == 0;
}

static bool add_joint(pt_model_builder *model_builder, const char *known, const char *stem, int point,
                      int parent, pt_vec3 head)
{
    char name[32];
    snprintf(name, sizeof name, "%s_%d", stem, point);
    return pt_model_builder_add_joint(model_builder, pt_block_from_text(known ? known : name), parent,
                                      (pt_transform){head, PT_QUAT_IDENTITY, {1, 1, 1}});
}

/* Adds the bones that start at a point, and queues their other ends. `joints` has the bone that ends at
 * each point. */
static bool add_child_bones(pinocchio_rig *rig, pt_model_builder *model_builder, int point, int *joints,
                            int *queue, int *queued)
{
    const int before = *queued;
    for (int next = 0; next < rig->count; next++) {
        if (joints[next] != PT_NO_BONE || (rig->parents[next] != point && rig->parents[point] != next)) {
            continue;
        }
        const int lower = rig->parents[next] == point ? next : point;
        joints[next] = rig->columns[lower - (lower > rig->root)] = pt_count(model_builder->bones);
        queue[(*queued)++] = next;
        if (!add_joint(model_builder, rig->is_human ? HUMAN_BONES[next] : NULL, "bone", next, joints[point],
                       rig->points[point])) {
            return false;
        }
    }
    return *queued > before || add_joint(model_builder, rig->is_human ? HUMAN_ENDS[point] : NULL, "end",
                                         point, joints[point], rig->points[point]);
}

static void build_joints(pt_tokenizer *tokens, pinocchio_rig *rig, pt_model_builder *model_builder)
{
    int joints[MAX_POINTS];
    int queue[MAX_POINTS] = {rig->is_human ? HUMAN_HIPS : rig->root};
    int queued = 1;
    for (int point = 0; point < rig->count; point++) {
        joints[point] = point == queue[0] ? 0 : PT_NO_BONE;
    }
    bool good = rig->root != PT_NO_BONE && add_joint(model_builder, rig->is_human ? "hips" : "root", "", 0,
                                                     PT_NO_BONE, rig->points[queue[0]]);
    for (int i = 0; good && i < queued; i++) {
        good = add_child_bones(rig, model_builder, queue[i], joints, queue, &queued);
    }
    if (!good && rig->root != PT_NO_BONE) {
        pt_tokenizer_fail_memory(tokens);
    }
    if (!good || queued < rig->count || rig->count < 2) {
        pt_tokenizer_fail(tokens, "the joints are not one tree of two or more");
    }
}

static void read_weights(pt_tokenizer *tokens, const pinocchio_rig *rig, pt_weight_rows *rows)
{
    float row[MAX_POINTS];
    while (pt_tokenizer_next_line(tokens) &&
           pt_tokenizer_floats(tokens, row, rig->count - 1, rig->count - 1)) {
        bool good = true;
        for (int column = 0; good && column < rig->count - 1; column++) {
            good = row[column] <= 0 || pt_weight_rows_add(rows, rig->columns[column], row[column]);
        }
        if (!good || !pt_weight_rows_end(rows)) {
            pt_tokenizer_fail_memory(tokens);
        }
    }
}

pt_status pt_pinocchio_read(const pt_source *obj, pt_model_builder *model_builder, pt_weight_rows *rows,
                            pt_error *error)
{
    static const char *const NAMES[] = {"skeleton.out", "attachment.out"};
    pinocchio_rig rig = {.count = 0};
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < PT_COUNT_OF(NAMES); i++) {
        pt_buffer text = {0};
        status = pt_sidecar_read(obj, NAMES[i], &text, error);
        if (status == PT_OK) {
            pt_tokenizer tokens = pt_tokenizer_open(text.bytes, text.size, "#", error);
            if (i == 0) {
                read_points(&tokens, &rig);
                build_joints(&tokens, &rig, model_builder);
            } else {
                read_weights(&tokens, &rig, rows);
            }
            status = tokens.failed ? pt_fail_in(error, NAMES[i]) : PT_OK;
        }
        pt_buffer_release(&text);
    }
    return status;
}
