/* How commands name a property and give its value. */
#ifndef PT_COMMANDS_PROPERTY_ARGUMENTS_H
#define PT_COMMANDS_PROPERTY_ARGUMENTS_H

#include "base/text.h"
#include "commands/call.h"
#include "model/property_access.h"

#define PT_PROPERTY_USAGE "[of=JOINT] [constraint=CONSTRAINT]"

/* As users type it: the table's name, with hyphens. */
pt_choice_name pt_property_typed_name(pt_property property);

/* False if no property has that typed name. */
bool pt_property_find(const char *name, pt_property *property);

/* The property that the first argument names, on the owner that the options name: a joint, by default the
 * active one, or for a mesh's property the mesh or its node. */
pt_status pt_call_property(const pt_call *call, pt_property_handle *handle);

/* Reads as many numbers as the property is wide, with commas between them. */
pt_status pt_call_property_numbers(const pt_call *call, pt_property_handle handle, const char *text,
                                   float *numbers);

/* pt_call_property_numbers for a value, which must be in range. A switch is on or off; a rotation is
 * normalized. */
pt_status pt_call_property_value(const pt_call *call, pt_property_handle handle, const char *text,
                                 float *value);

#endif
