#include "formats/cangjie/map/kinds.h"

#define COLUMN(column, name, label, group)                                                         \
    [CJ_COLUMN_WIDTH + (column)] = {name "_width", label " width", SMV_GROUP_ROWS},                \
                       [CJ_INDEX + (column)] = {name, label, group}

#define TABLE(column, name, group)                                                                 \
    [CJ_TABLE + (column)] = {name "_table", name " table", group},                                 \
                [CJ_TABLE_COUNT + (column)] = {"count", "count", group},                           \
                [CJ_ENTRY + (column)] = {NULL, "entry", group}

const cj_kind_info cj_kinds[CJ_KIND_COUNT] = {
    /* The parts of a varint take the group of the whole. */
    [CJ_VARINT_TAG] = {"tag", "tag", SMV_GROUP_HEADER},
    [CJ_VARINT_VALUE] = {"value", "value", SMV_GROUP_HEADER},
    [CJ_HEADER] = {"header", "header", SMV_GROUP_HEADER},
    [CJ_FRAME_SIZE] = {"frame_size", "frame size", SMV_GROUP_HEADER},
    [CJ_SLOT_FORMAT] = {"slot_format", "slot format", SMV_GROUP_HEADER},
    [CJ_PROLOGUE] = {"prologue", "prologue", SMV_GROUP_PROLOGUE},
    [CJ_SAVED_MASK] = {"mask", "saved mask", SMV_GROUP_PROLOGUE},
    [CJ_SAVED_DISTANCE] = {"distance", "distance", SMV_GROUP_PROLOGUE},
    [CJ_ROW_HEADER] = {"row_header", "row header", SMV_GROUP_ROWS},
    [CJ_ROW_COUNT] = {"count", "row count", SMV_GROUP_ROWS},
    [CJ_PADDING_WIDTH] = {"padding_width", "padding width", SMV_GROUP_ROWS},
    [CJ_PADDING] = {"padding", "padding", SMV_GROUP_PADDING},
    [CJ_ROWS] = {"rows", "rows", SMV_GROUP_ROWS},
    [CJ_ROW] = {NULL, "row", SMV_GROUP_ROWS},
    [CJ_PC_OFFSET] = {"pc_offset", "pc offset", SMV_GROUP_ROWS},
    [CJ_MASK_WIDTH] = {"width", "mask width", SMV_GROUP_REGISTERS},
    [CJ_BASE_WIDTH] = {"base_width", "base width", SMV_GROUP_SLOTS},
    [CJ_BITMAP_WIDTH] = {"bitmap_width", "bitmap width", SMV_GROUP_SLOTS},
    [CJ_LINE_WIDTH] = {"width", "line width", SMV_GROUP_LINES},
    [CJ_SLOT_BASE] = {"base", "base", SMV_GROUP_SLOTS},
    [CJ_SLOT_BITMAP] = {"bitmap", "bitmap", SMV_GROUP_SLOTS},
    [CJ_TOKEN] = {NULL, "token", SMV_GROUP_SLOTS},
    [CJ_TOKEN_KIND] = {"kind", "kind", SMV_GROUP_SLOTS},
    [CJ_TOKEN_LITERAL] = {"literal", "literal", SMV_GROUP_SLOTS},
    [CJ_TOKEN_FILL] = {"fill", "fill", SMV_GROUP_SLOTS},
    [CJ_TOKEN_COUNT] = {"groups", "groups", SMV_GROUP_SLOTS},
    [CJ_TOKEN_PADDING] = {"padding", "padding", SMV_GROUP_PADDING},
    [CJ_DERIVED_REGISTERS] = {"registers", "registers", SMV_GROUP_DERIVED},
    [CJ_DERIVED_SLOTS] = {"slots", "slots", SMV_GROUP_DERIVED},
    [CJ_TAIL] = {"tail", "tail", SMV_GROUP_PADDING},
    COLUMN(CJ_REGISTERS, "registers", "registers", SMV_GROUP_REGISTERS),
    COLUMN(CJ_SLOTS, "slots", "slots", SMV_GROUP_SLOTS),
    COLUMN(CJ_LINES, "line", "line", SMV_GROUP_LINES),
    COLUMN(CJ_DERIVED, "derived", "derived", SMV_GROUP_DERIVED),
    COLUMN(CJ_STACK_REGISTERS, "stack_registers", "stack regs", SMV_GROUP_REGISTERS),
    COLUMN(CJ_STACK_SLOTS, "stack_slots", "stack slots", SMV_GROUP_SLOTS),
    TABLE(CJ_REGISTERS, "register", SMV_GROUP_REGISTERS),
    TABLE(CJ_SLOTS, "slot", SMV_GROUP_SLOTS),
    TABLE(CJ_LINES, "line", SMV_GROUP_LINES),
    TABLE(CJ_DERIVED, "derived", SMV_GROUP_DERIVED),
};
