#include "image/archive/package.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "image/set.h"
#include "smview/modules.h"

enum {
    START_SIZE = 512,      /* enough of a member to tell what it is */
    READ_AHEAD = 1 << 18,  /* what libarchive may unpack of a zip member to give that start */
    LONGEST_NAME = 1 << 12 /* of a member, with those of the packages around it */
};

typedef struct {
    const package_visitor *visitor;
    uint64_t limit;
    uint64_t unpacked;
    smv_error *error;
} package_walker;

/* One package of a walk, while it is open. */
typedef struct {
    package_walker *whole;
    struct archive *reader;
    const char *name; /* NULL for the outermost */
    unsigned depth;
    bool zip;
    bool failed; /* damage has been reported since the last sound header */
} package;

typedef struct {
    uint8_t *bytes;
    size_t size;
    size_t capacity;
    bool complete;
} contents;

typedef struct {
    const char *magic;
    int code;
    int (*support)(struct archive *reader);
} compression;

static const compression *compression_of(span bytes)
{
    static const compression all[] = {
        {"\x1f\x8b\x08", ARCHIVE_FILTER_GZIP, archive_read_support_filter_gzip},
        {"BZh", ARCHIVE_FILTER_BZIP2, archive_read_support_filter_bzip2},
        {"\3757zXZ", ARCHIVE_FILTER_XZ, archive_read_support_filter_xz},
        {"\x28\xb5\x2f\xfd", ARCHIVE_FILTER_ZSTD, archive_read_support_filter_zstd},
    };
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (span_matches(bytes, 0, all[i].magic, strlen(all[i].magic)))
            return &all[i];
    return NULL;
}

/* The oldest tars have no magic number: only the checksum of a header tells. */
static bool has_tar_checksum(span bytes)
{
    enum { HEADER_SIZE = 512, SUM_AT = 148, SUM_END = 156 };
    uint32_t stated = 0, sum = 0;
    size_t at = SUM_AT;
    while (at < SUM_END && span_u8(bytes, at) == ' ')
        at++;
    for (; at < SUM_END && span_u8(bytes, at) >= '0' && span_u8(bytes, at) <= '7'; at++)
        stated = stated * 8 + (span_u8(bytes, at) - '0');
    for (at = 0; at < HEADER_SIZE; at++)
        sum += at >= SUM_AT && at < SUM_END ? ' ' : span_u8(bytes, at);
    return bytes.size >= HEADER_SIZE && sum == stated;
}

static bool is_tar(span bytes)
{
    return span_matches(bytes, 257, "ustar", 6) || span_matches(bytes, 257, "ustar  ", 8) ||
           has_tar_checksum(bytes);
}

/* A zip's last record is followed by nothing but its comment. */
static bool ends_as_zip(span bytes)
{
    enum { RECORD_SIZE = 22 };
    for (size_t comment = 0; comment <= UINT16_MAX && comment + RECORD_SIZE <= bytes.size;
         comment++) {
        size_t end = bytes.size - comment;
        if (span_u8(bytes, end - RECORD_SIZE) == 'P' &&
            span_matches(bytes, end - RECORD_SIZE, "PK\5\6", 4) &&
            span_u16(bytes, end - 2) == comment)
            return true;
    }
    return false;
}

/* A zip may follow other data, such as a script. But a binary with a zip appended is a binary. */
static bool is_zip(span bytes)
{
    return span_matches(bytes, 0, "PK\3\4", 4) || span_matches(bytes, 0, "PK\5\6", 4) ||
           (!image_set_recognise(bytes) && !is_tar(bytes) && !compression_of(bytes) &&
            ends_as_zip(bytes));
}

bool package_recognise(span bytes)
{
    return is_zip(bytes) || is_tar(bytes) || compression_of(bytes);
}

static smv_status charge(package_walker *whole, uint64_t size)
{
    if (size > whole->limit - whole->unpacked)
        return error_set(whole->error, SMV_TOO_LARGE,
                         "the package unpacks to more than the limit of %d MiB plus %d times its "
                         "size; unpack the binaries that you need",
                         SMV_FREE_UNPACKED >> 20, SMV_UNPACKED_PER_BYTE);
    whole->unpacked += size;
    return SMV_OK;
}

/* libarchive has no error code for truncation, so match its messages and those of its filters. */
static bool means_cut_short(const char *cause)
{
    return strcasestr(cause, "truncated") || strstr(cause, "No progress is possible") ||
           strstr(cause, "decompression failed (-5)");
}

