/* Finding a function's bytes and cutting them into instructions. */
#include <inttypes.h>
#include <stdlib.h>

#include "analysis/code/code.h"
#include "base/error.h"
#include "base/search.h"

smv_code *smv_code_new(void)
{
    return calloc(1, sizeof(smv_code));
}

void smv_code_free(smv_code *code)
{
    if (!code)
        return;
    decoder_free(code->reader);
    free(code->rows.items);
    free(code->instructions.items);
    free(code->memo.forms);
    free(code->memo.landings.items);
    free(code->memo.symbols.items);
    free(code);
}

void code_lacks_memory(const smv_code *code)
{
    pthread_mutex_lock(&code->file->lock);
    file_fail(code->file, &error_out_of_memory);
    pthread_mutex_unlock(&code->file->lock);
}

static smv_status enter_unit(smv_code *code, const format_unit *unit, bool thumb, smv_error *error)
{
    const architecture *arch = arch_of(unit->part.target.arch);
    if (code->arch != arch || code->thumb != thumb || !code->reader) {
        decoder_free(code->reader);
        code->reader = decoder_new(arch->id, thumb, error);
        free(code->memo.forms);
        code->memo.forms = NULL;
    }
    code->unit = unit;
    code->arch = arch;
    code->thumb = thumb;
    return code->reader ? SMV_OK : error->status;
}

static smv_status keep_frame(void *context, const smv_frame *frame)
{
    ((smv_code *)context)->frame = *frame;
    return SMV_OK;
}

static smv_status keep_row(void *context, const smv_row *row)
{
    smv_code *code = context;
    uint32_t count = code->rows.count;
    if (row->offset > SMV_MAX_CODE || (count && row->offset <= code->rows.items[count - 1].offset))
        return SMV_OK;
    code_row kept = {(uint32_t)row->offset, row->shift};
    return ARRAY_PUSH(&code->rows, kept) ? SMV_OK : SMV_NO_MEMORY;
}

/* A damaged map still leaves the code to be read, so only a lack of memory is a failure. */
static bool read_map(smv_code *code, const format_function *record)
{
    map_sink sink = {.context = code, .frame = keep_frame, .row = keep_row};
    smv_error ignored;
    code->frame = (smv_frame){0};
    code->rows.count = 0;
    return !record->has_map ||
           code->unit->format->decode(code->unit, record, &sink, &ignored) != SMV_NO_MEMORY;
}

static uint64_t guess_size(const smv_code *code, span rest)
{
    uint64_t next;
    bool followed = addresses_from(code->file, code->unit, code->address + 1, &next) != SMV_NONE;
    uint64_t last_row = code->rows.count ? code->rows.items[code->rows.count - 1].offset : 0;
    rest = span_clip(rest, 0, followed ? next - code->address : SMV_MAX_CODE);
    rest = span_clip(span_clip(rest, 0, last_row + SMV_MAX_GUESSED_CODE), 0, SMV_MAX_CODE);
    /* What follows may be a function without a map, which only a symbol tells of. */
    for (uint64_t size = last_row ? last_row : 1; size < rest.size; size++) {
        const image_symbol *symbol = image_symbol_at(code->unit->binary, code->address + size);
        if (symbol && symbol->function)
            return size;
    }
    return rest.size;
}

/* Finds out what the map does not say: by which other register the code reaches its slots. */
static void read_prologue(smv_code *code)
{
    smv_frame *frame = &code->frame;
    const struct arch_code *table = code->arch->code;
    code->stack = (fixed_stack){0};
    if (frame->base == code->arch->frame_pointer && table->find_fixed_stack)
        code->stack = table->find_fixed_stack(code->bytes);
    if (frame->base == SMV_FRAME_ADDRESS && !frame->has_alias && table->frame_pointer_drop) {
        frame->has_alias = table->frame_pointer_drop(code->bytes, &frame->alias_bias);
        frame->alias = code->arch->frame_pointer;
    }
}

/*
 * After unreadable bytes the decoder may be out of step, and the next row is the first place known
 * to start an instruction. Without such doubt, a row inside an instruction is the map's mistake.
 */
