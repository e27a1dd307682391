/* The pickle's stack machine. Where Python would import a name and call it, this looks the name up in
 * globals.c.
 */
#include "io/arrays/pickle/opcodes.h"
#include "io/arrays/pickle/reader.h"

/* joblib and torch put pickles inside pickles. */
enum { MAX_PICKLE_DEPTH = 8 };

typedef struct stack_machine {
    pt_unpickler *input;
    pt_pickled_list stack; /* NULL is a mark */
    pt_pickled_list memo;  /* NULL is an unused index */
} stack_machine;

static pt_status failure(const stack_machine *machine)
{
    return machine->input->error->status;
}

static pt_status push_new(stack_machine *machine, pt_pickled value)
{
    pt_pickled *created = pt_pickled_create(machine->input, value);
    return created ? pt_pickled_append(machine->input, &machine->stack, created) : failure(machine);
}

/* The top `count` values, lowest first. NULL leaves the cause in the error. */
static pt_pickled **peek(const stack_machine *machine, int count)
{
    const pt_pickled_list *stack = &machine->stack;
    for (int i = 1; i <= count; i++) {
        if (i > stack->count || !stack->items[stack->count - i]) {
            (void)pt_unpickler_fail(machine->input, "an opcode lacks its operands");
            return NULL;
        }
    }
    return stack->items + stack->count - count;
}

/* Takes the last mark out of the stack, and counts the values that were above it. */
static pt_status remove_mark(stack_machine *machine, int *count)
{
    pt_pickled_list *stack = &machine->stack;
    int mark = stack->count - 1;
    while (mark >= 0 && stack->items[mark]) {
        mark--;
    }
    if (mark < 0) {
        return pt_unpickler_fail(machine->input, "an opcode lacks its mark");
    }
    stack->count--;
    for (int i = mark; i < stack->count; i++) {
        stack->items[i] = stack->items[i + 1];
    }
    *count = stack->count - mark;
    return PT_OK;
}

/* Moves the top `count` values, which the caller has checked, to the end of a container. */
static pt_status move_items(stack_machine *machine, int count, pt_pickled *container)
{
    if (container->kind == PT_PICKLED_DICT && count % 2 != 0) {
        return pt_unpickler_fail(machine->input, "a key has no value");
    }
    pt_pickled_list *stack = &machine->stack;
    stack->count -= count;
    for (int i = 0; i < count; i++) {
        if (pt_pickled_append(machine->input, &container->list, stack->items[stack->count + i]) != PT_OK) {
            return failure(machine);
        }
    }
    return PT_OK;
}

static pt_status make_container(stack_machine *machine, pt_pickled_kind kind, int count)
{
    pt_pickled container = {.kind = kind, .list = {0}};
    if (count > 0 && (!peek(machine, count) || move_items(machine, count, &container) != PT_OK)) {
        return failure(machine);
    }
    return push_new(machine, container);
}

static pt_status add_items(stack_machine *machine, pt_pickled_kind kind, int count)
{
    pt_pickled **operands = peek(machine, count + 1);
    if (!operands) {
        return failure(machine);
    }
    if (operands[0]->kind != kind) {
        return pt_unpickler_fail(machine->input, "items are added to something that cannot hold them");
    }
    return move_items(machine, count, operands[0]);
}

static pt_status run_with_mark(stack_machine *machine, int opcode)
{
    int count = 0;
    if (remove_mark(machine, &count) != PT_OK) {
        return failure(machine);
    }
    switch (opcode) {
    case PT_OP_POP_MARK:
        machine->stack.count -= count;
        return PT_OK;
    case PT_OP_APPENDS:
    case PT_OP_ADDITEMS:
        return add_items(machine, PT_PICKLED_LIST, count);
    case PT_OP_SETITEMS:
        return add_items(machine, PT_PICKLED_DICT, count);
    default:
        return make_container(machine, opcode == PT_OP_DICT ? PT_PICKLED_DICT : PT_PICKLED_LIST, count);
    }
}

static pt_status read_memo_index(stack_machine *machine, int opcode, int *index)
{
    pt_pickled read = {.kind = PT_PICKLED_NUMBER, .number = machine->memo.count};
    pt_status status = PT_OK;
    if (opcode == PT_OP_PUT || opcode == PT_OP_GET) {
        status = pt_pickle_read_decimal(machine->input, &read.number);
    } else if (opcode != PT_OP_MEMOIZE) {
        const bool is_long = opcode == PT_OP_LONG_BINPUT || opcode == PT_OP_LONG_BINGET;
        uint64_t number = 0;
        status = pt_pickle_read_unsigned(machine->input, is_long ? 4 : 1, &number);
        read.number = (double)number;
    }
    /* Python numbers the entries in order, and each takes at least a byte. */
    if (status == PT_OK && (!pt_pickled_to_count(&read, index) || (size_t)*index > machine->input->at)) {
        return pt_unpickler_fail(machine->input, "a memo index is out of range");
    }
    return status;
}

