#include "formats/cangjie/locate/dictionary.h"

#include <search.h>
#include <stdlib.h>

#include "base/error.h"

enum { MOST_EMPTY_PIECES = 16 };

/* Its recorded count of pieces can be too large, so only the commas are believed. */
typedef struct cj_dictionary {
    uint64_t address;
    span pieces;          /* from the first to the end of the section */
    ARRAY(uint32_t) ends; /* the offset after each comma */
    uint32_t scanned;
    struct cj_dictionary *older;
} cj_dictionary;

static int compare_dictionaries(const void *left, const void *right)
{
    const cj_dictionary *a = left, *b = right;
    return (a->address > b->address) - (a->address < b->address);
}

/* NULL when memory runs out. */
static cj_dictionary *dictionary_at(cj_dictionaries *known, const image *binary, uint64_t address)
{
    if (known->last_used && known->last_used->address == address)
        return known->last_used;
    cj_dictionary key = {.address = address};
    cj_dictionary *const *found = tfind(&key, &known->tree, compare_dictionaries);
    if (found)
        return known->last_used = *found;
    /* Sound dictionaries do not overlap, so together they are no larger than the image. */
    for (uint32_t i = 0; !known->newest && i < binary->sections.count; i++)
        known->bytes_left += binary->sections.items[i].bytes.size;
    span bytes = image_bytes_at(binary, address);
    key.pieces = span_clip(bytes, span_u32(bytes, 4), UINT32_MAX);
    key.older = known->newest;
    cj_dictionary *dictionary = malloc(sizeof *dictionary);
    if (!dictionary)
        return NULL;
    *dictionary = key;
    if (!tsearch(dictionary, &known->tree, compare_dictionaries)) {
        free(dictionary);
        return NULL;
    }
    known->newest = known->last_used = dictionary;
    return dictionary;
}

/* Indexes the first `count` pieces, or all if there are fewer. False when memory runs out. */
static bool index_pieces(cj_dictionaries *known, cj_dictionary *dictionary, uint64_t count)
{
    while (dictionary->ends.count < count) {
        span rest = span_clip(dictionary->pieces, dictionary->scanned, known->bytes_left);
        uint32_t size = 0;
        while (size < rest.size && rest.data[size] && rest.data[size] != ',')
            size++;
        bool whole = span_u8(rest, size) == ',';
        size += whole;
        if (whole && !ARRAY_PUSH(&dictionary->ends, dictionary->scanned + size))
            return false;
        dictionary->scanned += size;
        known->bytes_left -= size;
        if (!whole)
            break;
    }
    return true;
}

/* Reads a ULEB128 number and steps over it; 0, which no piece has, if it is cut short. */
static uint64_t take_number(span *numbers)
{
    uint64_t number = 0;
    for (unsigned shift = 0; numbers->size && shift < 35; shift += 7) {
        uint8_t byte = span_u8(*numbers, 0);
        *numbers = span_from(*numbers, 1);
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return number;
    }
    return 0;
}

/* Each failure but that of memory leaves the description of its cause in `*fault`. */
static smv_status join_pieces(cj_dictionaries *known, cj_dictionary *dictionary, span numbers,
                              char text[SMV_MAX_NAME], const char **fault)
{
    size_t length = 0;
    for (unsigned taken = 0; numbers.size && span_u8(numbers, 0); taken++) {
        uint64_t number = take_number(&numbers);
        if (!index_pieces(known, dictionary, number))
            return SMV_NO_MEMORY;
        *fault = "uses a piece that its dictionary does not have";
        if (number == 0 || number > dictionary->ends.count)
            return SMV_DAMAGED;
        uint32_t start = number > 1 ? dictionary->ends.items[number - 2] : 0;
        size_t size = dictionary->ends.items[number - 1] - 1 - start;
        /* Empty pieces would be work that no length accounts for. */
        *fault = "is made of empty pieces";
        if (taken > length + MOST_EMPTY_PIECES)
            return SMV_DAMAGED;
        *fault = "is longer than the limit of 16,383 bytes";
        if (size >= SMV_MAX_NAME - length)
            return SMV_TOO_LARGE;
        memcpy(text + length, dictionary->pieces.data + start, size);
        length += size;
        text[length] = '\0';
    }
    *fault = "runs past the end of its section";
    return numbers.size ? SMV_OK : SMV_DAMAGED;
}

_Static_assert(SMV_MAX_NAME == 16384, "the message above states the limit");

smv_status cj_read_string(cj_dictionaries *known, image *binary, uint64_t descriptor,
                          cj_descriptor_field field, char text[SMV_MAX_NAME], smv_error *error)
{
    static const char outside[] = "lies outside the file";
    text[0] = '\0';
    uint64_t address;
    smv_status status = cj_follow(binary, descriptor, field, &address, error);
    if (!address)
        return status;
    span numbers = image_bytes_at(binary, address);
    if (!numbers.size)
        return cj_field_damaged(binary, descriptor, field, outside, error);
    if (span_u8(numbers, 0) == 0)
        return SMV_OK;
    status = cj_follow(binary, descriptor, CJ_DICTIONARY_FIELD, &address, error);
    if (status != SMV_OK)
        return status;
    if (!address || !image_section_at(binary, address))
        return cj_field_damaged(binary, descriptor, CJ_DICTIONARY_FIELD, outside, error);
    cj_dictionary *dictionary = dictionary_at(known, binary, address);
    const char *fault = NULL;
    status = dictionary ? join_pieces(known, dictionary, numbers, text, &fault) : SMV_NO_MEMORY;
    if (status == SMV_OK)
        return SMV_OK;
    if (status == SMV_NO_MEMORY)
        return error_no_memory(error);
    cj_field_damaged(binary, descriptor, field, fault, error);
    error->status = status;
    return status;
}

void cj_dictionaries_free(cj_dictionaries *known)
{
    while (known->newest) {
        cj_dictionary *dictionary = known->newest;
        known->newest = dictionary->older;
        tdelete(dictionary, &known->tree, compare_dictionaries);
        free(dictionary->ends.items);
        free(dictionary);
    }
}
