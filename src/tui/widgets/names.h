/* Fitting a function's name into a few cells, and keeping what tells it from its neighbours. */
#ifndef SMVIEW_TUI_WIDGETS_NAMES_H
#define SMVIEW_TUI_WIDGETS_NAMES_H

#include "tui/term/canvas.h"

enum { NAME_TEXT = 1024, MAX_FITTED_NAMES = 256 };

typedef struct {
    const char *text;
    size_t package;       /* the bytes of `text` that name its package; 0 has them guessed */
    bool package_implied; /* a heading gives it, so it is left out even where it would fit */
    char tag[16];         /* tells it from others as a last resort */
    /* The results: */
    char shown[NAME_TEXT];
    bool needs_tag; /* it still looks like another, and leaves room for its tag after it */
} listed_name;

/*
 * Shortens each to `room` cells. A name loses, in this order: the packages of its types, the detail
 * of its [role], its own package, its role, its parameters, its type arguments and its middle.
 * Names that would then look alike keep the parts in which they differ.
 */
void names_fit(listed_name *names, size_t count, int room);

/* Draws one name, shortened likewise. */
void pen_name(pen *p, style look, const char *name);
/*
 * The same, always without its role and parameters: "Array<T0>.get". A method also loses its
 * package, and so does any name whose package is `implied`.
 */
void pen_brief_name(pen *p, style look, const char *name, size_t package, bool implied);
/* Other text, such as a path, which only loses its middle. */
void pen_path(pen *p, style look, const char *text);

#endif
