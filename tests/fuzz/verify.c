/* The verifier, on any code and with any maps; and the reader of edited maps. */
#include <string.h>

#include "base/array.h"
#include "fuzz.h"
#include "smview/edits.h"
#include "smview/map.h"

enum { MOST_FUNCTIONS = 12, MOST_ROWS = 8, CHANGE_BYTES = 4, CHANGES = 4 };

static void read_evidence(const smv_evidence *evidence, uint32_t count)
{
    insist(count <= SMV_MAX_EVIDENCE);
    for (uint32_t i = 0; i < count; i++) {
        insist(memchr(evidence[i].text, '\0', sizeof evidence[i].text));
        fuzz_touch(evidence[i].why);
    }
}

static void read_finding(const smv_file *file, const smv_verify_finding *finding)
{
    char text[SMV_LOCATION_TEXT];
    insist(finding->function < smv_function_count(file) && *finding->message);
    fuzz_touch(finding->kind);
    fuzz_touch(finding->message);
    if (finding->has_location)
        fuzz_touch(smv_location_text(smv_function_part(file, finding->function)->target.arch,
                                     finding->location, text));
    read_evidence(finding->evidence, finding->evidence_count);
}

static void verify_whole(smv_file *file, const smv_map_source *maps)
{
    smv_verify *verify = smv_verify_new(file, NULL, 0, maps);
    if (!verify)
        return;
    while (smv_verify_step(verify, 3))
        continue;
    const smv_verify_progress *done = smv_verify_status(verify);
    insist(done->rows_unreached <= done->rows);
    insist(smv_verify_count(verify) <= done->errors + done->warnings);
    insist(smv_verify_error(verify) ||
           done->analysed + smv_verify_skipped_count(verify) == done->function_count);
    for (uint32_t i = 0; i < smv_verify_count(verify); i++)
        read_finding(file, smv_verify_at(verify, i));
    for (uint32_t i = 0; i < smv_verify_skipped_count(verify); i++)
        insist(strlen(smv_verify_skipped_at(verify, i)->reason) > 0);
    smv_verify_free(verify);
}

static void explain(smv_verifier *verifier, uint32_t row, smv_location location)
{
    smv_root_reason reason;
    smv_verifier_explain(verifier, row, location, &reason);
    insist(*reason.text && memchr(reason.text, '\0', sizeof reason.text));
    read_evidence(reason.evidence, reason.evidence_count);
}

static void verify_one(smv_verifier *verifier, smv_file *file, uint32_t function,
                       const smv_meaning *meaning)
{
    smv_error error;
    if (smv_verifier_run(verifier, function, meaning, &error) != SMV_OK) {
        insist(*error.message);
        return;
    }
    for (uint32_t i = 0; i < smv_verifier_count(verifier); i++) {
        const smv_verify_finding *finding = smv_verifier_at(verifier, i);
        insist(finding->row == SMV_NONE || finding->row < meaning->row_count);
        read_finding(file, finding);
    }
    for (uint32_t row = 0; row < meaning->row_count && row < MOST_ROWS; row++) {
        smv_verifier_covers(verifier, row);
        explain(verifier, row, (smv_location){.reg = (smv_register)row});
        if (meaning->use_count)
            explain(verifier, row, meaning->uses[row * 7 % meaning->use_count].at);
    }
}

/* Mostly a few slots either way, and sometimes as far as a number goes. */
static int32_t distance(uint8_t byte)
{
    return byte == 0x7f ? INT32_MAX : byte == 0x80 ? INT32_MIN : (int8_t)byte * (byte % 16 ? 8 : 1);
}

static void change_row(smv_row *row, const uint8_t change[CHANGE_BYTES])
{
    if (change[2] % 4 == 0)
        row->use_count /= 2;
    else if (change[2] % 4 == 1)
        row->offset = change[3];
    else if (change[2] % 4 == 2)
        row->shift = distance(change[3]);
    else
        row->kind = change[3] % SMV_ROW_KIND_COUNT;
}

static void change_location(smv_location *location, smv_arch arch,
                            const uint8_t change[CHANGE_BYTES])
{
    if (change[2] % 4 == 0 && smv_register_name(arch, change[3] % 100))
        location->reg = change[3] % 100;
    else if (change[2] % 4 == 1)
        location->place = change[3] % (SMV_IS_CONSTANT + 1);
    else
        location->offset = distance(change[3]);
}

/* The byte that picks what to change is followed by which one, how and to what. */
static void verify_changed(smv_verifier *verifier, smv_file *file, uint32_t function,
                           const smv_meaning *own, const uint8_t *changes)
{
    smv_arch arch = smv_function_part(file, function)->target.arch;
    smv_meaning meaning = *own;
    smv_row *rows = (void *)fuzz_text((const void *)own->rows, own->row_count * sizeof *rows);
    smv_use *uses = (void *)fuzz_text((const void *)own->uses, own->use_count * sizeof *uses);
    meaning.rows = rows;
    meaning.uses = uses;
    for (const uint8_t *at = changes; at < changes + (size_t)CHANGES * CHANGE_BYTES;
         at += CHANGE_BYTES) {
        if (at[0] % 4 == 0 && own->row_count)
            change_row(&rows[at[1] % own->row_count], at);
        else if (at[0] % 4 == 1 && own->use_count)
            change_location(&uses[at[1] % own->use_count].at, arch, at);
        else if (at[0] % 4 == 2 && own->use_count)
            change_location(&uses[at[1] % own->use_count].base, arch, at);
        else
            meaning.frame.size += (uint32_t)distance(at[3]);
    }
    verify_one(verifier, file, function, &meaning);
    free(rows);
    free(uses);
}

/* The input's last bytes say how to change each map, as no decoder gives all that an edit can. */
void fuzz_verify(const uint8_t *data, size_t size)
{
    smv_error error;
    size_t tail = (size_t)CHANGES * CHANGE_BYTES;
    smv_file *file = size >= tail ? smv_open_memory(data, size, NULL, &error) : NULL;
    if (!file)
        return;
    verify_whole(file, NULL);
    smv_verifier *verifier = smv_verifier_new(file, NULL);
    smv_map *map = smv_map_new();
    for (uint32_t i = 0; verifier && map && i < smv_function_count(file) && i < MOST_FUNCTIONS;
         i++) {
        if (smv_map_read(map, file, i, SMV_READ_ROWS) != SMV_OK)
            continue;
        verify_one(verifier, file, i, smv_map_meaning(map));
        verify_changed(verifier, file, i, smv_map_meaning(map), data + size - tail);
    }
    smv_map_free(map);
    smv_verifier_free(verifier);
    smv_close(file);
}

void fuzz_edits(const uint8_t *data, size_t size)
{
    static const char *const names[] = {"verify/cangjie", "verify/llvm", "verify/go",
                                        "verify/ocaml"};
    bool fits = false;
    for (size_t i = 0; !fits && i < COUNT_OF(names); i++) {
        smv_error error;
        smv_file *file = fuzz_open(names[i]);
        smv_edits *edits = file ? smv_edits_read(file, (const char *)data, size, &error) : NULL;
        fits = edits;
        if (edits)
            verify_whole(file, smv_edits_source(edits));
        else if (file)
            insist(error.status != SMV_OK && *error.message);
        smv_edits_free(edits);
        smv_close(file);
    }
}
