#include "ops/rest_cache.h"

/* Objects may share an armature and differ in their bindings, and each has several measurements. */
enum { MAX_ENTRIES = 8 };

/* The armature's cached value is a block of these, newest first. */
typedef struct cache_entry {
    const pt_bone *bones;       /* link */
    const pt_binding *bindings; /* link: a copy, since the original's own cache may retain the armature */
    const void *result;         /* link */
    pt_rest_measure *measure;
    pt_skinning skinning;
    int root;
    float facing;
    bool z_up;
} cache_entry;

static const pt_block_type entries_type =
    PT_BLOCK_TYPE(cache_entry, offsetof(cache_entry, bones), offsetof(cache_entry, bindings),
                  offsetof(cache_entry, result));

static bool is_same_armature(const cache_entry *a, const cache_entry *b)
{
    return a->bones == b->bones && a->root == b->root && a->facing == b->facing && a->z_up == b->z_up;
}

static bool are_same_bindings(const pt_binding *a, const pt_binding *b)
{
    bool same = pt_count(a) == pt_count(b);
    for (int i = 0; same && i < pt_count(a); i++) {
        same = a[i].mesh == b[i].mesh && a[i].node == b[i].node && a[i].groups == b[i].groups &&
               a[i].morph_weights == b[i].morph_weights && a[i].backdrop == b[i].backdrop &&
               a[i].hidden == b[i].hidden;
    }
    return same;
}

/* A new block with no cache. NULL for none, and if memory runs out. */
static const pt_binding *copy_bindings(const pt_binding *bindings)
{
    pt_binding *copy = pt_count(bindings) > 0 ? pt_block_create(&pt_bindings_type, pt_count(bindings)) : NULL;
    for (int i = 0; i < pt_count(copy); i++) {
        copy[i] = bindings[i];
        pt_block_retain_links(&pt_bindings_type, &copy[i]);
    }
    return copy;
}

static const void *find_result(const pt_armature *armature, const cache_entry *key)
{
    const cache_entry *entries = pt_block_peek_cache(armature);
    const void *result = NULL;
    for (int i = 0; !result && i < pt_count(entries); i++) {
        if (is_same_armature(&entries[i], key) && are_same_bindings(entries[i].bindings, key->bindings) &&
            entries[i].measure == key->measure && entries[i].skinning == key->skinning) {
            result = pt_block_retain(entries[i].result);
        }
    }
    pt_block_release(entries);
    return result;
}

/* Entries that a copy of the armature inherited from other bones are dropped. */
static bool insert_entry(const void **value, void *context)
{
    const cache_entry *added = context;
    const cache_entry *old = *value;
    const bool keeps_old = pt_count(old) > 0 && is_same_armature(old, added);
    const int kept = keeps_old ? pt_min(pt_count(old), MAX_ENTRIES - 1) : 0;
    cache_entry *fresh = pt_block_create(&entries_type, kept + 1);
    if (!fresh) {
        return false;
    }
    for (int i = 0; i <= kept; i++) {
        fresh[i] = i == 0 ? *added : old[i - 1];
        pt_block_retain_links(&entries_type, &fresh[i]);
    }
    pt_block_release(old);
    *value = fresh;
    return true;
}

/* Measures outside the cache's lock, since one measurement may ask for another. */
pt_status pt_rest_cache_get(const pt_document *document, int object, pt_rest_measure *measure,
                            const void **result, pt_error *error)
{
    const pt_object *own = &document->objects[object];
    const pt_armature *armature = own->armature;
    cache_entry entry = {armature->bones, own->bindings,    NULL,          measure, document->skinning,
                         armature->root,  armature->facing, armature->z_up};
    entry.result = find_result(armature, &entry);
    if (!entry.result) {
        if (measure(document, object, &entry.result, error) != PT_OK) {
            return error->status;
        }
        entry.bindings = copy_bindings(own->bindings);
        if (pt_count(entry.bindings) == pt_count(own->bindings)) {
            pt_block_release(pt_block_refresh_cache(armature, insert_entry, &entry));
        }
        pt_block_release(entry.bindings);
    }
    *result = entry.result;
    return PT_OK;
}
