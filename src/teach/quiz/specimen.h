/* A bare map to ask about: made up, encoded from a meaning, or given as bytes. */
#ifndef SMVIEW_TEACH_QUIZ_SPECIMEN_H
#define SMVIEW_TEACH_QUIZ_SPECIMEN_H

#include "smview/map.h"
#include "teach/quiz/dice.h"

enum { SPECIMEN_MAX_ROWS = 12, SPECIMEN_MAX_SAVABLE = 32 };

/* All zero is none. */
typedef struct {
    uint8_t *bytes;
    size_t size;
    smv_file *file; /* its one function has the map */
    smv_map *map;   /* read with its fields */
} specimen;

typedef struct {
    const smv_part *like; /* its format and target are taken */
    smv_register frame_base;
    smv_register savable[SPECIMEN_MAX_SAVABLE]; /* by a prologue, in the order of its mask */
    unsigned savable_count;
    int saved_side; /* of the frame base: -1 below, 1 above */
    /* The rest is the caller's to set. */
    unsigned rows;
    unsigned roles; /* besides roots, each as 1 << smv_role */
    bool large;     /* a frame with slots so far apart that bitmaps are compressed */
} specimen_recipe;

/* Starts one for maps like `model`, which is of `like`. Only an `editable` part can use it. */
smv_status specimen_recipe_for(specimen_recipe *recipe, const smv_part *like, const smv_map *model,
                               smv_error *error);

/* Each replaces what `s` holds, and leaves none after a failure. A damaged map is a failure. */
smv_status specimen_invent(specimen *s, const specimen_recipe *recipe, dice *d, smv_error *error);
smv_status specimen_encode(specimen *s, const smv_part *like, const smv_meaning *meaning,
                           smv_error *error);
/* `bytes` is copied. */
smv_status specimen_open(specimen *s, const smv_part *like, const uint8_t *bytes, size_t size,
                         smv_error *error);
void specimen_free(specimen *s);

#endif
