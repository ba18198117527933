/* From a spec to an ELF file. */
#include <stdlib.h>

#include "base/cursor.h"
#include "base/error.h"
#include "formats/cangjie/encode/program.h"
#include "image/elf/write.h"

static void put_link_word(uint8_t *word, uint64_t address, uint64_t descriptor)
{
    uint64_t marks[] = {address, descriptor};
    memset(word, 0, CJ_LINK_WORD);
    bit_cursor writer = cursor_writing(word, CJ_LINK_WORD, marks);
    cursor_put_offset(&writer, 0, 0, 1);
}

static void fill_code(const cj_program *program, uint8_t *code)
{
    const cj_abi *abi = cj_abi_of(program->target);
    memset(code, abi->filler, (size_t)program->code_size);
    for (uint32_t i = 0; i < program->routines.count; i++) {
        const cj_routine *routine = &program->routines.items[i];
        uint8_t *start = code + (routine->address - program->code_address);
        if (routine->code.size)
            memcpy(start, routine->code.data, routine->code.size);
        else if (abi->first_byte)
            *start = abi->first_byte; /* tells a real start from a chance match, once stripped */
        if (i < program->function_count)
            put_link_word(start - CJ_LINK_WORD, routine->address - CJ_LINK_WORD,
                          program->metadata_address + CJ_DESCRIPTORS_AT +
                              (uint64_t)i * CJ_DESCRIPTOR_BYTES);
    }
}

static uint32_t fill_symbols(const cj_program *program, image_symbol *symbols)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < program->routines.count; i++) {
        const cj_routine *routine = &program->routines.items[i];
        if (*routine->strings[CJ_NAME])
            symbols[count++] = (image_symbol){.name = routine->strings[CJ_NAME],
                                              .address = routine->address,
                                              .size = cj_routine_extent(routine),
                                              .function = true};
    }
    return count;
}

static smv_status write_program(const cj_program *program, smv_built *built, smv_error *error)
{
    uint8_t *code = malloc((size_t)program->code_size);
    image_symbol *symbols = calloc(program->routines.count, sizeof *symbols);
    uint8_t *metadata = NULL;
    size_t metadata_size = 0;
    smv_status status = code && symbols
                            ? cj_write_metadata(program, &metadata, &metadata_size, error)
                            : (smv_status)error_no_memory(error);
    if (status == SMV_OK) {
        fill_code(program, code);
        elf_contents contents = {
            .arch = program->target.arch,
            .code_address = program->code_address,
            .code = {code, (size_t)program->code_size},
            .data_name = ".cjmetadata",
            .data_address = program->metadata_address,
            .data = {metadata, metadata_size},
            .pointer_offset = CJ_VERSION_LIST_AT,
            .symbols = symbols,
            .symbol_count = fill_symbols(program, symbols),
        };
        status = elf_write(&contents, &built->bytes, &built->size, error);
    }
    free(code);
    free(symbols);
    free(metadata);
    return status;
}

smv_status smv_build(const char *spec, size_t size, smv_built *built, smv_error *error)
{
    cj_program program = {0};
    smv_status status = cj_read_spec(&program, spec, size, error);
    *built = (smv_built){.arch = program.target.arch,
                         .function_count = program.function_count,
                         .row_count = program.row_count,
                         .map_bytes = program.map_bytes};
    if (status == SMV_OK)
        status = cj_place(&program, error);
    if (status == SMV_OK)
        status = write_program(&program, built, error);
    free(program.routines.items);
    arena_free(&program.storage);
    return status;
}