static pt_status put_in_memo(stack_machine *machine, int opcode)
{
    int index = 0;
    pt_pickled **top = peek(machine, 1);
    if (!top || read_memo_index(machine, opcode, &index) != PT_OK) {
        return failure(machine);
    }
    while (machine->memo.count <= index) {
        if (pt_pickled_append(machine->input, &machine->memo, NULL) != PT_OK) {
            return failure(machine);
        }
    }
    machine->memo.items[index] = *top;
    return PT_OK;
}

static pt_status get_from_memo(stack_machine *machine, int opcode)
{
    int index = 0;
    if (read_memo_index(machine, opcode, &index) != PT_OK) {
        return failure(machine);
    }
    if (!machine->memo.items || index >= machine->memo.count || !machine->memo.items[index]) {
        return pt_unpickler_fail(machine->input, "it refers to a value that was never stored");
    }
    return pt_pickled_append(machine->input, &machine->stack, machine->memo.items[index]);
}

static pt_status read_global(stack_machine *machine, pt_pickled *global)
{
    pt_pickled_string module = {0};
    pt_pickled_string name = {0};
    if (pt_pickle_read_line(machine->input, &module) != PT_OK ||
        pt_pickle_read_line(machine->input, &name) != PT_OK) {
        return failure(machine);
    }
    return pt_pickle_find_global(machine->input, module, name, global);
}

static pt_status pop_global(stack_machine *machine, pt_pickled *global)
{
    pt_pickled **names = peek(machine, 2);
    if (!names) {
        return failure(machine);
    }
    if (names[0]->kind != PT_PICKLED_STRING || names[1]->kind != PT_PICKLED_STRING) {
        return pt_unpickler_fail(machine->input, "a name is not a string");
    }
    machine->stack.count -= 2;
    return pt_pickle_find_global(machine->input, names[0]->string, names[1]->string, global);
}

static pt_status fail_call(const stack_machine *machine, const pt_pickle_global *global)
{
    return pt_fail(machine->input->error, PT_BAD_INPUT,
                   "the pickle calls %s.%s in a way that saved data does not", global->module, global->name);
}

static pt_status construct(stack_machine *machine, pt_pickled *result)
{
    pt_pickled **operands = peek(machine, 2);
    if (!operands) {
        return failure(machine);
    }
    if (operands[0]->kind != PT_PICKLED_GLOBAL || operands[1]->kind != PT_PICKLED_LIST) {
        return pt_unpickler_fail(machine->input, "a call lacks its function or its arguments");
    }
    const pt_pickle_global *global = operands[0]->global;
    machine->stack.count -= 2;
    return global->construct ? global->construct(machine->input, operands[1], result)
                             : fail_call(machine, global);
}

static pt_status pop_storage(stack_machine *machine, pt_pickled *storage)
{
    pt_pickled **id = peek(machine, 1);
    if (!id) {
        return failure(machine);
    }
    machine->stack.count--;
    return pt_torch_find_storage(machine->input, *id, storage);
}

/* Runs an opcode that pushes one new value. */
static pt_status make_value(stack_machine *machine, int opcode, pt_pickled *value)
{
    switch (opcode) {
    case PT_OP_GLOBAL:
        return read_global(machine, value);
    case PT_OP_INST:
        return read_global(machine, value) == PT_OK ? fail_call(machine, value->global) : failure(machine);
    case PT_OP_STACK_GLOBAL:
        return pop_global(machine, value);
    case PT_OP_REDUCE:
    case PT_OP_NEWOBJ:
        return construct(machine, value);
    case PT_OP_BINPERSID:
        return pop_storage(machine, value);
    default:
        return pt_pickle_read_literal(machine->input, opcode, value);
    }
}

