/* The only names that a pickle may use, and the constructors of Python's own containers. */
#include <string.h>

#include "base/scalar.h"
#include "io/arrays/pickle/reader.h"

/* A set or a torch.Size, from a list. */
static pt_status make_list(pt_unpickler *unpickler, const pt_pickled *arguments, pt_pickled *result)
{
    const pt_pickled *items = pt_pickled_item(arguments, 0, PT_PICKLED_LIST);
    if (!items) {
        return pt_unpickler_fail(unpickler, "a set or a size lacks its items");
    }
    *result = *items;
    result->list.capacity = result->list.count;
    return PT_OK;
}

/* The items are added afterwards, except that Python 2 passes an OrderedDict a list of pairs. */
static pt_status make_dictionary(pt_unpickler *unpickler, const pt_pickled *arguments, pt_pickled *result)
{
    const pt_pickled *pairs = pt_pickled_item(arguments, 0, PT_PICKLED_LIST);
    *result = (pt_pickled){.kind = PT_PICKLED_DICT, .list = {0}};
    for (int i = 0; pairs && i < pairs->list.count; i++) {
        const pt_pickled *pair = pt_pickled_item(pairs, i, PT_PICKLED_LIST);
        if (!pair || pair->list.count != 2) {
            return pt_unpickler_fail(unpickler, "a dictionary's item is not a pair");
        }
        if (pt_pickled_append(unpickler, &result->list, pair->list.items[0]) != PT_OK ||
            pt_pickled_append(unpickler, &result->list, pair->list.items[1]) != PT_OK) {
            return unpickler->error->status;
        }
    }
    return PT_OK;
}

/* Before protocol 3, Python 3 stores bytes as the text that they spell in Latin-1. */
static pt_status encode_latin1(pt_unpickler *unpickler, pt_pickled_string text, pt_pickled *result)
{
    uint8_t *bytes = pt_data_budget_allocate(unpickler->budget, text.size, unpickler->error);
    if (!bytes) {
        return unpickler->error->status;
    }
    size_t count = 0;
    for (size_t at = 0; at < text.size; at++) {
        const uint8_t first = text.bytes[at];
        if (first < 0x80) {
            bytes[count++] = first;
        } else if ((first == 0xc2 || first == 0xc3) && at + 1 < text.size) {
            bytes[count++] = (uint8_t)(first << 6 | (text.bytes[++at] & 0x3f));
        } else {
            return pt_unpickler_fail(unpickler, "its bytes are not Latin-1");
        }
    }
    *result = (pt_pickled){.kind = PT_PICKLED_STRING, .string = {bytes, count}};
    return PT_OK;
}

/* The arguments are nothing, bytes, or a text and its encoding. */
static pt_status make_bytes(pt_unpickler *unpickler, const pt_pickled *arguments, pt_pickled *result)
{
    const pt_pickled *string = pt_pickled_item(arguments, 0, PT_PICKLED_STRING);
    const pt_pickled *encoding = pt_pickled_item(arguments, 1, PT_PICKLED_STRING);
    if (arguments->list.count == 0) {
        *result = (pt_pickled){.kind = PT_PICKLED_STRING, .string = {unpickler->bytes, 0}};
        return PT_OK;
    }
    if (string && arguments->list.count == 1) {
        *result = *string;
        return PT_OK;
    }
    if (string && (pt_pickled_is(encoding, "latin1") || pt_pickled_is(encoding, "latin-1"))) {
        return encode_latin1(unpickler, string->string, result);
    }
    return pt_unpickler_fail(unpickler, "bytes are made from something other than Latin-1 text");
}

