/* What a complete control sequence means. For the parser in term/input.c. */
#ifndef PT_TERM_INPUT_SEQUENCE_H
#define PT_TERM_INPUT_SEQUENCE_H

#include "term/input_event.h"

/* Fills a reply's prefix, numbers, intermediate and final from the text after CSI. False if malformed. */
bool pt_control_sequence_parse(const char *text, char final, pt_reply *reply);

/* The key that a CSI or an SS3 sequence stands for, or PT_KEY_NONE. */
pt_key pt_control_sequence_csi_key(const pt_reply *sequence);
pt_key pt_control_sequence_ss3_key(const pt_reply *sequence);

/* From a report's button code and its position, counted from 1. False for buttons that have no name. */
bool pt_control_sequence_mouse(int code, int x, int y, bool released, pt_mouse *mouse);

#endif
