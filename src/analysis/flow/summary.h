/* What a function does with its arguments, for the analysis of its callers. */
#ifndef SMVIEW_ANALYSIS_FLOW_SUMMARY_H
#define SMVIEW_ANALYSIS_FLOW_SUMMARY_H

#include <stdbool.h>
#include <stdint.h>

enum { SUMMARY_ARGUMENTS = 14, SUMMARY_WORDS = 32 };

typedef struct {
    /* A bit for each word that it points at. */
    uint32_t reads, reads_references, writes, writes_references, writes_integers;
    uint32_t writes_others; /* what is neither a reference nor null */
    uint8_t followed; /* words; anything may happen from there on, unless this is SUMMARY_WORDS */
    bool used;
    bool reference, integer;
} summary_argument;

typedef struct {
    summary_argument arguments[SUMMARY_ARGUMENTS]; /* numbered as ORIGIN_PARAMETER is */
    bool gives_reference, gives_integer;
} flow_summary;

#endif
