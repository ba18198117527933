/* ar archives with GNU, BSD or Microsoft names. A damaged member does not hide the others. */
#include <inttypes.h>
#include <stdio.h>

#include "base/error.h"
#include "image/set.h"

enum { MAGIC_SIZE = 8, HEADER_SIZE = 60, NAME_SIZE = 16, LONGEST_NAME = 4096 };

typedef struct {
    image_set *set;
    file_part archive;
    span long_names;
    smv_error refusal; /* why the first binary of an unsupported kind was skipped */
} archive_reader;

static bool is_thin(span bytes)
{
    return span_matches(bytes, 0, "!<thin>\n", MAGIC_SIZE);
}

bool archive_recognise(span bytes)
{
    return span_matches(bytes, 0, "!<arch>\n", MAGIC_SIZE) || is_thin(bytes);
}

/* A number is digits, padded with spaces to the end of its field. */
static bool read_decimal(span field, uint64_t *value)
{
    size_t at = 0;
    for (*value = 0; span_u8(field, at) >= '0' && span_u8(field, at) <= '9'; at++)
        *value = *value * 10 + (span_u8(field, at) - '0');
    bool has_digits = at > 0;
    while (span_u8(field, at) == ' ')
        at++;
    return has_digits && at == field.size;
}

static bool read_header(span archive, uint64_t at, uint64_t *size)
{
    return span_matches(archive, at + 58, "`\n", 2) &&
           read_decimal(span_clip(archive, at + 48, 10), size);
}

/* Headers start at even offsets, and are distinct enough to be found again after damage. */
static uint64_t next_header(span archive, uint64_t damaged)
{
    uint64_t at = damaged + HEADER_SIZE, size;
    while (at < archive.size && !read_header(archive, at, &size))
        at += 2;
    return at;
}

/* Also drops a BSD name from the start of `contents`. False if the name is not where it says. */
static bool read_name(const archive_reader *reader, span field, file_part *contents,
                      char name[LONGEST_NAME])
{
    uint64_t number;
    bool found = true,
         bsd = span_matches(field, 0, "#1/", 3) && read_decimal(span_from(field, 3), &number);
    if (bsd) {
        found = number <= contents->bytes.size;
        field = span_clip(contents->bytes, 0, number);
        *contents = (file_part){span_from(contents->bytes, number), contents->offset + number};
    } else if (span_u8(field, 0) == '/' && read_decimal(span_from(field, 1), &number)) {
        found = number < reader->long_names.size;
        field = span_from(reader->long_names, number);
    }
    size_t length = 0;
    while (length < LONGEST_NAME - 1 && span_u8(field, length) && span_u8(field, length) != '\n')
        length++;
    while (length && span_u8(field, length - 1) == ' ')
        length--;
    if (length > 1 && span_u8(field, length - 1) == '/')
        length--;
    snprintf(name, LONGEST_NAME, "%.*s", (int)length, length ? (const char *)field.data : "");
    return found;
}

static smv_status read_member(archive_reader *reader, uint64_t at, uint64_t size, smv_error *error)
{
    file_part archive = reader->archive;
    span field = span_clip(archive.bytes, at, NAME_SIZE);
    file_part contents = {.offset = archive.offset + at + HEADER_SIZE};
    smv_status status =
        part_take(archive, at + HEADER_SIZE, size, "member", &contents.bytes, error);
    if (span_matches(field, 0, "// ", 3))
        reader->long_names = contents.bytes;
    char name[LONGEST_NAME];
    if (!read_name(reader, field, &contents, name) && status == SMV_OK)
        return error_set(error, SMV_DAMAGED,
                         "file offset 0x%" PRIx64
                         ": a member's long name is not where its header says",
                         archive.offset + at);
    /* Skip the archive's symbol table: it could pass for COFF, which has no magic number. */
    bool own = (name[0] == '/' && (!name[1] || strcmp(name, "/SYM64") == 0)) ||
               strncmp(name, "__.SYMDEF", strlen("__.SYMDEF")) == 0;
    if (status == SMV_OK && !own && image_recognise(contents.bytes))
        status = image_set_add(reader->set, contents, name, error);
    if (status != SMV_OK && status != SMV_NO_MEMORY && !own)
        error_prefix(error, "member %s", name);
    return status;
}

static smv_status read_members(archive_reader *reader, smv_error *error)
{
    file_part archive = reader->archive;
    for (uint64_t at = MAGIC_SIZE, size = 0; at < archive.bytes.size;) {
        span header;
        smv_status status = part_take(archive, at, HEADER_SIZE, "member header", &header, error);
        bool has_header = status == SMV_OK && read_header(archive.bytes, at, &size);
        if (has_header)
            status = read_member(reader, at, size, error);
        else if (status == SMV_OK)
            status = error_set(error, SMV_DAMAGED, "file offset 0x%" PRIx64 ": not a member header",
                               archive.offset + at);
        if (status == SMV_UNSUPPORTED && reader->refusal.status == SMV_OK)
            reader->refusal = *error;
        if (status == SMV_NO_MEMORY ||
            (status == SMV_DAMAGED && !ARRAY_PUSH(&reader->set->problems, *error)))
            return error_no_memory(error);
        if (has_header && span_holds(archive.bytes, at + HEADER_SIZE, size))
            at += HEADER_SIZE + size + size % 2;
        else
            at = next_header(archive.bytes, at);
    }
    return SMV_OK;
}

smv_status archive_read(image_set *set, file_part archive, smv_error *error)
{
    if (is_thin(archive.bytes))
        return error_set(error, SMV_UNSUPPORTED,
                         "a thin archive holds only the names of its members: open those files");
    archive_reader reader = {.set = set, .archive = archive};
    smv_status status = read_members(&reader, error);
    if (status != SMV_OK || set->images.count)
        return status;
    if (set->problems.count)
        *error = set->problems.items[0];
    else if (reader.refusal.status != SMV_OK)
        *error = reader.refusal;
    else
        error_format(error, SMV_NOT_FOUND, "no stack maps: the archive holds no object files");
    return error->status;
}
