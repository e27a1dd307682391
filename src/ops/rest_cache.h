/* A cache for what is measured on an object at rest, in the armature's own space. Such a result depends only
 * on the armature, the bindings and the kind of skinning, and any thread may ask for it. */
#ifndef PT_OPS_REST_CACHE_H
#define PT_OPS_REST_CACHE_H

#include "model/document.h"

/* Makes a new block in *result, which must not link to the armature. */
typedef pt_status pt_rest_measure(const pt_document *document, int object, const void **result,
                                  pt_error *error);

/* A new reference to what `measure` gives, which runs only if no result is cached. */
pt_status pt_rest_cache_get(const pt_document *document, int object, pt_rest_measure *measure,
                            const void **result, pt_error *error);

#endif