static pt_status set_state(stack_machine *machine)
{
    pt_pickled **operands = peek(machine, 2);
    if (!operands) {
        return failure(machine);
    }
    machine->stack.count--;
    switch (operands[0]->kind) {
    case PT_PICKLED_DTYPE:
        return pt_numpy_set_dtype_state(machine->input, operands[1], operands[0]);
    case PT_PICKLED_UNBUILT_ARRAY:
        return pt_numpy_set_array_state(machine->input, operands[1], operands[0]);
    case PT_PICKLED_JOBLIB_WRAPPER:
        return pt_joblib_set_wrapper_state(machine->input, operands[1], operands[0]);
    case PT_PICKLED_DICT:
        return PT_OK; /* the attributes of an OrderedDict, such as torch's _metadata */
    default:
        return pt_unpickler_fail(machine->input, "a state is given to something that has none");
    }
}

static pt_status check_protocol(stack_machine *machine)
{
    uint64_t protocol = 0;
    const pt_status status = pt_pickle_read_unsigned(machine->input, 1, &protocol);
    if (status == PT_OK && protocol > PT_PICKLE_LAST_PROTOCOL) {
        return pt_fail(machine->input->error, PT_UNSUPPORTED,
                       "the pickle has protocol %d; posetty reads up to %d", (int)protocol,
                       PT_PICKLE_LAST_PROTOCOL);
    }
    return status;
}

/* Pops a value or a mark. */
static pt_status pop(stack_machine *machine)
{
    if (machine->stack.count == 0) {
        return pt_unpickler_fail(machine->input, "an opcode lacks its operands");
    }
    machine->stack.count--;
    return PT_OK;
}

static pt_status run_opcode(stack_machine *machine, int opcode)
{
    pt_pickled value = {0};
    switch (opcode) {
    case PT_OP_PROTO:
        return check_protocol(machine);
    case PT_OP_FRAME: /* only a hint for buffering */
        return pt_unpickler_take(machine->input, 8) ? PT_OK : failure(machine);
    case PT_OP_MARK:
        return pt_pickled_append(machine->input, &machine->stack, NULL);
    case PT_OP_POP:
        return pop(machine);
    case PT_OP_EMPTY_DICT:
        return make_container(machine, PT_PICKLED_DICT, 0);
    case PT_OP_EMPTY_LIST:
    case PT_OP_EMPTY_TUPLE:
    case PT_OP_EMPTY_SET:
        return make_container(machine, PT_PICKLED_LIST, 0);
    case PT_OP_TUPLE1:
    case PT_OP_TUPLE2:
    case PT_OP_TUPLE3:
        return make_container(machine, PT_PICKLED_LIST, opcode - PT_OP_TUPLE1 + 1);
    case PT_OP_APPEND:
        return add_items(machine, PT_PICKLED_LIST, 1);
    case PT_OP_SETITEM:
        return add_items(machine, PT_PICKLED_DICT, 2);
    case PT_OP_POP_MARK:
    case PT_OP_LIST:
    case PT_OP_TUPLE:
    case PT_OP_FROZENSET:
    case PT_OP_DICT:
    case PT_OP_APPENDS:
    case PT_OP_ADDITEMS:
    case PT_OP_SETITEMS:
        return run_with_mark(machine, opcode);
    case PT_OP_PUT:
    case PT_OP_BINPUT:
    case PT_OP_LONG_BINPUT:
    case PT_OP_MEMOIZE:
        return put_in_memo(machine, opcode);
    case PT_OP_GET:
    case PT_OP_BINGET:
    case PT_OP_LONG_BINGET:
        return get_from_memo(machine, opcode);
    case PT_OP_BUILD:
        return set_state(machine);
    default:
        return make_value(machine, opcode, &value) == PT_OK ? push_new(machine, value) : failure(machine);
    }
}

static pt_status run_until_stop(stack_machine *machine)
{
    const uint8_t *opcode = pt_unpickler_take(machine->input, 1);
    while (opcode && *opcode != PT_OP_STOP) {
        opcode = run_opcode(machine, *opcode) == PT_OK ? pt_unpickler_take(machine->input, 1) : NULL;
    }
    return opcode ? PT_OK : failure(machine);
}

pt_status pt_unpickle(pt_unpickler *unpickler, pt_pickled **value)
{
    if (unpickler->depth == MAX_PICKLE_DEPTH) {
        return pt_fail(unpickler->error, PT_BAD_INPUT, "pickles lie more than %d deep inside each other",
                       MAX_PICKLE_DEPTH);
    }
    stack_machine machine = {.input = unpickler};
    unpickler->depth++;
    pt_pickled **top = run_until_stop(&machine) == PT_OK ? peek(&machine, 1) : NULL;
    unpickler->depth--;
    if (!top) {
        return unpickler->error->status;
    }
    *value = *top;
    return PT_OK;
}