/* Tells the visitor of libarchive's last error. */
static smv_status report(package *p, const char *member)
{
    if (archive_errno(p->reader) == ENOMEM)
        return error_no_memory(p->whole->error);
    const char *cause = archive_error_string(p->reader);
    if (!cause)
        cause = "it is damaged or cut short";
    else if (means_cut_short(cause))
        cause = "it is cut short";
    p->failed = true;
    error_format(p->whole->error, SMV_DAMAGED, "cannot be unpacked: %.*s",
                 (int)strcspn(cause, "\n"), cause);
    return p->whole->visitor->damage(p->whole->visitor->context, member, p->whole->error);
}

/* Reads up to `wanted` more bytes of the member. SMV_DAMAGED leaves the cause with libarchive. */
static smv_status read_more(const package *p, contents *held, size_t wanted)
{
    if (held->capacity - held->size < wanted) {
        uint8_t *grown = realloc(held->bytes, held->size + wanted);
        if (!grown)
            return error_no_memory(p->whole->error);
        held->bytes = grown;
        held->capacity = held->size + wanted;
    }
    la_ssize_t got = archive_read_data(p->reader, held->bytes + held->size, wanted);
    if (got < 0)
        return SMV_DAMAGED;
    held->size += (size_t)got;
    held->complete = (size_t)got < wanted;
    return SMV_OK;
}

/* In a zip without its directory, a member may not say its size. */
static smv_status read_unsized(const package *p, contents *held, bool keep)
{
    smv_status status = SMV_OK;
    while (status == SMV_OK && !held->complete) {
        if (!keep)
            held->size = 0;
        size_t wanted = held->size / 2 + START_SIZE;
        status = charge(p->whole, wanted);
        if (status == SMV_OK)
            status = read_more(p, held, wanted);
    }
    return status;
}

static smv_status read_rest(const package *p, struct archive_entry *entry, contents *held)
{
    if (!archive_entry_size_is_set(entry))
        return read_unsized(p, held, true);
    uint64_t stated = (uint64_t)archive_entry_size(entry);
    smv_status status = charge(p->whole, stated);
    /* One extra byte makes libarchive verify the checksum, and reveals an understated size. */
    if (status == SMV_OK && !held->complete && stated >= held->size)
        status = read_more(p, held, (size_t)(stated - held->size) + 1);
    if (status != SMV_OK || held->complete)
        return status;
    archive_set_error(p->reader, EINVAL, "it is longer than it says");
    return SMV_DAMAGED;
}

/* Counts the cost of skipping a member. A zip can seek past it, but a tar has to unpack it. */
static smv_status pass_over(const package *p, struct archive_entry *entry, contents *held)
{
    uint64_t stated = (uint64_t)archive_entry_size(entry);
    if (!archive_entry_size_is_set(entry))
        return read_unsized(p, held, false);
    return charge(p->whole, p->zip && stated > READ_AHEAD ? READ_AHEAD : stated);
}

static smv_status walk_package(package_walker *whole, span bytes, const char *name, unsigned depth);

static smv_status walk_inner(const package *p, span bytes, const char *name)
{
    if (p->depth < SMV_MAX_PACKAGE_DEPTH) {
        smv_status status = walk_package(p->whole, bytes, name, p->depth + 1);
        return status == SMV_UNSUPPORTED ? SMV_OK : status;
    }
    error_format(p->whole->error, SMV_TOO_LARGE, "packages nest deeper than the limit of %d",
                 SMV_MAX_PACKAGE_DEPTH);
    return p->whole->visitor->damage(p->whole->visitor->context, name, p->whole->error);
}

static smv_status read_member(package *p, struct archive_entry *entry, const char *name)
{
    contents held = {0};
    smv_status status = read_more(p, &held, START_SIZE);
    span start = {held.bytes, held.size};
    bool nested = package_recognise(start), wanted = nested || image_set_recognise(start);
    if (status == SMV_OK)
        status = wanted ? read_rest(p, entry, &held) : pass_over(p, entry, &held);
    if (status == SMV_OK && wanted && !nested)
        return p->whole->visitor->binary(p->whole->visitor->context, name,
                                         (span){held.bytes, held.size}, p->whole->error);
    if (status == SMV_DAMAGED)
        status = report(p, name);
    else if (status == SMV_OK && nested)
        status = walk_inner(p, (span){held.bytes, held.size}, name);
    free(held.bytes);
    return status;
}

static void name_member(const package *p, struct archive_entry *entry, char name[LONGEST_NAME])
{
    const char *own = archive_entry_pathname(entry);
    if (!own)
        own = "(unreadable name)";
    while (strncmp(own, "./", 2) == 0)
        own += 2;
    snprintf(name, LONGEST_NAME, "%s%s%s", p->name ? p->name : "", p->name ? "/" : "", own);
}

