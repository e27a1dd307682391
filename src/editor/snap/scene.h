/* The scene as snapping sees it: every posed surface as triangles, the floor, and the active object's
 * skeleton, which the caller may change and then store. */
#ifndef PT_EDITOR_SNAP_SCENE_H
#define PT_EDITOR_SNAP_SCENE_H

#include <stdint.h>

#include "editor/editor.h"
#include "humanoid/shape/body_shape.h"
#include "ops/snap/figure.h"
#include "ops/snap/patch.h"

/* A bit for each role. */
typedef uint64_t pt_role_set;

#define PT_ROLE_BIT(role) ((pt_role_set)1 << (role))
#define PT_BOTH_ROLE_BITS(left) (PT_ROLE_BIT(left) | PT_ROLE_BIT((left) + PT_ROLE_RIGHT_EYE - PT_ROLE_EYE))
#define PT_ROLE_RANGE(first, last) (PT_ROLE_BIT((last) + 1) - PT_ROLE_BIT(first))
#define PT_ALL_ROLES PT_ROLE_RANGE(PT_ROLE_NONE, PT_ROLE_COUNT - 1)
#define PT_ARM_ROLES(side) \
    PT_ROLE_RANGE(pt_role_on(PT_ROLE_UPPER_ARM, side), pt_role_on(PT_ROLE_UPPER_LEG, side) - 1)
#define PT_LEG_ROLES (PT_BOTH_ROLE_BITS(PT_ROLE_UPPER_LEG) | PT_BOTH_ROLE_BITS(PT_ROLE_LOWER_LEG))
#define PT_LEG_AND_FOOT_ROLES \
    (PT_LEG_ROLES | PT_BOTH_ROLE_BITS(PT_ROLE_FOOT) | PT_BOTH_ROLE_BITS(PT_ROLE_TOES))
#define PT_HEAD_ROLES (PT_ROLE_BIT(PT_ROLE_HEAD) | PT_ROLE_BIT(PT_ROLE_JAW))

/* Patches, skeletons and the figure last until the next refresh. */
typedef struct pt_snap_scene {
    pt_editor *editor;
    const pt_document *document; /* owned: the one that `posed` is from */
    pt_evaluation posed;
    pt_patch_memory memory;
    pt_patch all;   /* with the floor, and without the rigid things that a humanoid carries */
    pt_patch floor; /* a part of `all` */
    float floor_height;

    pt_arena lasting; /* for what must outlive a refresh */
    pt_humanoid humanoid;
    pt_body_shape shape; /* a humanoid's */
    pt_figure figure;    /* its humanoid is NULL if the active object is none */
} pt_snap_scene;

/* `falling` is as for pt_find_floor. The caller closes the scene, also on failure. */
pt_status pt_snap_scene_open(pt_snap_scene *scene, pt_editor *editor, bool falling, pt_error *error);

/* Returns `status`, unless memory ran out for a patch. */
pt_status pt_snap_scene_close(pt_snap_scene *scene, pt_status status, pt_error *error);

/* Evaluates the editor's document again. */
pt_status pt_snap_scene_refresh(pt_snap_scene *scene, pt_error *error);

/* Stores the figure's skeleton, within the limits that the user has set, and refreshes. The pins of some
 * roles move with their joints, and their poles are removed. All other pins hold. */
pt_status pt_snap_scene_store(pt_snap_scene *scene, pt_role_set pins, pt_error *error);

/* Whether an object hangs from, or is held by, a joint of the active object at or below `top`. Here and
 * below, PT_NO_BONE stands for the whole object. */
bool pt_snap_scene_is_carried(const pt_snap_scene *scene, int object, int top);

/* The skin of the active object's joints at and below `top`. */
pt_patch pt_snap_scene_skin_below(pt_snap_scene *scene, int top);

/* Everything but that skin and what those joints carry. */
pt_patch pt_snap_scene_apart_from(pt_snap_scene *scene, int top);

/* The skin of some of a humanoid's roles, and of the joints without roles below them. */
pt_patch pt_snap_scene_skin_of_roles(pt_snap_scene *scene, int object, pt_role_set roles);

/* Whether a joint is of the active object, and at or below one of the roles with no other role between. */
bool pt_snap_scene_has_role(const pt_snap_scene *scene, pt_bone_handle joint, pt_role_set roles);

#endif
