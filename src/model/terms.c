/* What the model's roles, kinds of row and flags are called, and how each role behaves. */
#include "smview/types.h"

const smv_role_info *smv_role_about(smv_role role)
{
    static const smv_role_info roles[] = {
        [SMV_ROOT] = {"root", "roots", "root", "roots", "●", .is_pointer = true, .aligned = true},
        [SMV_DERIVED] = {"derived", "derived", "derived", "derived", "○", .is_pointer = true,
                         .aligned = true},
        [SMV_STACK_POINTER] = {"stack pointer", "stack pointers", "stack_pointer", "stack_pointers",
                               "◆", .is_pointer = true, .aligned = true},
        [SMV_STACK_OBJECT] = {"stack object", "stack objects", "stack_object", "stack_objects", "■",
                              .aligned = true, .of_function = true},
        [SMV_DEOPT] = {"deopt value", "deopt", "deopt", "deopt", "▫", .ordered = true},
        [SMV_VALUE] = {"location", "locations", "value", "locations", "▪", .ordered = true},
        [SMV_LIVE_OUT] = {"live-out", "live-outs", "live_out", "live_outs", "»", .ordered = false},
    };
    _Static_assert(sizeof roles / sizeof *roles == SMV_ROLE_COUNT, "each role needs a row");
    return &roles[role];
}

const char *smv_row_kind_name(smv_row_kind kind)
{
    static const char *const names[] = {
        [SMV_ROW_CALL] = "call",   [SMV_ROW_POLL] = "poll",
        [SMV_ROW_RAISE] = "raise", [SMV_ROW_CALLBACK] = "callback",
        [SMV_ROW_CATCH] = "catch", [SMV_ROW_INTERRUPTIBLE] = "interruptible",
        [SMV_ROW_OSR] = "osr",
    };
    _Static_assert(sizeof names / sizeof *names == SMV_ROW_KIND_COUNT, "each kind needs a name");
    return names[kind];
}

const char *smv_use_flag_name(smv_use_flag flag)
{
    static const char *const names[] = {
        [SMV_INTERIOR] = "interior", [SMV_PINNED] = "pinned", [SMV_UNTRACKED] = "untracked"};
    _Static_assert(sizeof names / sizeof *names == SMV_USE_FLAG_COUNT, "each flag needs a name");
    return names[flag];
}
