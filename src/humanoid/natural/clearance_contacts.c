#include "humanoid/natural/clearance_contacts.h"

#include "humanoid/natural/clearance_piercing.h"

/* The least cosine by which the room before a capsule is converted to the direction of the push. */
static const float GRAZING = 0.5F;

typedef struct limb_contact_search {
    pt_limb_contacts *contacts;
    const pt_clearance_model *model;
    bool is_start;
    float margin;
    pt_vec3 centres[PT_MAX_LIMB_SPHERES];
    pt_piercing piercing;
} limb_contact_search;

static void add_contact(const limb_contact_search *search, pt_limb_contact contact)
{
    if (contact.depth > -search->margin && search->contacts->count < PT_MAX_LIMB_CONTACTS) {
        search->contacts->list[search->contacts->count++] = contact;
    }
}

/* Pushing away from the axis would flip as a limb crosses it. So the push is away from a point behind the
 * axis, and as far as it takes to leave the capsule that way. */
static void touch_capsule(const limb_contact_search *search, int sphere, int index,
                          const pt_tapered_capsule *capsule)
{
    const pt_near_solid *solid = &search->model->solids[index];
    const pt_limb_sphere *own = &search->model->spheres[sphere];
    const float along = pt_capsule_from_point(capsule, search->centres[sphere]).along;
    const pt_vec3 offset = pt_vec3_sub(search->centres[sphere], pt_capsule_point(capsule, along));
    const float radius = pt_capsule_radius(capsule, along) + own->radius - solid->allowed[own->part];
    const float distance = pt_vec3_length(offset);
    if (radius <= 0 || distance - radius > search->margin) {
        return;
    }
    const pt_vec3 pushed = pt_vec3_mul_add(offset, solid->escape, solid->bias * radius);
    const pt_vec3 direction = pt_vec3_length(pushed) > 0 ? pt_vec3_normalize(pushed) : pt_vec3_axis(1);
    const float ahead = pt_vec3_dot(offset, direction);
    const float depth = distance < radius
                            ? sqrtf(ahead * ahead + radius * radius - distance * distance) - ahead
                            : (radius - distance) * distance / pt_maxf(ahead, GRAZING * distance);
    add_contact(search, (pt_limb_contact){sphere, index, direction, depth});
}

static void touch_box(const limb_contact_search *search, int sphere, int index, const pt_rounded_box *box)
{
    const pt_limb_sphere *own = &search->model->spheres[sphere];
    pt_limb_contact contact = {.sphere = sphere, .solid = index};
    const float distance = pt_rounded_box_distance(box, search->centres[sphere], &contact.direction);
    contact.depth = own->radius - distance - search->model->solids[index].allowed[own->part];
    add_contact(search, contact);
}

static void touch_solid(const limb_contact_search *search, int part, pt_vec3 middle, int index)
{
    const pt_limb_capsule *own = &search->model->parts[part];
    const pt_near_solid *solid = &search->model->solids[index];
    const pt_obstacle *obstacle = search->is_start ? &solid->at_start : &solid->now;
    const float reach = own->reach + search->margin;
    const pt_vec3 offset = pt_vec3_sub(middle, obstacle->centre);
    if (!isfinite(solid->allowed[part]) ||
        pt_vec3_dot(offset, offset) > (reach + obstacle->reach) * (reach + obstacle->reach) ||
        pt_point_from_obstacle(middle, obstacle).gap > reach) {
        return;
    }
    for (int sphere = own->first; sphere < own->end; sphere++) {
        if (!obstacle->is_box) {
            touch_capsule(search, sphere, index, &obstacle->capsule);
        } else if (!search->piercing.is_caught[sphere]) {
            touch_box(search, sphere, index, &obstacle->box);
        }
    }
}

static void search_contacts(limb_contact_search *search, const pt_body_pose *pose)
{
    const pt_clearance_model *model = search->model;
    const pt_piercing *piercing = &search->piercing;
    search->contacts->count = 0;
    for (int sphere = 0; sphere < model->sphere_count; sphere++) {
        search->centres[sphere] = pt_clearance_sphere_centre(model, pose, sphere);
    }
    pt_piercing_find(&search->piercing, model, search->centres);
    for (int sphere = 0; sphere < model->sphere_count; sphere++) {
        const pt_limb_sphere *own = &model->spheres[sphere];
        if (piercing->is_caught[sphere]) {
            const float depth =
                piercing->depths[sphere] + own->radius - model->solids[piercing->solid].allowed[own->part];
            add_contact(search, (pt_limb_contact){sphere, piercing->solid, piercing->direction, depth});
        }
    }
    for (int part = 0; part < model->part_count; part++) {
        const pt_limb_capsule *own = &model->parts[part];
        const pt_vec3 middle = pt_vec3_lerp(search->centres[own->first], search->centres[own->end - 1], 0.5F);
        for (int index = 0; index < model->solid_count; index++) {
            touch_solid(search, part, middle, index);
        }
    }
}

void pt_limb_contacts_find(pt_limb_contacts *contacts, const pt_clearance_model *model,
                           const pt_body_pose *pose, float margin)
{
    limb_contact_search search = {contacts, model, .margin = margin};
    search_contacts(&search, pose);
}

void pt_limb_contacts_at_start(pt_limb_contacts *contacts, const pt_clearance_model *model,
                               const pt_body *body)
{
    limb_contact_search search = {contacts, model, .is_start = true};
    search_contacts(&search, &body->start);
}
