#include "output/listing.h"

#include <inttypes.h>

#include "output/json.h"
#include "output/text.h"

listing_step listing_next(listing *walk, uint32_t *index)
{
    bool rows_left = walk->rows_done < walk->meaning->row_count;
    if (walk->code && walk->instructions_done < smv_code_count(walk->code) &&
        (!rows_left || smv_code_at(walk->code, walk->instructions_done)->offset <
                           walk->meaning->rows[walk->rows_done].offset)) {
        *index = walk->instructions_done++;
        return LISTING_INSTRUCTION;
    }
    if (!rows_left)
        return LISTING_END;
    *index = walk->rows_done++;
    return LISTING_ROW;
}

void listing_put_instruction(FILE *out, smv_code *code, uint32_t instruction)
{
    enum { MNEMONIC_WIDTH = 7 };
    uint32_t offset = smv_code_at(code, instruction)->offset;
    smv_instruction_text text;
    smv_code_text(code, instruction, &text);
    fprintf(out, "+0x%-4" PRIx32 " %5" PRIu32 "  ", offset, offset);
    if (*text.operands) {
        text_put_padded(out, text.mnemonic, MNEMONIC_WIDTH);
        putc(' ', out);
    }
    text_put(out, *text.operands ? text.operands : text.mnemonic);
    if (*text.target)
        fputs("  ; ", out);
    text_put(out, text.target);
}

void listing_put_json(FILE *out, smv_arch arch, smv_code *code, uint32_t instruction)
{
    const smv_instruction *place = smv_code_at(code, instruction);
    smv_instruction_text text;
    smv_code_text(code, instruction, &text);
    fprintf(out, "{\"offset\": %" PRIu32 ", \"bytes\": \"", place->offset);
    for (unsigned i = 0; i < place->size; i++)
        fprintf(out, "%02x", smv_code_bytes(code, instruction)[i]);
    fputs("\", \"mnemonic\": ", out);
    jsonout_string(out, text.mnemonic);
    fputs(", \"operands\": ", out);
    jsonout_string(out, text.operands);
    fprintf(out, ", \"call\": %s, \"target\": ", place->call ? "true" : "false");
    jsonout_known(out, text.target);
    fputs(", \"locations\": [", out);
    for (uint32_t i = 0; i < text.span_count; i++) {
        fputs(i ? ", " : "", out);
        jsonout_location(out, arch, text.spans[i].at);
    }
    fputs("]}", out);
}
