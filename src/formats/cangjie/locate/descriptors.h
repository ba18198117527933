/* The descriptor that each function has. A format_function's handle is its address. */
#ifndef SMVIEW_FORMATS_CANGJIE_LOCATE_DESCRIPTORS_H
#define SMVIEW_FORMATS_CANGJIE_LOCATE_DESCRIPTORS_H

#include "formats/cangjie/locate/sections.h"
#include "formats/common/format.h"

/* Where the fields are. All but the size are offsets from the descriptor. */
typedef enum {
    CJ_MAP_FIELD = 0,
    CJ_SIZE_FIELD = 4,
    CJ_NAME_FIELD = 8,
    CJ_DIRECTORY_FIELD = 12,
    CJ_FILE_FIELD = 16,
    CJ_DICTIONARY_FIELD = 20,
} cj_descriptor_field;

/* Fills unit->functions, as yet without their code. */
smv_status cj_list_functions(format_unit *unit, const cj_sections *layout, smv_error *error);
/* The function whose descriptor is at exactly `address`, or NULL. */
format_function *cj_function_of(const format_unit *unit, uint64_t address);
/* Where a field leads, or 0 for nowhere. */
smv_status cj_follow(image *binary, uint64_t descriptor, cj_descriptor_field field,
                     uint64_t *address, smv_error *error);
/* As `exception_table` in a format. */
uint64_t cj_exception_table(const format_unit *unit, const format_function *function);
/* Reports that a field, whose file offset begins the message, has the fault that `cause` names. */
smv_status cj_field_damaged(const image *binary, uint64_t descriptor, cj_descriptor_field field,
                            const char *cause, smv_error *error);

#endif