/* Hard and absolute links are relative to their package's top, and others to their own folder. */
static smv_status show_link(const package *p, struct archive_entry *entry, const char *name)
{
    const char *hard = archive_entry_hardlink(entry);
    const char *target = hard ? hard : archive_entry_symlink(entry), *slash = strrchr(name, '/');
    if (!target)
        return SMV_OK;
    int folder = slash ? (int)(slash - name) : 0;
    if (hard || *target == '/')
        folder = p->name ? (int)strlen(p->name) : 0;
    char path[LONGEST_NAME];
    snprintf(path, sizeof path, "%.*s/%s", folder, name, target);
    smv_status status = charge(p->whole, strlen(name) + strlen(path));
    if (status != SMV_OK)
        return status;
    return p->whole->visitor->link(p->whole->visitor->context, name, path, p->whole->error);
}

static smv_status refuse_as_no_tar(const package *p)
{
    return error_set(p->whole->error, SMV_UNSUPPORTED,
                     "a compressed file, but no tar can be read from it: unpack it first");
}

static smv_status read_members(package *p)
{
    smv_status status = SMV_OK;
    while (status == SMV_OK) {
        struct archive_entry *entry;
        int result = archive_read_next_header(p->reader, &entry);
        int kind = archive_format(p->reader);
        if (kind == ARCHIVE_FORMAT_RAW || kind == ARCHIVE_FORMAT_EMPTY)
            return refuse_as_no_tar(p);
        if (result == ARCHIVE_EOF || (result == ARCHIVE_FATAL && p->failed))
            break;
        if (result == ARCHIVE_FATAL)
            return report(p, p->name);
        /* A tar's extended headers can be long, so they count towards the limit too. */
        la_int64_t header =
            archive_filter_bytes(p->reader, 0) - archive_read_header_position(p->reader);
        status = charge(p->whole, p->zip || header < START_SIZE ? START_SIZE : (uint64_t)header);
        if (status != SMV_OK)
            break;
        if (result == ARCHIVE_OK || result == ARCHIVE_WARN) {
            char name[LONGEST_NAME];
            name_member(p, entry, name);
            p->failed = false;
            status = show_link(p, entry, name);
            if (status == SMV_OK)
                status = read_member(p, entry, name);
        } else if (!p->failed) {
            /* After a damaged header, a tar is searched block by block for the next. */
            status = report(p, p->name);
        }
    }
    return status;
}

/* Allows one layer of compression. libarchive would undo any number, bypassing the size limit. */
static smv_status open_reader(const package *p, span bytes)
{
    const compression *filter = p->zip || is_tar(bytes) ? NULL : compression_of(bytes);
    int result = p->zip ? archive_read_support_format_zip(p->reader)
                        : archive_read_support_format_tar(p->reader);
    /* These formats accept anything, so "unrecognized format" cannot hide a filter's error. */
    if (result == ARCHIVE_OK && filter)
        result = archive_read_support_format_empty(p->reader);
    if (result == ARCHIVE_OK && filter)
        result = archive_read_support_format_raw(p->reader);
    /* ARCHIVE_WARN here means that libarchive would run an external program, so refuse that. */
    if (result == ARCHIVE_OK && filter)
        result = filter->support(p->reader);
    if (result == ARCHIVE_OK && filter)
        result = archive_read_append_filter(p->reader, filter->code);
    if (result != ARCHIVE_OK)
        return archive_errno(p->reader) == ENOMEM ? error_no_memory(p->whole->error)
                                                  : refuse_as_no_tar(p);
    result = archive_read_open_memory(p->reader, bytes.data, bytes.size);
    return result != ARCHIVE_OK || (filter && archive_error_string(p->reader)) ? SMV_DAMAGED
                                                                               : SMV_OK;
}

static smv_status walk_package(package_walker *whole, span bytes, const char *name, unsigned depth)
{
    package p = {whole, archive_read_new(), name, depth, .zip = is_zip(bytes)};
    if (!p.reader)
        return error_no_memory(whole->error);
    smv_status status = open_reader(&p, bytes);
    if (status == SMV_OK)
        status = read_members(&p);
    else if (status == SMV_DAMAGED)
        status = report(&p, name);
    archive_read_free(p.reader);
    return status;
}

smv_status package_walk(span bytes, const package_visitor *visitor, smv_error *error)
{
    package_walker whole = {
        visitor, SMV_FREE_UNPACKED + (uint64_t)bytes.size * SMV_UNPACKED_PER_BYTE, 0, error};
    /* libarchive drops a name that the thread's locale cannot spell. */
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (!utf8 && errno == ENOMEM)
        return error_no_memory(error);
    locale_t before = uselocale(utf8);
    smv_status status = walk_package(&whole, bytes, NULL, 1);
    uselocale(before);
    if (utf8)
        freelocale(utf8);
    return status;
}
