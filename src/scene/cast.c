#include "scene/cast.h"

#include <stdlib.h>

/* The action, if the object has a bone of it. */
static int if_bound(const pt_document *document, int object, int action)
{
    const bool bound =
        action != PT_NO_ACTION &&
        pt_action_bound_curves(&document->actions[action], document->objects[object].armature) > 0;
    return bound ? action : PT_NO_ACTION;
}

/* Trades the reference for one in which the object plays this action. */
static const pt_document *give_part(const pt_document *document, int object, int action)
{
    if (action == PT_NO_ACTION && document->objects[object].action == PT_NO_ACTION) {
        return document;
    }
    const pt_document *cast = pt_document_unedited(document, object);
    pt_block_release(document);
    pt_object *player = cast ? pt_document_edit_object(&cast, object) : NULL;
    if (!player) {
        pt_block_release(cast);
        return NULL;
    }
    player->action = action;
    return cast;
}

const pt_document *pt_cast_action(const pt_document *document, int action)
{
    const pt_document *cast = pt_block_share(document);
    for (int object = 0; cast && object < pt_count(document->objects); object++) {
        cast = give_part(cast, object, if_bound(document, object, action));
    }
    return cast;
}

const pt_document *pt_cast_scene(const pt_document *document)
{
    const pt_document *cast = pt_block_share(document);
    for (int object = 0; cast && object < pt_count(document->objects); object++) {
        cast = give_part(cast, object, if_bound(document, object, document->objects[object].action));
    }
    return cast;
}

bool pt_cast_is_mixed(const pt_document *document)
{
    const pt_object *objects = document->objects;
    int played = PT_NO_ACTION;
    for (int object = 0; played == PT_NO_ACTION && object < pt_count(objects); object++) {
        played = if_bound(document, object, objects[object].action);
    }
    bool mixed = false;
    for (int object = 0; object < pt_count(objects); object++) {
        mixed |= if_bound(document, object, objects[object].action) != if_bound(document, object, played);
    }
    return mixed;
}

/* A search through the objects. */
typedef struct search {
    const pt_document *document;
    bool *found;
    int *order; /* in which they were found */
    int count;
} search;

static void follow(search *job, int holder, const pt_address *address)
{
    pt_spot spot;
    if (pt_document_resolve(job->document, holder, address, &spot) && !job->found[spot.object]) {
        job->found[spot.object] = true;
        job->order[job->count++] = spot.object;
    }
}

static void find_leaders(search *job, int object)
{
    follow(job, object, &(pt_address){0});
    for (int next = 0; next < job->count; next++) {
        const int holder = job->order[next];
        const pt_object *own = &job->document->objects[holder];
        follow(job, holder, &own->parent);
        for (int bone = 0; bone < pt_count(own->pose); bone++) {
            for (int i = 0; i < pt_count(own->pose[bone].constraints); i++) {
                follow(job, holder, &own->pose[bone].constraints[i].target);
                follow(job, holder, &own->pose[bone].constraints[i].pole);
            }
        }
    }
}

const pt_document *pt_cast_leaders(const pt_document *document, int object)
{
    const int count = pt_count(document->objects);
    search job = {document, calloc((size_t)count + 1, sizeof(bool)), calloc((size_t)count + 1, sizeof(int)),
                  0};
    const pt_document *cast = NULL;
    if (job.found && job.order) {
        find_leaders(&job, object);
        cast = pt_block_share(document);
    }
    for (int other = 0; cast && other < count; other++) {
        cast = job.found[other] ? cast : give_part(cast, other, PT_NO_ACTION);
    }
    free(job.found);
    free(job.order);
    return cast;
}

bool pt_cast_has_player(const pt_document *document)
{
    bool plays = false;
    for (int object = 0; object < pt_count(document->objects); object++) {
        plays |= document->objects[object].action != PT_NO_ACTION;
    }
    return plays;
}
