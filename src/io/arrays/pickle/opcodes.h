/* The opcodes of a pickle, named as in Python's pickletools. */
#ifndef PT_IO_ARRAYS_PICKLE_OPCODES_H
#define PT_IO_ARRAYS_PICKLE_OPCODES_H

enum { PT_PICKLE_LAST_PROTOCOL = 5 };

typedef enum pt_pickle_opcode {
    /* Protocol 0 */
    PT_OP_INT = 'I',
    PT_OP_LONG = 'L',
    PT_OP_STRING = 'S',
    PT_OP_NONE = 'N',
    PT_OP_UNICODE = 'V',
    PT_OP_FLOAT = 'F',
    PT_OP_APPEND = 'a',
    PT_OP_LIST = 'l',
    PT_OP_TUPLE = 't',
    PT_OP_DICT = 'd',
    PT_OP_SETITEM = 's',
    PT_OP_POP = '0',
    PT_OP_MARK = '(',
    PT_OP_GET = 'g',
    PT_OP_PUT = 'p',
    PT_OP_GLOBAL = 'c',
    PT_OP_REDUCE = 'R',
    PT_OP_BUILD = 'b',
    PT_OP_INST = 'i',
    PT_OP_STOP = '.',

    /* Protocol 1 */
    PT_OP_BININT = 'J',
    PT_OP_BININT1 = 'K',
    PT_OP_BININT2 = 'M',
    PT_OP_BINSTRING = 'T',
    PT_OP_SHORT_BINSTRING = 'U',
    PT_OP_BINUNICODE = 'X',
    PT_OP_BINFLOAT = 'G',
    PT_OP_EMPTY_LIST = ']',
    PT_OP_APPENDS = 'e',
    PT_OP_EMPTY_TUPLE = ')',
    PT_OP_EMPTY_DICT = '}',
    PT_OP_SETITEMS = 'u',
    PT_OP_POP_MARK = '1',
    PT_OP_BINGET = 'h',
    PT_OP_LONG_BINGET = 'j',
    PT_OP_BINPUT = 'q',
    PT_OP_LONG_BINPUT = 'r',
    PT_OP_BINPERSID = 'Q',

    /* Protocol 2 */
    PT_OP_LONG1 = 0x8a,
    PT_OP_LONG4 = 0x8b,
    PT_OP_NEWTRUE = 0x88,
    PT_OP_NEWFALSE = 0x89,
    PT_OP_TUPLE1 = 0x85,
    PT_OP_TUPLE2 = 0x86,
    PT_OP_TUPLE3 = 0x87,
    PT_OP_NEWOBJ = 0x81,
    PT_OP_PROTO = 0x80,

    /* Protocol 3 */
    PT_OP_BINBYTES = 'B',
    PT_OP_SHORT_BINBYTES = 'C',

    /* Protocol 4 */
    PT_OP_BINBYTES8 = 0x8e,
    PT_OP_SHORT_BINUNICODE = 0x8c,
    PT_OP_BINUNICODE8 = 0x8d,
    PT_OP_EMPTY_SET = 0x8f,
    PT_OP_ADDITEMS = 0x90,
    PT_OP_FROZENSET = 0x91,
    PT_OP_MEMOIZE = 0x94,
    PT_OP_STACK_GLOBAL = 0x93,
    PT_OP_FRAME = 0x95,

    /* Protocol 5 */
    PT_OP_BYTEARRAY8 = 0x96,
} pt_pickle_opcode;

#endif
