/* Telling what a file is from its contents, and the life of its images. */
#include "image/set.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"

typedef struct {
    bool (*recognise)(span bytes);
    smv_status (*read)(image *binary, smv_error *error);
} container;

static const container *container_of(span bytes)
{
    /* COFF has no magic number, so it comes last. */
    static const container containers[] = {
        {elf_recognise, elf_read},
        {pe_recognise, pe_read},
        {macho_recognise, macho_read},
        {coff_recognise, coff_read},
    };
    for (size_t i = 0; i < COUNT_OF(containers); i++)
        if (containers[i].recognise(bytes))
            return &containers[i];
    return NULL;
}

bool image_recognise(span bytes)
{
    return container_of(bytes) != NULL;
}

bool image_set_recognise(span start)
{
    return image_recognise(start) || archive_recognise(start) || universal_recognise(start);
}

smv_status image_refuse_machine(smv_container kind, smv_error *error, const char *what, ...)
{
    char machine[64], known[128];
    va_list arguments;
    va_start(arguments, what);
    vsnprintf(machine, sizeof machine, what, arguments);
    va_end(arguments);
    strbuf list = STRBUF(known);
    arch_list(&list, kind);
    return error_set(error, SMV_UNSUPPORTED, "unsupported architecture: %s is not %s", machine,
                     known);
}

void *image_begin(image *binary, const image_reader *reader, size_t state_size)
{
    binary->inner->reader = reader;
    binary->inner->state = calloc(1, state_size);
    return binary->inner->state;
}

static void image_free(image *binary)
{
    struct image_inner *inner = binary->inner;
    if (inner->state && inner->reader->close)
        inner->reader->close(inner->state);
    for (uint32_t i = 0; i < inner->relocations.count; i++)
        free(inner->relocations.items[i].rest);
    image_lines_free(inner->lines);
    image_functions_free(inner->functions);
    image_debug_file_free(inner->debug_file);
    free(inner->relocations.items);
    free(inner->state);
    free(inner->member);
    free(inner->by_address.items);
    free(inner->symbols.sorted.items);
    free(inner->imports.sorted.items);
    free(inner);
    free(binary->sections.items);
    free(binary);
}

static smv_status image_read(image *binary, const char *member, smv_error *error)
{
    if (member) {
        binary->member = binary->inner->member = strdup(member);
        if (!binary->member)
            return error_no_memory(error);
    }
    smv_status status = container_of(binary->inner->file.bytes)->read(binary, error);
    if (status == SMV_OK && !binary->linked)
        status = image_check_relocations(binary, error);
    return status;
}

smv_status image_set_add(image_set *set, file_part part, const char *member, smv_error *error)
{
    image *binary = calloc(1, sizeof *binary);
    struct image_inner *inner = calloc(1, sizeof *inner);
    if (!binary || !inner) {
        free(binary);
        free(inner);
        return error_no_memory(error);
    }
    binary->inner = inner;
    *inner = (struct image_inner){.set = set,
                                  .file = part,
                                  .symbols_lock = PTHREAD_MUTEX_INITIALIZER,
                                  .relocations_lock = PTHREAD_MUTEX_INITIALIZER,
                                  .lines_lock = PTHREAD_MUTEX_INITIALIZER,
                                  .functions_lock = PTHREAD_MUTEX_INITIALIZER,
                                  .debug_file_lock = PTHREAD_MUTEX_INITIALIZER};
    smv_status status = image_read(binary, member, error);
    if (status == SMV_OK && !ARRAY_PUSH(&set->images, binary))
        status = error_no_memory(error);
    if (status != SMV_OK)
        image_free(binary);
    return status;
}

smv_status image_set_open(image_set *set, span file, const smv_arch *arch, smv_error *error)
{
    if (file.size == 0)
        return error_set(error, SMV_UNSUPPORTED, "the file is empty");
    file_part part = {file, 0};
    smv_status status = universal_recognise(file) ? universal_pick(&part, arch, error) : SMV_OK;
    if (status != SMV_OK)
        return status;
    if (archive_recognise(part.bytes))
        status = archive_read(set, part, error);
    else if (image_recognise(part.bytes))
        status = image_set_add(set, part, NULL, error);
    else
        return error_set(
            error, SMV_UNSUPPORTED,
            "not a binary: it is no ELF, PE, COFF or Mach-O file, and no archive or package");
    if (status == SMV_OK && arch && set->images.items[0]->target.arch != *arch)
        return error_set(error, SMV_INVALID, "the file is for %s, not %s",
                         smv_arch_name(set->images.items[0]->target.arch), smv_arch_name(*arch));
    return status;
}

bool image_add_problem(image *binary, const smv_error *problem)
{
    smv_error placed = *problem;
    if (binary->member)
        error_prefix(&placed, "member %s", binary->member);
    return ARRAY_PUSH(&binary->inner->set->problems, placed);
}

void image_set_close(image_set *set)
{
    for (uint32_t i = 0; i < set->images.count; i++)
        image_free(set->images.items[i]);
    free(set->images.items);
    free(set->problems.items);
    *set = (image_set){0};
}
