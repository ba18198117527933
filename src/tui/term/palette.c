#include "tui/term/palette.h"

enum { OWN = -1, BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE };
enum { TRUE_BLACK = 16, TRUE_WHITE = 231, DEEP_BLUE = 25 };

static int index_of(style look, bool has_256)
{
    /* Of the basic colours, blue is lost on black and yellow on white. */
    static const struct {
        short shade, alternate, basic;
    } inks[INK_COUNT] = {
        [INK_PLAIN] = {OWN, OWN, OWN},
        [INK_FAINT] = {244, 244, OWN},
        [INK_ACCENT] = {33, 33, CYAN},
        [INK_BAD] = {196, 196, RED},
        [INK_GOOD] = {34, 34, GREEN},
        [INK_FOUND] = {220, 220, YELLOW},
        [INK_GROUP + SMV_GROUP_HEADER] = {99, 104, CYAN},
        [INK_GROUP + SMV_GROUP_PROLOGUE] = {131, 137, RED},
        [INK_GROUP + SMV_GROUP_ROWS] = {32, 68, OWN},
        [INK_GROUP + SMV_GROUP_REGISTERS] = {34, 64, GREEN},
        [INK_GROUP + SMV_GROUP_SLOTS] = {166, 136, MAGENTA},
        [INK_GROUP + SMV_GROUP_LINES] = {37, 30, CYAN},
        [INK_GROUP + SMV_GROUP_DERIVED] = {169, 133, CYAN},
        [INK_GROUP + SMV_GROUP_PADDING] = {244, 244, OWN},
        /* Colours that read on dark and light are few: groups that seldom meet share one. */
        [INK_GROUP + SMV_GROUP_OBJECTS] = {169, 133, CYAN},
        [INK_GROUP + SMV_GROUP_ALLOCATIONS] = {131, 137, RED},
        [INK_GROUP + SMV_GROUP_CONSTANTS] = {37, 30, CYAN},
        [INK_GROUP + SMV_GROUP_NAMES] = {169, 133, CYAN},
        [INK_GROUP + SMV_GROUP_PLAIN] = {99, 104, CYAN},
        {131, 137, RED},
        {32, 68, OWN},
        {34, 64, GREEN},
        {166, 136, MAGENTA},
        {37, 30, CYAN},
        {169, 133, CYAN},
    };
    unsigned which = look & STYLE_INK;
    if (!has_256)
        return inks[which].basic;
    return look & STYLE_ALTERNATE ? inks[which].alternate : inks[which].shade;
}

/* A bar has its own two colours: the terminal's background is no legible ink on most of them. */
palette_pair palette_of(style look, bool has_256)
{
    int colour = index_of(look, has_256);
    if (!(look & STYLE_REVERSE) || colour == OWN)
        return (palette_pair){colour, OWN};
    if ((look & STYLE_INK) == INK_ACCENT)
        return has_256 ? (palette_pair){TRUE_WHITE, DEEP_BLUE} : (palette_pair){WHITE, BLUE};
    if (!has_256)
        return (palette_pair){colour == RED || colour == MAGENTA ? WHITE : BLACK, colour};
    unsigned rgb = palette_rgb(colour), red = rgb >> 16, green = rgb >> 8 & 0xff, blue = rgb & 0xff;
    bool dark = 21 * red * red + 72 * green * green + 7 * blue * blue < 21 * 255 * 255;
    return (palette_pair){dark ? TRUE_WHITE : TRUE_BLACK, colour};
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
