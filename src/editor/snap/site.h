/* A site: the point of a surface that a joint is snapped to. */
#ifndef PT_EDITOR_SNAP_SITE_H
#define PT_EDITOR_SNAP_SITE_H

#include "editor/snap/scene.h"

/* The vectors are in world space. */
typedef struct pt_snap_site {
    pt_vec3 point, normal;
    pt_vec3 fingers, elbow; /* where those point for a hand on the site; zero leaves the choice open */
    bool is_floor;          /* whatever stands on the floor there is ignored */

    pt_role_set ignored; /* the parts of the active object that are not touched */

    pt_bone_handle anchor; /* the joint that the site moves with, or PT_NO_OBJECT */
    pt_affine into_anchor;
} pt_snap_site;

/* A site that moves with the triangle that was hit. */
pt_snap_site pt_snap_site_at(const pt_snap_scene *scene, pt_bone_handle anchor, pt_vec3 point,
                             pt_vec3 normal);

/* Where the site has been taken by its anchor, in the scene's skeletons as they are now. */
pt_snap_site pt_snap_site_now(const pt_snap_scene *scene, const pt_snap_site *site);

/* The part of a joint's skin that is put on a site: a palm, a sole, the point of an elbow and so on. */
typedef struct pt_snap_pad {
    int joint;
    int limb_top; /* the skin at and below this joint is no surface to rest on */
    pt_patch skin;
    pt_vec3 centre;
    float size;

    /* For a humanoid's hand or foot, the way that the palm or sole faces and the fingers or toes point. Zero
     * for other joints, which keep their rotation. */
    pt_vec3 facing, along;
} pt_snap_pad;

pt_snap_pad pt_snap_pad_of(pt_snap_scene *scene, int joint);

static inline bool pt_snap_pad_is_flat(const pt_snap_pad *pad)
{
    return pt_vec3_length(pad->facing) > 0;
}

/* The surfaces around a site that a pad may touch. */
pt_patch pt_snap_site_surface(pt_snap_scene *scene, const pt_snap_site *site, const pt_snap_pad *pad);

/* The floor, or the first surface, straight below a pad. A pad that has sunk in finds what it is in. */
pt_snap_site pt_snap_site_on_floor(const pt_snap_scene *scene, const pt_snap_pad *pad);
pt_snap_site pt_snap_site_below(pt_snap_scene *scene, const pt_snap_pad *pad);

pt_snap_site pt_snap_site_nearest(pt_snap_scene *scene, const pt_snap_pad *pad);

/* On an object, where its top is preferred, or on the skin of a joint, at the side that faces the pad. False
 * if the target has no surface. */
bool pt_snap_site_on_target(pt_snap_scene *scene, const pt_snap_pad *pad, pt_bone_handle target,
                            pt_snap_site *site);

#endif
