/* Why a location is a root, or why not, in the synthetic sample. */
#include "smview/verify.h"

#include <stdio.h>
#include <string.h>

#include "lib/unit.h"
#include "smview/find.h"
#include "smview/map.h"

enum { MOST_USES = 16 };

typedef struct {
    const char *function;
    uint32_t row;
    const char *dropped; /* a root that the row loses first, or NULL */
    const char *asked;
    smv_agreement verdict;
    const char *words;
} inquiry_case;

static smv_location parsed(const char *text)
{
    smv_location location;
    require(smv_location_parse(SMV_X86_64, text, &location));
    return location;
}

static void drop_root(smv_row *row, smv_use *uses, smv_location location)
{
    for (uint32_t i = row->first_use; i < row->first_use + row->use_count; i++) {
        if (smv_location_compare(uses[i].at, location) == 0) {
            memmove(&uses[i], &uses[i + 1], (row->first_use + --row->use_count - i) * sizeof *uses);
            return;
        }
    }
    fail_msg("the row does not list it");
}

static void ask(inquiry_case about)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/data/shop-x86_64.elf", getenv("BUILD_DIR"));
    smv_error error;
    smv_matches matches = {0};
    smv_file *file = smv_open(path, NULL, &error);
    require(file && smv_find_functions(file, about.function, &matches, &error) == SMV_OK);
    smv_map *map = smv_map_new();
    smv_verifier *verifier = smv_verifier_new(file, NULL);
    require(map && verifier &&
            smv_map_read(map, file, matches.functions[0], SMV_READ_ROWS) == SMV_OK);

    smv_meaning edited = *smv_map_meaning(map);
    smv_row rows[MOST_USES];
    smv_use uses[MOST_USES];
    require(edited.row_count <= MOST_USES && edited.use_count <= MOST_USES);
    edited.rows = memcpy(rows, edited.rows, edited.row_count * sizeof *rows);
    edited.uses = memcpy(uses, edited.uses, edited.use_count * sizeof *uses);
    if (about.dropped)
        drop_root(&rows[about.row], uses, parsed(about.dropped));

    smv_root_reason reason;
    assert_int_equal(smv_verifier_run(verifier, matches.functions[0], &edited, &error), SMV_OK);
    smv_verifier_explain(verifier, about.row, parsed(about.asked), &reason);
    if (reason.verdict != about.verdict || !strstr(reason.text, about.words))
        fail_msg("%s: verdict %d: %s", about.asked, reason.verdict, reason.text);
    smv_verifier_free(verifier);
    smv_map_free(map);
    free(matches.functions);
    smv_close(file);
}

static void a_slot_has_one_answer_by_either_name(void **state)
{
    (void)state;
    ask((inquiry_case){"Cart.total", 1, NULL, "[rbp-56]", SMV_AGREES, "It is a reference"});
    ask((inquiry_case){"Cart.total", 1, NULL, "[rsp+8]", SMV_AGREES, "It is a reference"});
    ask((inquiry_case){"Cart.total", 1, "[rbp-56]", "[rsp+8]", SMV_DISAGREES, "is not listed"});
}

static void a_derived_pointer_and_its_base_name_each_other(void **state)
{
    (void)state;
    ask((inquiry_case){"Cart.total", 1, NULL, "r12", SMV_AGREES, "into the object in [rbp-40]"});
    ask((inquiry_case){"Cart.total", 1, NULL, "[rbp-40]", SMV_AGREES, "needs it to move r12"});
}

static void a_result_is_not_there_yet(void **state)
{
    (void)state;
    ask((inquiry_case){"Cart.add", 0, NULL, "eax", SMV_AGREES, "arrives there only afterwards"});
}

static void what_a_callee_can_reach_is_undecided(void **state)
{
    (void)state;
    ask((inquiry_case){"Cart.total", 1, NULL, "[rbp-48]", SMV_CANNOT_TELL, "may have a pointer"});
}

static void a_saved_register_is_the_callers_business(void **state)
{
    (void)state;
    ask((inquiry_case){"Cart.total", 1, NULL, "[rbp-16]", SMV_AGREES, "the caller's row lists it"});
}

RUN_TESTS(TEST(a_slot_has_one_answer_by_either_name),
          TEST(a_derived_pointer_and_its_base_name_each_other), TEST(a_result_is_not_there_yet),
          TEST(what_a_callee_can_reach_is_undecided),
          TEST(a_saved_register_is_the_callers_business))
