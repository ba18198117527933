#include "formats/cangjie/map/kinds.h"

#define COLUMN(column, name, label, group)                                                         \
    [CJ_COLUMN_WIDTH + (column)] = {name "_width", label " width", SMV_GROUP_ROWS, 0},             \
                       [CJ_INDEX + (column)] = {name, label, group, 0}

#define TABLE(column, name, group)                                                                 \
    [CJ_TABLE + (column)] = {name "_table", name " table", group, 0},                              \
                [CJ_TABLE_COUNT + (column)] = {"count", "count", group, 0},                        \
                [CJ_ENTRY + (column)] = {NULL, "entry", group, 0}

const field_kind cj_kinds[CJ_KIND_COUNT] = {
    [CJ_VARINT_TAG] = {"tag", "tag", GROUP_OF_PARENT, CJ_TAG_WIDTH},
    [CJ_VARINT_VALUE] = {"value", "value", GROUP_OF_PARENT, 0},
    [CJ_HEADER] = {"header", "header", SMV_GROUP_HEADER, 0},
    [CJ_FRAME_SIZE] = {"frame_size", "frame size", SMV_GROUP_HEADER, 0},
    [CJ_SLOT_FORMAT] = {"slot_format", "slot format", SMV_GROUP_HEADER, 0},
    [CJ_PROLOGUE] = {"prologue", "prologue", SMV_GROUP_PROLOGUE, 0},
    [CJ_SAVED_MASK] = {"mask", "saved mask", SMV_GROUP_PROLOGUE, 0},
    [CJ_SAVED_DISTANCE] = {"distance", "distance", SMV_GROUP_PROLOGUE, 0},
    [CJ_ROW_HEADER] = {"row_header", "row header", SMV_GROUP_ROWS, 0},
    [CJ_ROW_COUNT] = {"count", "row count", SMV_GROUP_ROWS, 0},
    [CJ_PADDING_WIDTH] = {"padding_width", "padding width", SMV_GROUP_ROWS, 0},
    [CJ_PADDING] = {"padding", "padding", SMV_GROUP_PADDING, 0},
    [CJ_ROWS] = {"rows", "rows", SMV_GROUP_ROWS, 0},
    [CJ_ROW] = {NULL, "row", SMV_GROUP_ROWS, 0},
    [CJ_PC_OFFSET] = {"pc_offset", "pc offset", SMV_GROUP_ROWS, CJ_PC_WIDTH},
    [CJ_MASK_WIDTH] = {"width", "mask width", SMV_GROUP_REGISTERS, 0},
    [CJ_BASE_WIDTH] = {"base_width", "base width", SMV_GROUP_SLOTS, 0},
    [CJ_BITMAP_WIDTH] = {"bitmap_width", "bitmap width", SMV_GROUP_SLOTS, 0},
    [CJ_LINE_WIDTH] = {"width", "line width", SMV_GROUP_LINES, 0},
    [CJ_SLOT_BASE] = {"base", "base", SMV_GROUP_SLOTS, 0},
    [CJ_SLOT_BITMAP] = {"bitmap", "bitmap", SMV_GROUP_SLOTS, 0},
    [CJ_TOKEN] = {NULL, "token", SMV_GROUP_SLOTS, 0},
    [CJ_TOKEN_KIND] = {"kind", "kind", SMV_GROUP_SLOTS, 1},
    [CJ_TOKEN_LITERAL] = {"literal", "literal", SMV_GROUP_SLOTS, 0},
    [CJ_TOKEN_FILL] = {"fill", "fill", SMV_GROUP_SLOTS, 1},
    [CJ_TOKEN_COUNT] = {"groups", "groups", SMV_GROUP_SLOTS, 0},
    [CJ_TOKEN_PADDING] = {"padding", "padding", SMV_GROUP_PADDING, 0},
    [CJ_DERIVED_REGISTERS] = {"registers", "registers", SMV_GROUP_DERIVED, 0},
    [CJ_DERIVED_SLOTS] = {"slots", "slots", SMV_GROUP_DERIVED, 0},
    [CJ_TAIL] = {"tail", "tail", SMV_GROUP_PADDING, 0},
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
