/* Random numbers that a seed repeats on every machine. Throw once in a statement, for that. */
#ifndef SMVIEW_TEACH_QUIZ_DICE_H
#define SMVIEW_TEACH_QUIZ_DICE_H

#include <stdint.h>

typedef struct {
    uint64_t state; /* the seed, at first */
} dice;

/* From 0 to `sides` - 1, by SplitMix64. */
static inline uint32_t dice_throw(dice *d, uint32_t sides)
{
    uint64_t mixed = d->state += UINT64_C(0x9e3779b97f4a7c15);
    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94d049bb133111eb);
    return (uint32_t)((mixed >> 32) * sides >> 32);
}

#endif
