#include "ops/retarget/converted_copies.h"

#include "base/buffer.h"
#include "eval/assign_actions.h"
#include "model/action_source.h"
#include "model/shot_parts.h"
#include "ops/retarget/between_objects.h"
#include "ops/retarget/contact_match.h"

/* False if memory runs out. */
static bool convert_contacts(const pt_document *document, const pt_action *original, pt_action *copy)
{
    pt_block_release(copy->contacts);
    copy->contacts = pt_block_retain(original->contacts);
    return pt_contacts_retarget(&copy->contacts,
                                document->objects[pt_document_owner_of(document, original)].armature,
                                document->objects[pt_document_owner_of(document, copy)].armature);
}

static pt_status add_copy(const pt_document **document, int object, int action, const char *name,
                          pt_error *error)
{
    const pt_curve *curves = NULL;
    if (pt_retarget_own_action(*document, action, object, &curves, error) != PT_OK) {
        return error->status;
    }
    pt_action *copy = pt_document_append_action(document, name);
    if (!copy) {
        pt_block_release(curves);
        return pt_fail_memory(error);
    }
    copy->curves = curves;
    pt_action_inherit_source(copy, &(*document)->actions[action]);
    pt_text_link_assign(&copy->object, (*document)->objects[object].name);
    pt_text_link_assign(&copy->original, (*document)->actions[action].name);
    return convert_contacts(*document, &(*document)->actions[action], copy) ? PT_OK : pt_fail_memory(error);
}

static int find_following_copy(const pt_document *document, const pt_action *original, int object)
{
    for (int i = 0; i < pt_count(document->actions); i++) {
        const pt_action *copy = &document->actions[i];
        if (copy->original && strcmp(copy->original, original->name) == 0 &&
            pt_document_owner_of(document, copy) == object) {
            return i;
        }
    }
    return PT_NO_ACTION;
}

static pt_status find_or_add_named_copy(const pt_document **document, int object, int action, int *copy,
                                        const pt_reporter *warnings, pt_error *error)
{
    const char *original = (*document)->actions[action].name;
    pt_buffer name = {0};
    pt_buffer_printf(&name, "%s.%s", original, (*document)->objects[object].name);
    *copy = pt_document_action_named(*document, pt_buffer_text(&name));
    pt_status status = pt_buffer_check(&name, error);
    if (*copy != PT_NO_ACTION && pt_action_fits(*document, &(*document)->actions[*copy], object)) {
        pt_report(warnings, "using \"%s\", which does not follow \"%s\"; rename or delete it for a new copy",
                  pt_buffer_text(&name), original);
    } else if (status == PT_OK) {
        *copy = pt_count((*document)->actions);
        status = add_copy(document, object, action, pt_buffer_text(&name), error);
    }
    pt_buffer_release(&name);
    return status;
}

pt_status pt_retarget_action_to_object(const pt_document **document, int object, int *action,
                                       const pt_reporter *warnings, pt_error *error)
{
    const pt_action *wanted = &(*document)->actions[*action];
    const pt_object *owner = &(*document)->objects[pt_document_owner_of(*document, wanted)];
    const int bound =
        pt_action_bound_curves((*document)->actions, wanted, (*document)->objects[object].armature);
    if (wanted->shot || pt_shot_part_of(*document, *action, object) != PT_NO_ACTION ||
        2 * bound < pt_action_bound_curves((*document)->actions, wanted, owner->armature) ||
        pt_action_fits(*document, wanted, object)) {
        return PT_OK;
    }
    int copy = find_following_copy(*document, wanted, object);
    if (copy == PT_NO_ACTION &&
        find_or_add_named_copy(document, object, *action, &copy, warnings, error) != PT_OK) {
        return error->status;
    }
    *action = copy;
    return PT_OK;
}

/* An action in one version of a document. */
typedef struct action_version {
    const pt_document *document;
    const pt_action *action; /* NULL if the document has no action of the name */
    const pt_object *owner;
} action_version;

static action_version version_of(const pt_document *document, const pt_action *action)
{
    return (action_version){document, action, &document->objects[pt_document_owner_of(document, action)]};
}

static action_version version_in(const pt_document *document, const char *name)
{
    const int index = pt_document_action_named(document, name);
    return index == PT_NO_ACTION ? (action_version){.document = document}
                                 : version_of(document, &document->actions[index]);
}

static bool keys_differ(action_version old, action_version now)
{
    bool differ =
        old.action->strips != now.action->strips ||
        !pt_contacts_equal(old.action->contacts, now.action->contacts) ||
        !pt_schema_blocks_equal(&pt_curves_schema, old.action->curves, now.action->curves, PT_IGNORE_VIEWS);
    for (int i = 0; !differ && i < pt_count(now.action->strips); i++) {
        differ = pt_strip_curves(old.document->actions, &old.action->strips[i]) !=
                 pt_strip_curves(now.document->actions, &now.action->strips[i]);
    }
    return differ;
}

