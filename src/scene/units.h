/* Between files that state different units. */
#ifndef PT_UNITS_H
#define PT_UNITS_H

#include "scene/document.h"

/* How many of the document's units one of the added file's is; 1 unless both state theirs. */
float pt_unit_ratio(const pt_document *document, const pt_document *added);

/* Scales the travel in the document's last actions, which are those of `added`, to the bones of an object.
 * False if memory runs out. */
bool pt_convert_travel(const pt_document **document, int object, const pt_document *added);

#endif
