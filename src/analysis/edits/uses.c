#include "analysis/edits/uses.h"

#include "analysis/edits/keys.h"

/* How far past the last match a use is looked for among the file's. It bounds the work. */
enum { LOOK_AHEAD = 256 };

typedef struct {
    const use_reading *in;
    smv_role role;
    uint32_t next_own;
    smv_use place; /* the location that was read last, in `at`, `constant` and `undefined` */
} list_reader;

static bool read_constant(json_t *number, smv_use *use, smv_error *error)
{
    /* jq writes a large whole number with an exponent. */
    double rounded = json_number_value(number);
    if (json_is_integer(number))
        use->constant = json_integer_value(number);
    else if (json_is_real(number) && rounded >= -0x1p63 && rounded < 0x1p63 &&
             rounded == (double)(int64_t)rounded)
        use->constant = (int64_t)rounded;
    else
        return spec_refuse(error, "constant", "expected a whole number of 64 bits");
    use->at = (smv_location){.offset = (int32_t)use->constant, .place = SMV_IS_CONSTANT};
    return true;
}

static bool read_storage(const use_reading *in, json_t *object, smv_location *at, smv_error *error)
{
    const smv_frame *frame = in->frame;
    bool direct = false;
    if (!spec_location(object, in->target.arch, at, error) ||
        !spec_boolean(object, "direct", &direct, error))
        return false;
    if (at->place == SMV_IN_REGISTER)
        return !direct || spec_refuse(error, "direct", "only a slot has an address");
    /* The browser and the code call a slot by its other name. */
    int64_t unaliased = at->offset - frame->alias_bias;
    if (frame->has_alias && at->reg == frame->alias && unaliased >= INT32_MIN)
        *at = (smv_location){.offset = (int32_t)unaliased, .reg = frame->base};
    at->place = direct ? SMV_IS_ADDRESS : SMV_IN_SLOT;
    at->shift = at->reg == frame->base ? in->shift : 0;
    return true;
}

static bool read_place(void *context, json_t *object, smv_error *error)
{
    list_reader *r = context;
    smv_use *use = &r->place;
    int64_t size = 0;
    json_t *constant = json_object_get(object, "constant");
    *use = (smv_use){0};
    if (!keys_allow_all(KEYS_OF_LOCATION, object, NULL, error))
        return false;
    if (constant && (json_object_get(object, "register") || json_object_get(object, "base")))
        return spec_refuse(error, "constant", "a location has this, or else a register or a base");
    if (!(constant ? read_constant(constant, use, error)
                   : read_storage(r->in, object, &use->at, error)) ||
        !spec_boolean(object, "undef", &use->undefined, error) ||
        !spec_integer(object, "size", SPEC_OPTIONAL, 0, UINT32_MAX, &size, error))
        return false;
    use->size = (uint32_t)size;
    for (smv_use_flag flag = 0; flag < SMV_USE_FLAG_COUNT; flag++) {
        bool set = false;
        if (!spec_boolean(object, smv_use_flag_name(flag), &set, error))
            return false;
        use->flags |= (uint8_t)(set << flag);
    }
    return true;
}

static bool is_spelled_alike(smv_location a, smv_location b)
{
    return a.place == b.place &&
           (a.place == SMV_IS_CONSTANT || (a.reg == b.reg && a.offset == b.offset));
}

static const smv_use *find_own(list_reader *r, const smv_use *use)
{
    const use_reading *in = r->in;
    for (uint32_t tried = 0; tried < in->own_count && tried < LOOK_AHEAD; tried++) {
        uint32_t at = (r->next_own + tried) % in->own_count;
        const smv_use *own = &in->own[at];
        if (own->role == use->role && is_spelled_alike(own->at, use->at) &&
            own->constant == use->constant) {
            r->next_own = at + 1;
            return own;
        }
    }
    return NULL;
}

/* A register other than the frame's base may have moved too, which only the file's row knows. */
static void keep_shift(const smv_frame *frame, smv_location *location, smv_location own)
{
    if (location->reg != frame->base && is_spelled_alike(*location, own))
        location->shift = own.shift;
}

static void complete(list_reader *r, smv_use *use)
{
    const smv_use *own = find_own(r, use);
    if (!use->size)
        use->size = own ? own->size : r->in->target.slot_size;
    if (!own)
        return;
    use->bit = own->bit;
    keep_shift(r->in->frame, &use->at, own->at);
    keep_shift(r->in->frame, &use->base, own->base);
}

static bool read_use(void *context, json_t *object, smv_error *error)
{
    list_reader *r = context;
    smv_use base = {0};
    if (r->role == SMV_DERIVED) {
        if (!keys_allow_all(KEYS_OF_DERIVED, object, NULL, error) ||
            !spec_object(object, "base", read_place, r, error))
            return false;
        base = r->place;
        if (!spec_object(object, "location", read_place, r, error))
            return false;
    } else if (!read_place(r, object, error)) {
        return false;
    }
    smv_use use = r->place;
    use.role = (uint8_t)r->role;
    use.base = base.at;
    use.base_constant = base.constant;
    use.base_undefined = base.undefined;
    complete(r, &use);
    if (r->in->out->count == SMV_MAX_MAP_USES) {
        error_format(error, SMV_TOO_LARGE, "offset: the map passes the limit of %d locations",
                     SMV_MAX_MAP_USES);
        return false;
    }
    return ARRAY_PUSH(r->in->out, use) || spec_no_memory(error);
}

bool uses_read(const use_reading *reading, json_t *object, smv_role role, smv_error *error)
{
    list_reader r = {.in = reading, .role = role};
    while (r.next_own < reading->own_count && reading->own[r.next_own].role < role)
        r.next_own++;
    return spec_list(object, smv_role_about(role)->list_key, read_use, &r, error);
}