/* Whether an object that a constraint could aim at may move differently. */
static bool scene_differs(const pt_document *old, const pt_document *now)
{
    bool differs = old->actions != now->actions || pt_count(old->objects) != pt_count(now->objects);
    for (int i = 0; !differs && i < pt_count(now->objects); i++) {
        differs = !pt_transform_equal(&old->objects[i].placement, &now->objects[i].placement);
    }
    return differs;
}

/* A copy has the original's pins and constraints baked into its keys. */
static bool motion_differs(action_version old, action_version now)
{
    return keys_differ(old, now) || old.owner->targets != now.owner->targets ||
           old.owner->joints != now.owner->joints ||
           (pt_object_has_scope_for(now.owner, (int)(now.action - now.document->actions)) &&
            scene_differs(old.document, now.document));
}

static pt_status stop_following(const pt_document **document, int index, pt_error *error)
{
    pt_action *copy = pt_document_edit_action(document, index);
    if (!copy) {
        return pt_fail_memory(error);
    }
    pt_text_link_assign(&copy->original, NULL);
    return PT_OK;
}

static pt_status convert_again(const pt_document **document, int index, const pt_reporter *warnings,
                               pt_error *error)
{
    const pt_action *stale = &(*document)->actions[index];
    const int original = pt_document_action_named(*document, stale->original);
    const pt_curve *curves = NULL;
    const pt_status status =
        pt_retarget_own_action(*document, original, pt_document_owner_of(*document, stale), &curves, error);
    if (status == PT_BAD_INPUT) {
        pt_report(warnings, "\"%s\" no longer follows its original: %s", stale->name, error->message);
        return stop_following(document, index, error);
    }
    if (status != PT_OK) {
        return status;
    }
    pt_action *copy = pt_document_edit_action(document, index);
    if (!copy) {
        pt_block_release(curves);
        return pt_fail_memory(error);
    }
    pt_block_release(copy->curves);
    pt_block_release(copy->caption);
    pt_block_release(copy->raw);
    pt_block_release(copy->source_json);
    pt_block_release(copy->unplayed_curves);
    copy->curves = curves;
    pt_action_inherit_source(copy, &(*document)->actions[original]);
    return convert_contacts(*document, &(*document)->actions[original], copy) ? PT_OK : pt_fail_memory(error);
}

/* Whether the edit deleted the action, or the object that the action was for. */
static bool is_orphaned(action_version old, action_version now)
{
    return !now.action || (pt_count(now.document->objects) < pt_count(old.document->objects) &&
                           pt_document_object_named(now.document, old.owner->name) == PT_NO_OBJECT);
}

/* `edited` is the document as the edit left it, before any copy was updated. */
static pt_status update_copy(const pt_document **document, int index, const pt_document *before,
                             const pt_document *edited, const pt_reporter *warnings, pt_error *error)
{
    const action_version copy = version_of(edited, &edited->actions[index]);
    const action_version old_copy = version_in(before, edited->actions[index].name);
    if (!old_copy.action || !old_copy.action->original) {
        return PT_OK;
    }
    const action_version original = version_in(*document, copy.action->original);
    const action_version old_original = version_in(before, old_copy.action->original);
    if (!old_original.action || is_orphaned(old_original, original) || is_orphaned(old_copy, copy)) {
        return stop_following(document, index, error);
    }

    /* A change to a rig converts its actions' keys, which is no edit of the motion. */
    if (old_copy.owner->armature == copy.owner->armature && keys_differ(old_copy, copy)) {
        pt_report(warnings, "\"%s\" now has its own keys, and no longer follows \"%s\"", copy.action->name,
                  original.action->name);
        return stop_following(document, index, error);
    }
    return motion_differs(old_original, original) ? convert_again(document, index, warnings, error) : PT_OK;
}

pt_status pt_update_converted_copies(const pt_document **document, const pt_document *before,
                                     const pt_reporter *warnings, pt_error *error)
{
    if (before->path != (*document)->path) {
        return PT_OK; /* the edit opened another file */
    }

    /* A copy comes after its original, so a copy of a copy sees the new keys. */
    const pt_document *edited = pt_block_retain(*document);
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < pt_count(edited->actions); i++) {
        if (edited->actions[i].original) {
            status = update_copy(document, i, before, edited, warnings, error);
        }
    }
    pt_block_release(edited);
    return status;
}