static const pt_pickle_global GLOBALS[] = {
    {"builtins", "set", .construct = make_list},
    {"builtins", "frozenset", .construct = make_list},
    {"builtins", "bytes", .construct = make_bytes},
    {"builtins", "bytearray", .construct = make_bytes},
    {"_codecs", "encode", .construct = make_bytes},
    {"collections", "OrderedDict", .construct = make_dictionary},
    {"collections", "defaultdict", .construct = make_dictionary},

    /* What a defaultdict makes its defaults with. */
    {"builtins", "dict", .construct = NULL},
    {"builtins", "list", .construct = NULL},
    {"builtins", "int", .construct = NULL},
    {"builtins", "float", .construct = NULL},

    {"numpy", "ndarray", .construct = NULL},
    {"numpy", "matrix", .construct = NULL},
    {"numpy", "memmap", .construct = NULL},
    {"numpy", "dtype", .construct = pt_numpy_dtype},
    {"numpy.core.multiarray", "_reconstruct", .construct = pt_numpy_reconstruct},
    {"numpy.core.multiarray", "scalar", .construct = pt_numpy_scalar},
    {"numpy.core.numeric", "_frombuffer", .construct = pt_numpy_from_buffer},
    {"joblib.numpy_pickle", "NumpyArrayWrapper", .construct = pt_joblib_wrapper},

    {"torch", "Size", .construct = make_list},
    {"torch._utils", "_rebuild_tensor", .construct = pt_torch_tensor},
    {"torch._utils", "_rebuild_tensor_v2", .construct = pt_torch_tensor},
    {"torch._utils", "_rebuild_parameter", .construct = pt_torch_parameter},
    {"torch.storage", "_load_from_bytes", .construct = pt_torch_storage_from_bytes},
    {"torch", "DoubleStorage", .storage_type = {PT_ELEMENT_FLOAT, 8, false}},
    {"torch", "FloatStorage", .storage_type = {PT_ELEMENT_FLOAT, 4, false}},
    {"torch", "HalfStorage", .storage_type = {PT_ELEMENT_FLOAT, 2, false}},
    {"torch", "BFloat16Storage", .storage_type = {PT_ELEMENT_BFLOAT16, 2, false}},
    {"torch", "LongStorage", .storage_type = {PT_ELEMENT_SIGNED, 8, false}},
    {"torch", "IntStorage", .storage_type = {PT_ELEMENT_SIGNED, 4, false}},
    {"torch", "ShortStorage", .storage_type = {PT_ELEMENT_SIGNED, 2, false}},
    {"torch", "CharStorage", .storage_type = {PT_ELEMENT_SIGNED, 1, false}},
    {"torch", "ByteStorage", .storage_type = {PT_ELEMENT_UNSIGNED, 1, false}},
    {"torch", "BoolStorage", .storage_type = {PT_ELEMENT_UNSIGNED, 1, false}},
};

/* Modules have other names in other versions of Python, numpy and torch. */
static const char *usual_module(const char *module)
{
    static const struct {
        const char *other, *usual;
    } MODULES[] = {
        {"__builtin__", "builtins"},
        {"numpy._core.multiarray", "numpy.core.multiarray"},
        {"numpy._core.numeric", "numpy.core.numeric"},
        {"numpy.matrixlib.defmatrix", "numpy"},
        {"numpy.core.memmap", "numpy"},
        {"torch.cuda", "torch"},
    };
    for (int i = 0; i < PT_COUNT_OF(MODULES); i++) {
        if (strcmp(module, MODULES[i].other) == 0) {
            return MODULES[i].usual;
        }
    }
    return module;
}

pt_status pt_pickle_find_global(pt_unpickler *unpickler, pt_pickled_string module, pt_pickled_string name,
                                pt_pickled *global)
{
    const pt_pickled_name module_name = pt_pickled_name_of(module);
    const pt_pickled_name own_name = pt_pickled_name_of(name);
    const char *usual = usual_module(module_name.text);
    for (int i = 0; i < PT_COUNT_OF(GLOBALS); i++) {
        if (strcmp(own_name.text, GLOBALS[i].name) == 0 && strcmp(usual, GLOBALS[i].module) == 0) {
            *global = (pt_pickled){.kind = PT_PICKLED_GLOBAL, .global = &GLOBALS[i]};
            return PT_OK;
        }
    }
    return pt_fail(
        unpickler->error, PT_BAD_INPUT,
        "the pickle names %s.%s, which is refused: posetty reads only arrays and plain containers, and "
        "runs nothing. Save the arrays alone, as with numpy.savez",
        module_name.text, own_name.text);
}
