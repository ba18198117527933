#include "output/listing.h"

#include "output/json_map.h"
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

void listing_print_instruction(printer *out, smv_code *code, uint32_t instruction)
{
    enum { MNEMONIC_WIDTH = 7 };
    uint32_t offset = smv_code_at(code, instruction)->offset;
    smv_instruction_text text;
    smv_code_text(code, instruction, &text);
    print_text(out, "+0x");
    print_hex(out, offset, 4);
    print_char(out, ' ');
    print_decimal_right(out, offset, 5);
    print_text(out, "  ");
    text_print(out, text.mnemonic);
    if (*text.operands) {
        print_spaces(out, MNEMONIC_WIDTH - (long)text_width(text.mnemonic));
        print_char(out, ' ');
        text_print(out, text.operands);
    }
    if (*text.target) {
        print_text(out, "  ; ");
        text_print(out, text.target);
    }
}

void listing_put_instruction(FILE *stream, smv_code *code, uint32_t instruction)
{
    printer out = PRINTER(stream);
    listing_print_instruction(&out, code, instruction);
    printer_flush(&out);
}

void listing_put_json(json_writer *json, smv_arch arch, smv_code *code, uint32_t instruction)
{
    const smv_instruction *place = smv_code_at(code, instruction);
    const uint8_t *bytes = smv_code_bytes(code, instruction);
    smv_instruction_text text;
    smv_code_text(code, instruction, &text);
    json_begin_object(json, NULL);
    json_put_unsigned(json, "offset", place->offset);
    printer *hex = json_begin_string(json, "bytes");
    for (unsigned i = 0; i < place->size; i++) {
        print_hex_digit(hex, bytes[i] >> 4);
        print_hex_digit(hex, bytes[i] & 0xf);
    }
    json_end_string(json);
    json_put_string(json, "mnemonic", text.mnemonic);
    json_put_string(json, "operands", text.operands);
    json_put_bool(json, "call", place->call);
    json_put_known(json, "target", text.target);
    json_begin_array(json, "locations");
    for (uint32_t i = 0; i < text.span_count; i++)
        json_put_location(json, NULL, arch, text.spans[i].at);
    json_end_array(json);
    json_end_object(json);
}
