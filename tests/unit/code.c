/* Cutting code into instructions, and what their operands touch. */
#include <stdio.h>

#include "arch/decoder.h"
#include "base/strbuf.h"
#include "lib/code-fixtures.h"
#include "smview/code.h"

typedef struct {
    fixture made;
    smv_arch arch;
    smv_code *code;
} sample;

/* `more` holds further keys of the one function. */
static sample sample_of(smv_arch arch, const char *hex, const char *more)
{
    char spec[1024];
    snprintf(spec, sizeof spec,
             "{'arch': '%s', 'functions': [{'name': 'f', 'frame_size': 64, 'code': '%s'%s}]}",
             smv_arch_name(arch), hex, more);
    sample s = {fixture_open(spec), arch, smv_code_new()};
    smv_error error;
    require(s.code && smv_code_read(s.code, s.made.file, 0, &error) == SMV_OK);
    return s;
}

static void sample_free(sample s)
{
    smv_code_free(s.code);
    fixture_close(s.made);
}

/* `expected` is the text that would be highlighted for `where`, with | between pieces. */
static void expect_lit(sample s, uint32_t index, const char *where, const char *expected)
{
    smv_location location;
    smv_instruction_text text;
    char lit[256];
    strbuf words = STRBUF(lit);
    require(smv_location_parse(s.arch, where, &location));
    smv_code_text(s.code, index, &text);
    for (uint32_t i = 0; i < text.span_count; i++)
        if (smv_code_touches(s.code, &text.spans[i], location))
            strbuf_add(&words, "%s%.*s", words.length ? "|" : "", text.spans[i].length,
                       text.operands + text.spans[i].start);
    assert_string_equal(lit, expected);
}

static void expect_mnemonic(sample s, uint32_t index, const char *expected)
{
    smv_instruction_text text;
    smv_code_text(s.code, index, &text);
    assert_string_equal(text.mnemonic, expected);
}

static void offsets_find_instructions(void **state)
{
    (void)state;
    sample s = sample_of(SMV_X86_64, "55 e800000000 ebf8 c3", "");
    assert_int_equal(smv_code_count(s.code), 4);
    assert_true(smv_code_at(s.code, 1)->call && !smv_code_at(s.code, 2)->call);
    assert_int_equal(smv_code_bytes(s.code, 2)[1], 0xf8);
    assert_int_equal(smv_code_ending_at(s.code, 6), 1);
    assert_int_equal(smv_code_ending_at(s.code, 9), 3);
    assert_int_equal(smv_code_ending_at(s.code, 0), SMV_NONE);
    assert_int_equal(smv_code_ending_at(s.code, 5), SMV_NONE);
    assert_int_equal(smv_code_holding(s.code, 5), 1);
    assert_int_equal(smv_code_holding(s.code, 9), SMV_NONE);
    smv_instruction_text text;
    smv_code_text(s.code, 2, &text);
    assert_string_equal(text.target, "+0x0");
    assert_int_equal(text.target_offset, 0);
    sample_free(s);
}

static void decoding_finds_its_step_again_at_a_row(void **state)
{
    (void)state;
    /* 06 is no instruction, and b8 would take the next four bytes with it. */
    sample s = sample_of(SMV_X86_64, "55 06 b8 90 5d c3 90 90", ", 'safepoints': [{'offset': 4}]");
    assert_true(smv_code_at(s.code, 1)->unreadable && smv_code_at(s.code, 2)->unreadable);
    assert_int_equal(smv_code_ending_at(s.code, 4), 2);
    expect_mnemonic(s, 2, ".byte");
    expect_mnemonic(s, 3, "pop");
    sample_free(s);
}

static void x86_operands(void **state)
{
    (void)state;
    sample s =
        sample_of(SMV_X86_64, "55 8b5dd8 0f114dc8 4c8d65c0 488b44ddd8 64488b45d8 4588e4 88e0", "");
    expect_lit(s, 1, "rbx", "ebx");
    expect_lit(s, 1, "[rbp-40]", "[rbp - 0x28]");
    expect_lit(s, 1, "[rbp-32]", "");
    expect_lit(s, 1, "[rbp-48]", "");
    expect_lit(s, 2, "[rbp-56]", "[rbp - 0x38]");
    expect_lit(s, 2, "[rbp-48]", "[rbp - 0x38]");
    expect_lit(s, 2, "[rbp-40]", "");
    expect_lit(s, 3, "[rbp-64]", "[rbp - 0x40]");
    expect_lit(s, 4, "[rbp-40]", ""); /* indexed */
    expect_lit(s, 4, "rbx", "rbx");
    expect_lit(s, 5, "[rbp-40]", ""); /* fs: */
    expect_lit(s, 6, "r12", "r12b|r12b");
    expect_lit(s, 7, "rax", "al|ah");
    sample_free(s);
}

