/* Documents of earlier format versions. */
#ifndef PT_UPGRADE_H
#define PT_UPGRADE_H

#include <stdint.h>

#include "scene/document.h"

/* Works out what a document that was just read in this version could not say. Then checks it. */
pt_status pt_document_upgrade(const pt_document **document, uint32_t version, pt_error *error);

#endif
