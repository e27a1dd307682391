/* The cost of touching fresh memory. */
#ifndef PT_PAGES_H
#define PT_PAGES_H

#include <stddef.h>

/* Says that all of this is about to be written, so that the system hands it over in one go and in huge pages.
 * A fault for each page would cost a third of a short render. It changes no byte, and cannot fail. */
void pt_pages_prepare(void *memory, size_t size);

#endif
