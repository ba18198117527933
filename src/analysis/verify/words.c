/* Origins and uses in words. */
#include <inttypes.h>

#include "analysis/verify/verifier.h"

const char *words_of_use(const flow_event *use)
{
    static const char *const words[USE_AS_INTEGER + 1] = {
        [USE_READ_THROUGH] = "dereferenced",
        [USE_WRITE_THROUGH] = "dereferenced for a store",
        [USE_BASE] = "used as an address",
        [USE_INDEXED] = "used in an address",
        [USE_STORED] = "stored outside the frame",
        [USE_PASSED] = "passed to the call",
        [USE_PASSED_REFERENCE] = "passed as a reference to the call",
        [USE_READ_BY_CALLEE] = "read by the callee",
        [USE_READ_AS_REFERENCE] = "read as a reference by the callee",
        [USE_READ_BY_INDEX] = "one of the elements read",
        [USE_RETURNED] = "returned",
        [USE_COMPARED] = "compared",
        [USE_LISTED] = "listed as a root",
        [USE_LISTED_DERIVED] = "listed as a derived pointer",
        [USE_READ] = "read",
        [USE_LEFT_IN_ARGUMENT] = "perhaps passed to the call",
        [USE_LEFT_IN_RESULT] = "perhaps returned",
        [USE_LOOKED_AT] = "read",
        [USE_LISTED_STACK_POINTER] = "listed as a stack pointer",
        [USE_AS_INTEGER] = "used as an integer",
    };
    return use->guessed ? "probably passed to the call" : words[use->how];
}

static void put_parameter(const dataflow *f, strbuf *words, int64_t number)
{
    flow_place registers[FLOW_MOST_ARGUMENTS];
    if (number < flow_argument_registers(f, f->calls, registers))
        strbuf_add(words, "the argument that came in %s",
                   smv_register_name(f->arch->id, (smv_register)registers[number]));
    else
        strbuf_put(words, "an argument that came on the stack");
}

void words_put_origin(const smv_verifier *v, strbuf *words, flow_value origin)
{
    static const char *const plain[ORIGIN_FILLED + 1] = {
        [ORIGIN_UNKNOWN] = "a value that is not followed",
        [ORIGIN_UNWRITTEN] = "whatever was left on the stack",
        [ORIGIN_CLOBBERED] = "whatever a call left there",
        [ORIGIN_RETURN_ADDRESS] = "a return address",
        [ORIGIN_STATIC] = "an address or a constant of the program",
        [ORIGIN_STACK] = "an address in the frame",
        [ORIGIN_NEAR_STACK] = "an address in the frame",
        [ORIGIN_INTEGER] = "an integer computed",
        [ORIGIN_MIXED] = "the result of arithmetic",
        [ORIGIN_COMPUTED] = "the sum computed",
        [ORIGIN_ALLOCATED] = "the object allocated",
        [ORIGIN_LOADED] = "the value loaded",
        [ORIGIN_RESULT] = "the result of the call",
        [ORIGIN_FILLED] = "what may be written through a pointer",
    };
    const dataflow *f = v->f;
    const flow_origin *about = &f->values.origins.items[origin];
    if (about->kind == ORIGIN_CALLERS && about->number == f->arch->link_register)
        strbuf_put(words, plain[ORIGIN_RETURN_ADDRESS]);
    else if (about->kind == ORIGIN_CALLERS || about->kind == ORIGIN_FIXED)
        strbuf_add(words, "the %s's %s", about->kind == ORIGIN_CALLERS ? "caller" : "runtime",
                   smv_register_name(f->arch->id, (smv_register)about->number));
    else if (about->kind == ORIGIN_PARAMETER)
        put_parameter(f, words, about->number);
    else if (about->kind == ORIGIN_CONSTANT && !about->number)
        strbuf_put(words, "0");
    else if (about->kind == ORIGIN_CONSTANT)
        strbuf_add(words, "the constant %" PRId64, about->number);
    else if (about->kind == ORIGIN_RESULT && about->number < 0)
        strbuf_put(words, "the exception caught");
    else
        strbuf_put(words, plain[about->kind]);
    if (about->site != SMV_NONE)
        strbuf_add(words, " at +0x%" PRIx32, flow_instruction_at(f, about->site)->offset);
}

void words_put_proof(const smv_verifier *v, strbuf *words, flow_value origin)
{
    const dataflow *f = v->f;
    const flow_origin *about = &f->values.origins.items[origin];
    if (about->reference_event == SMV_NONE) {
        strbuf_put(words, about->kind == ORIGIN_ALLOCATED || about->kind == ORIGIN_COMPUTED
                              ? "it is a new object"
                          : !(about->shown & SHOWN_REFERENCE)
                              ? "other rows list that slot, and it is seen to hold nothing else"
                          : about->shown & SHOWN_POINTER ? "memory is accessed through it"
                                                         : "nothing shows it to be an integer");
        return;
    }
    const flow_event *event = &f->events.items[about->reference_event];
    uint32_t offset = evidence_offset(v, about->reference_event);
    const char *it = values_has(&f->values, event->value, origin) ? "it" : "its base";
    if (event->kind == EVENT_SET)
        strbuf_add(words, "the callee at +0x%" PRIx32 " gives %s as a reference", offset, it);
    else if (event_is_listing(event))
        strbuf_add(words, "the row at +0x%" PRIx32 " lists %s in %s", offset, it,
                   evidence_name(v, event->index, event->place).text);
    else
        strbuf_add(words, "the callee at +0x%" PRIx32 " takes %s as a reference", offset, it);
}