static bool cut(smv_code *code, uint32_t limit)
{
    uint32_t offset = code->done.bytes, row = code->done.rows;
    bool in_doubt = code->done.in_doubt;
    bool fixed_width = code->arch->instruction_alignment > 1 && !code->thumb;
    while (offset < code->bytes.size && offset - code->done.bytes < limit) {
        for (; row < code->rows.count && code->rows.items[row].offset <= offset; row++)
            in_doubt = false;
        smv_instruction next = decoder_measure(code->reader, span_from(code->bytes, offset));
        in_doubt |= next.unreadable && !fixed_width;
        if (in_doubt && row < code->rows.count && offset + next.size > code->rows.items[row].offset)
            next = (smv_instruction){.size = (uint8_t)(code->rows.items[row].offset - offset),
                                     .unreadable = true};
        next.offset = offset;
        if (!ARRAY_PUSH(&code->instructions, next))
            return false;
        offset += next.size;
    }
    code->done = (code_progress){offset, row, in_doubt};
    return true;
}

smv_status smv_code_begin(smv_code *code, smv_file *file, uint32_t function, smv_error *error)
{
    const format_unit *unit = file_unit(file, function);
    const format_function *record = unit_function(unit, function);
    code->instructions.count = 0;
    code->bytes = (span){NULL, 0};
    code->done = (code_progress){0};
    code->memo.landings_found = false;
    if (!unit->binary)
        return error_set(error, SMV_NOT_FOUND, "a bare map comes without code");
    if (!record->located)
        return error_set(error, SMV_NOT_FOUND, "nothing in the file says where its code is");
    span rest = image_bytes_at(unit->binary, record->address);
    if (!rest.size)
        return error_set(error, SMV_NOT_FOUND, "the file holds no bytes where its code should be");
    if (record->size_known && record->size > SMV_MAX_CODE)
        return error_set(error, SMV_TOO_LARGE,
                         "its %" PRIu64 " bytes of code are more than the limit of %d MiB",
                         record->size, SMV_MAX_CODE >> 20);
    smv_status status = enter_unit(code, unit, record->thumb, error);
    if (status != SMV_OK)
        return status;
    code->file = file;
    code->address = record->address;
    code->origin = unit->part.linked ? 0 : image_section_at(unit->binary, code->address)->address;
    if (!read_map(code, record))
        return error_no_memory(error);
    code->bytes = span_clip(rest, 0, record->size_known ? record->size : guess_size(code, rest));
    read_prologue(code);
    decoder_restart(code->reader);
    return SMV_OK;
}

smv_status smv_code_continue(smv_code *code, uint32_t bytes, smv_error *error)
{
    if (!code->bytes.size || cut(code, bytes))
        return SMV_OK;
    code->instructions.count = 0;
    code->bytes.size = 0;
    return error_no_memory(error);
}

unsigned smv_code_percent(const smv_code *code)
{
    return code->bytes.size ? (unsigned)(100ULL * code->done.bytes / code->bytes.size) : 100;
}

smv_status smv_code_read(smv_code *code, smv_file *file, uint32_t function, smv_error *error)
{
    smv_status status = smv_code_begin(code, file, function, error);
    return status == SMV_OK ? smv_code_continue(code, SMV_MAX_CODE, error) : status;
}

uint32_t smv_code_count(const smv_code *code)
{
    return code->instructions.count;
}

const smv_instruction *smv_code_at(const smv_code *code, uint32_t index)
{
    return &code->instructions.items[index];
}

const uint8_t *smv_code_bytes(const smv_code *code, uint32_t index)
{
    return code->bytes.data + code->instructions.items[index].offset;
}

uint32_t smv_code_holding(const smv_code *code, uint64_t offset)
{
    if (!code->instructions.count || offset >= code->bytes.size)
        return SMV_NONE;
    uint32_t next;
    SEARCH(next, 1, code->instructions.count, code->instructions.items[next].offset <= offset);
    return next - 1;
}

uint32_t smv_code_ending_at(const smv_code *code, uint64_t offset)
{
    uint32_t index = smv_code_holding(code, offset - 1);
    if (index == SMV_NONE)
        return SMV_NONE;
    const smv_instruction *holder = smv_code_at(code, index);
    return holder->offset + holder->size == offset ? index : SMV_NONE;
}
