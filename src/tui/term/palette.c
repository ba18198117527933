#include "tui/term/palette.h"

enum { OWN = -1, RED = 1, GREEN, YELLOW, BLUE, MAGENTA, CYAN };

int palette_index(style look, bool has_256)
{
    static const struct {
        short shade, alternate, basic;
    } inks[INK_COUNT] = {
        [INK_PLAIN] = {OWN, OWN, OWN},
        [INK_FAINT] = {244, 244, OWN},
        [INK_ACCENT] = {33, 33, CYAN},
        [INK_BAD] = {196, 196, RED},
        [INK_GOOD] = {34, 34, GREEN},
        [INK_GROUP + SMV_GROUP_HEADER] = {99, 104, MAGENTA},
        [INK_GROUP + SMV_GROUP_PROLOGUE] = {131, 137, RED},
        [INK_GROUP + SMV_GROUP_ROWS] = {32, 68, BLUE},
        [INK_GROUP + SMV_GROUP_REGISTERS] = {34, 64, GREEN},
        [INK_GROUP + SMV_GROUP_SLOTS] = {166, 136, YELLOW},
        [INK_GROUP + SMV_GROUP_LINES] = {37, 30, CYAN},
        [INK_GROUP + SMV_GROUP_DERIVED] = {169, 133, MAGENTA},
        [INK_GROUP + SMV_GROUP_PADDING] = {244, 244, OWN},
        /* Colours that read on dark and light are few: groups that seldom meet share one. */
        [INK_GROUP + SMV_GROUP_OBJECTS] = {169, 133, MAGENTA},
        [INK_GROUP + SMV_GROUP_ALLOCATIONS] = {131, 137, RED},
        [INK_GROUP + SMV_GROUP_CONSTANTS] = {37, 30, CYAN},
        [INK_GROUP + SMV_GROUP_NAMES] = {169, 133, MAGENTA},
        [INK_GROUP + SMV_GROUP_PLAIN] = {99, 104, MAGENTA},
        {131, 137, RED},
        {32, 68, BLUE},
        {34, 64, GREEN},
        {166, 136, YELLOW},
        {37, 30, CYAN},
        {169, 133, MAGENTA},
    };
    unsigned which = look & STYLE_INK;
    if (!has_256)
        return inks[which].basic;
    return look & STYLE_ALTERNATE ? inks[which].alternate : inks[which].shade;
}

unsigned palette_rgb(int index)
{
    if (index >= 232)
        return (unsigned)(8 + 10 * (index - 232)) * 0x010101;
    unsigned colour = 0;
    for (int divisor = 36; divisor; divisor /= 6) {
        int level = (index - 16) / divisor % 6;
        colour = colour << 8 | (unsigned)(level ? 55 + 40 * level : 0);
    }
    return colour;
}