#define AARCH64_PROLOGUE "ff0301d1 fd7b02a9 fd830091 " /* leaves sp at x29 − 32 */

static void aarch64_operands(void **state)
{
    (void)state;
    sample s = sample_of(SMV_AARCH64,
                         AARCH64_PROLOGUE "b3d33ea9 f30b40b9 a0039e3c a06300d1 e0230091 e0af004c "
                                          "ff030191 e00740f9 c0035fd6 e00740f9",
                         "");
    expect_lit(s, 3, "[x29-24]", "[x29, #-0x18]");
    expect_lit(s, 3, "[x29-16]", "[x29, #-0x18]");
    expect_lit(s, 3, "[x29-8]", "");
    expect_lit(s, 4, "x19", "w19");
    expect_lit(s, 4, "[x29-24]", "[sp, #8]");
    expect_lit(s, 5, "[x29-24]", "[x29, #-0x20]");
    expect_lit(s, 6, "[x29-24]", "x29, #0x18");
    expect_lit(s, 7, "[x29-24]", "sp, #8");
    expect_lit(s, 8, "[x29-8]", "[sp]");
    expect_lit(s, 8, "[x29+0]", "");
    expect_lit(s, 10, "[x29-24]", ""); /* the epilogue has moved sp */
    expect_lit(s, 12, "[x29-24]", "[sp, #8]");
    sample_free(s);

    s = sample_of(SMV_AARCH64, AARCH64_PROLOGUE "e00740f9 3f010091", ""); /* mov sp, x9 */
    expect_lit(s, 3, "[x29-24]", "");
    sample_free(s);
}

static void arm_operands(void **state)
{
    (void)state;
    sample s = sample_of(SMV_ARM, "00482de9 f8414be1 0c90a0e1", "");
    expect_lit(s, 1, "[r11-20]", "[fp, #-0x18]");
    expect_lit(s, 1, "[r11-16]", "");
    expect_lit(s, 2, "r9", "sb");
    expect_lit(s, 2, "r12", "ip");
    sample_free(s);
}

static void a_restart_forgets_a_thumb_condition(void **state)
{
    (void)state;
    static const uint8_t it_eq[] = {0x08, 0xbf}, move[] = {0x20, 0x46};
    smv_error error;
    decoder *reader = decoder_new(SMV_ARM, true, &error);
    require(reader);
    decoder_read(reader, (span){it_eq, 2}, 0);
    assert_string_equal(decoder_read(reader, (span){move, 2}, 2).mnemonic, "moveq");
    decoder_read(reader, (span){it_eq, 2}, 0);
    decoder_restart(reader);
    assert_string_equal(decoder_read(reader, (span){move, 2}, 2).mnemonic, "mov");
    decoder_free(reader);
}

static void an_unknown_size_runs_to_the_next_function(void **state)
{
    (void)state;
    char spec[] = "{'arch': 'x86_64', 'functions': ["
                  "{'name': 'f', 'address': '0x1004', 'size': 0, 'code': '55 e80a000000'},"
                  "{'name': 'g', 'address': '0x1014', 'code': '55 c3'}]}";
    sample s = {fixture_open(spec), SMV_X86_64, smv_code_new()};
    smv_error error;
    smv_instruction_text text;
    require(s.code && smv_code_read(s.code, s.made.file, 0, &error) == SMV_OK);
    assert_int_equal(smv_code_ending_at(s.code, 16), smv_code_count(s.code) - 1);
    smv_code_text(s.code, 1, &text);
    assert_string_equal(text.target, "g");
    assert_int_equal(text.target_function, 1);
    sample_free(s);
}

RUN_TESTS(TEST(offsets_find_instructions), TEST(decoding_finds_its_step_again_at_a_row),
          TEST(x86_operands), TEST(aarch64_operands), TEST(arm_operands),
          TEST(a_restart_forgets_a_thumb_condition),
          TEST(an_unknown_size_runs_to_the_next_function))
