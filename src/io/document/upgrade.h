/* Documents in format 4, which the first release wrote. */
#ifndef PT_IO_DOCUMENT_UPGRADE_H
#define PT_IO_DOCUMENT_UPGRADE_H

#include <stdint.h>

#include "model/document.h"

/* Checks a document that was just read, and works out what its format version could not say. */
pt_status pt_document_upgrade(const pt_document **document, uint32_t version, pt_error *error);

#endif
