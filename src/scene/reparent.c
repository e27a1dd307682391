#include "scene/reparent.h"

#include <string.h>

#include "anim/curve_edit.h"
#include "scene/bake_times.h"
#include "scene/rest.h"

/* A joint that stays put under a parent that turns needs close keys. */
enum { KEYS_A_SECOND = 60 };

/* The armature before and after. */
typedef struct change {
    pt_skeleton before, after;
    int *was; /* by new bone: the old one if it has another parent now, or else PT_NO_BONE */
} change;

static const char *parent_name(const pt_armature *armature, int bone)
{
    const int parent = armature->bones[bone].parent;
    return parent == PT_NO_BONE ? "" : armature->bones[parent].name;
}

static bool begin(change *job, const pt_armature *before, const pt_armature *after, pt_arena *scratch)
{
    const pt_transform upright = pt_armature_upright(before);
    job->was = pt_arena_take(scratch, pt_count(after->bones), sizeof *job->was);
    for (int bone = 0; job->was && bone < pt_count(after->bones); bone++) {
        const int old = pt_armature_find(before, after->bones[bone].name);
        const bool has_moved =
            old != PT_NO_BONE && strcmp(parent_name(before, old), parent_name(after, bone)) != 0;
        job->was[bone] = has_moved ? old : PT_NO_BONE;
    }
    return job->was && pt_skeleton_init(&job->before, before, &upright, scratch) &&
           pt_skeleton_init(&job->after, after, &upright, scratch);
}

static void play(pt_skeleton *skeleton, const pt_action *action, float time)
{
    pt_skeleton_reset_locals(skeleton);
    pt_action_apply(action, time, skeleton);
    pt_skeleton_update(skeleton);
}

/* Puts the joints where they were, parents first, and keys them there. */
static bool key_moment(change *job, const pt_curve **curves, float time)
{
    const pt_bone *bones = job->after.armature->bones;
    bool good = true;
    for (int bone = 0; good && bone < pt_count(bones); bone++) {
        if (job->was[bone] != PT_NO_BONE) {
            const pt_transform old = pt_affine_decompose(&job->before.world[job->was[bone]]);
            pt_skeleton_move(&job->after, bone, old.translation);
            pt_skeleton_orient(&job->after, bone, old.rotation);
            pt_skeleton_update(&job->after);
            good =
                pt_curves_set_key(curves, bones[bone].name, PT_TRANSLATION, time, &job->after.locals[bone]) &&
                pt_curves_set_key(curves, bones[bone].name, PT_ROTATION, time, &job->after.locals[bone]);
        }
    }
    return good;
}

static bool rekey(change *job, const pt_action *old, pt_action *action, const float *times)
{
    const pt_bone *bones = job->after.armature->bones;
    const pt_action carried = {.curves = pt_block_share(action->curves)};
    bool good = true;
    for (int bone = 0; good && bone < pt_count(bones); bone++) {
        good = job->was[bone] == PT_NO_BONE ||
               (pt_curves_drop(&action->curves, bones[bone].name, PT_TRANSLATION) &&
                pt_curves_drop(&action->curves, bones[bone].name, PT_ROTATION));
    }
    for (int key = 0; good && key < pt_count(times); key++) {
        play(&job->before, old, times[key]);
        play(&job->after, &carried, times[key]);
        good = key_moment(job, &action->curves, times[key]);
    }
    pt_block_release(carried.curves);
    return good;
}

static bool keep_action(change *job, const pt_document **document, const pt_document *old, int object,
                        int index, pt_error *error)
{
    const pt_document *playing = pt_document_at_rest(old);
    const float *times = playing && pt_document_set_action(&playing, object, index, error) == PT_OK
                             ? pt_bake_times(playing, KEYS_A_SECOND)
                             : NULL;
    pt_action *action = times ? pt_document_edit_action(document, index) : NULL;
    const bool good = action && rekey(job, &old->actions[index], action, times);
    pt_block_release(times);
    pt_block_release(playing);
    return good;
}

pt_status pt_document_keep_motion(const pt_document **document, const pt_document *old, int object,
                                  pt_error *error)
{
    const pt_armature *before = old->objects[object].armature;
    pt_arena scratch = {0};
    change job;
    bool good = begin(&job, before, (*document)->objects[object].armature, &scratch);
    for (int i = 0; good && i < pt_count(old->actions); i++) {
        const pt_action *action = &old->actions[i];
        if (pt_document_action_is_for(old, i, object) && !action->strips && pt_count(action->curves) > 0) {
            good = keep_action(&job, document, old, object, i, error);
        }
    }
    pt_arena_release(&scratch);
    return good ? pt_document_refresh_strips(document, error) : pt_fail_memory(error);
}
