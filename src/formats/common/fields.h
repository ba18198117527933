/*
 * The kind table and the field writer. A format declares each kind of field once, and then writes
 * a map's fields in the order of their bits: each starts where the last leaf ended.
 */
#ifndef SMVIEW_FORMATS_COMMON_FIELDS_H
#define SMVIEW_FORMATS_COMMON_FIELDS_H

#include "formats/common/sink.h"

/* In place of a group: that of the branch which holds the field. */
enum { GROUP_OF_PARENT = SMV_GROUP_COUNT };

/* A row of a format's kind table, which its own enum indexes. */
typedef struct {
    const char *name;  /* its step in a path; NULL if it is numbered */
    const char *label; /* for people */
    uint8_t group;     /* an smv_group, or GROUP_OF_PARENT */
    uint16_t width;    /* in bits, if that is fixed; else 0 */
} field_kind;

/* The bits that an index or offset points at. All zero is none. */
typedef struct {
    uint32_t bit;
    uint32_t width;
} field_link;

/* What the fields in a branch take from it. */
typedef struct {
    uint32_t number;
    uint32_t row;
    uint8_t group;
} field_parent;

enum { FIELD_MAX_DEPTH = 16 };

/* Once the sink has asked to stop, `status` says why and nothing more is reported. */
typedef struct {
    const map_sink *sink;
    const field_kind *kinds;
    smv_status status;
    uint32_t bit;       /* where the next field starts in the map */
    span piece;         /* that values are read from */
    uint32_t piece_bit; /* where it starts in the map */
    unsigned depth;
    field_parent parents[FIELD_MAX_DEPTH + 1]; /* the first stands for the top */
} field_writer;

/*
 * `sink` has `field` and `end_branch`. `bytes` is the map, or its first piece. Without `kinds`, the
 * caller makes each smv_field itself.
 */
field_writer field_writer_over(const map_sink *sink, const field_kind *kinds, span bytes);
/* For a map in several pieces: the next field is at the first bit of `piece`. */
void field_start_piece(field_writer *w, span piece);

/* How many bits of the piece have been written. */
static inline uint32_t field_bit_in_piece(const field_writer *w)
{
    return w->bit - w->piece_bit;
}

/* These write a field just as its kind has it. A leaf of no bits is left out. */
void field_leaf(field_writer *w, unsigned kind, uint32_t width);
void field_fixed(field_writer *w, unsigned kind);
void field_begin(field_writer *w, unsigned kind);
void field_end(field_writer *w);

/*
 * To give a field a number, a row, a link or anything else of its own, make it with one of the
 * first three, change it, and write it with one of the last two. Those set its bit, and a leaf's
 * width and value.
 */
smv_field field_of(const field_writer *w, unsigned kind);
smv_field field_numbered(const field_writer *w, unsigned kind, uint32_t number);
smv_field field_linked(smv_field field, field_link link);
void field_put_leaf(field_writer *w, smv_field field, uint32_t width);
void field_put_branch(field_writer *w, smv_field field);

/* The low 64 of `width` bits, least significant first. */
uint64_t field_value_at(span bytes, uint32_t bit, uint32_t width);

#endif
