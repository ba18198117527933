#include "formats/cangjie/conventions.h"

#include "formats/cangjie/map/abi.h"

enum {
    POLLS = HELPER_COLLECTS | HELPER_KEEPS_REGISTERS | HELPER_KEEPS_STACK,
    ALLOCATES = HELPER_COLLECTS | HELPER_GIVES_REFERENCE | HELPER_KEEPS_STACK | HELPER_ONLY_READS |
                HELPER_TAKES_NO_REFERENCE,
    READS = HELPER_GIVES_REFERENCE | HELPER_ONLY_READS,
};

static const runtime_helper helpers[] = {
    {"CJ_MCC_HandleSafepoint*", .traits = POLLS},
    {"CJ_MCC_Safepoint", .traits = POLLS},
    {"CJ_MCC_StackGrowStub", .traits = HELPER_KEEPS_REGISTERS | HELPER_OMITS_ROOTS},
    {"CJ_MCC_NewObj*", .traits = ALLOCATES},
    {"CJ_MCC_NewArray*", .traits = ALLOCATES},
    {"CJ_MCC_NewFinalizer*", .traits = ALLOCATES},
    {"CJ_MCC_NewPinnedObject*", .traits = ALLOCATES},
    {"CJ_MCC_ThrowException", HELPER_NEVER_RETURNS | HELPER_ONLY_READS, .references = 1},
    {"CJ_MCC_Throw*", .traits = HELPER_NEVER_RETURNS | HELPER_OMITS_ROOTS},
    {"CJ_MCC_C2NStub", .traits = HELPER_POPS_TWO},
    {"CJ_MCC_ReadRefField", READS, .references = 1},
    {"CJ_MCC_ReadStaticRef", .traits = READS},
    {"CJ_MCC_AtomicReadReference", .traits = READS},
    {"CJ_MCC_PostThrowException", .traits = READS},
    {"CJ_MCC_WriteRefField", .references = 1 | 2},
    {"CJ_MCC_WriteStaticRef", HELPER_ONLY_READS, .references = 1},
    {"CJ_MCC_ReadStruct*", HELPER_COPIES, .source = 2, .size = 3},
    {"CJ_MCC_WriteStruct", .traits = HELPER_ONLY_READS},
    {"CJ_MCC_WriteGenericPayload", HELPER_ONLY_READS, .references = 1},
    {"CJ_MCC_GetOrCreateTypeInfo", .traits = HELPER_ONLY_READS},
    {"CJ_MCC_IsTupleTypeOf", .traits = HELPER_ONLY_READS},
    {"CJ_MCC_GetObjClass", HELPER_ONLY_READS, .references = 1},
    {"CJ_MCC_GetFuncPtrFromItab", HELPER_ONLY_READS, .references = 1},
    {"rt$Create*", .traits = HELPER_GIVES_REFERENCE | HELPER_ONLY_READS},
    C_LIBRARY_HELPERS,
    {0},
};

const runtime_conventions cj_conventions = {
    .helpers = helpers,
    .registers = cj_runtime_registers,
    .frame = FRAME_OF_PROLOGUE,
    .handlers = HANDLERS_IN_TABLE,
    .own_prefixes = (const char *const[]){"_CN", NULL},
    .indirect_calls_collect = true,
    .polls_by_loading = true,
    .virtual_calls_return = true,
    .has_summaries = true,
    .returns_result_address = true,
    .lists_fields = true,
    .lists_arguments = true,
    .roots_are_bases = true,

};
