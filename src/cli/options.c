#include "cli/options.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#include "base/array.h"
#include "base/strbuf.h"
#include "smview/explain.h"

enum { FIRST_LONG = 256 };

static const struct {
    const char *name;
    char letter;
    const char *value;
    const char *help;
} table[OPTION_COUNT] = {
    [OPTION_JSON] = {"json", 0, NULL, "print JSON"},
    [OPTION_SVG] = {"svg", 0, NULL, "draw an SVG figure, or a lesson's slides"},
    [OPTION_FUNCTION] = {"function", 'f', "FUNCTION", "only the functions of this name or address"},
    [OPTION_DISASSEMBLE] = {"disassemble", 0, NULL, "show the code between the safepoints"},
    [OPTION_VARIABLES] = {"variables", 0, NULL, "name the source variable in each location"},
    [OPTION_MAPS] = {"maps", 0, "SPEC.json", "verify an edited `dump --json` in place of the maps"},
    [OPTION_SORT] = {"sort", 0, "roots", "put the safepoints with the most roots first"},
    [OPTION_AT] = {"at", 0, "QUERY", "start at a PC, a name, FILE:LINE or a crash line"},
    [OPTION_BASE] = {"base", 0, "ADDR", "where the file's lowest mapping was, in hex"},
    [OPTION_WITH] = {"with", 0, "FILE", "add a binary, a folder or a package; may be repeated"},
    [OPTION_AS] = {"as", 0, "MODULE", "FILE is the module that the trace calls MODULE"},
    [OPTION_SOURCE] = {"source", 0, "DIR", "look for source files under DIR too"},
    [OPTION_OUTPUT] = {"output", 'o', "FILE", "the file to write"},
    [OPTION_FORCE] = {"force", 0, NULL, "replace a file that the command did not write"},
    [OPTION_SEED] = {"seed", 0, "N", "the same number gives the same exercises"},
    [OPTION_OFFSETS] = {"offsets", 0, NULL, "count moved safepoints as differences"},
    [OPTION_IGNORE_RENUMBERING] = {"ignore-renumbering", 0, NULL,
                                   "overlook slots that only moved in the frame"},
    [OPTION_ARCH] = {"arch", 0, "ARCH", "one architecture of a package or universal file"},
    [OPTION_RECORDS] = {"records", 0, "KIND", "read LLVM records as: auto, statepoint, stackmap"},
    [OPTION_RAW] = {"raw", 0, NULL, "FILE is one bare map; needs the next two"},
    [OPTION_TARGET] = {"target", 0, "TRIPLE", "its target, such as x86_64-linux-gnu"},
    [OPTION_STACK_POINTERS] = {"stack-pointers", 0, "yes|no", "whether its rows have six columns"},
    [OPTION_DATA_LAYOUT] = {"data-layout", 0, "STRING",
                            "take its slot size from an LLVM data layout"},
    [OPTION_FORMAT] = {"format", 0, "NAME", "the format of a bare map; cangjie by default"},
    [OPTION_HELP] = {"help", 'h', NULL, "print this help"},
    [OPTION_VERSION] = {"version", 'V', NULL, "print the version"},
};

static cli_exit take_base(cli_options *options, const char *value)
{
    char *end;
    errno = 0;
    options->has_base = true;
    options->base = strtoull(value, &end, 16);
    if (!isxdigit((unsigned char)value[strspn(value, " ")]) || end[strspn(end, " \r\n")] || errno)
        return cli_fail("--base takes an address in hex, not '%s'", value);
    return CLI_SUCCESS;
}

static cli_exit take_seed(cli_options *options, const char *value)
{
    char *end;
    errno = 0;
    options->has_seed = true;
    options->seed = strtoull(value, &end, 10);
    if (!isdigit((unsigned char)value[strspn(value, " ")]) || end[strspn(end, " \r\n")] || errno)
        return cli_fail("--seed takes a whole number from 0 to 2^64-1 in decimal, not '%s'", value);
    return CLI_SUCCESS;
}

uint64_t cli_seed(const cli_options *options)
{
    enum { SHORT_SEEDS = 1000000 };
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return options->has_seed ? options->seed
                             : (uint64_t)(now.tv_sec + now.tv_nsec / 100) % SHORT_SEEDS;
}

static cli_exit take_records(smv_options *open, const char *value)
{
    static const char *const kinds[] = {[SMV_RECORDS_AUTO] = "auto",
                                        [SMV_RECORDS_STATEPOINT] = "statepoint",
                                        [SMV_RECORDS_STACKMAP] = "stackmap"};
    for (open->records = 0; open->records < COUNT_OF(kinds); open->records++)
        if (strcasecmp(value, kinds[open->records]) == 0)
            return CLI_SUCCESS;
    return cli_fail("--records takes auto, statepoint or stackmap, not '%s'", value);
}

/* "a, b or c" */
static const char *list_architectures(strbuf words)
{
    for (smv_arch arch = 0; arch < SMV_ARCH_COUNT; arch++) {
        if (arch)
            strbuf_put(&words, arch + 1 < SMV_ARCH_COUNT ? ", " : " or ");
        strbuf_put(&words, smv_arch_name(arch));
    }
    return words.text;
}

static cli_exit take_data_layout(smv_target *target, const char *value)
{
    smv_error error;
    if (smv_layout_slot_size(value, &target->slot_size, &error) != SMV_OK)
        return cli_fail("--data-layout: %s", error.message);
    return CLI_SUCCESS;
}

static cli_exit take(cli_options *options, option_id id, const char *value)
{
    smv_options *open = &options->open;
    char list[128];
    switch (id) {
    case OPTION_BASE:
        return take_base(options, value);
    case OPTION_SEED:
        return take_seed(options, value);
    case OPTION_RECORDS:
        return take_records(open, value);
    case OPTION_ARCH:
        open->has_arch = true;
        if (!smv_arch_parse(value, &open->arch))
            return cli_fail("--arch takes %s, not '%s'", list_architectures(STRBUF(list)), value);
        break;
    case OPTION_TARGET:
        if (!smv_target_parse(value, &open->raw_target))
            return cli_fail("--target takes a triple for little-endian %s, such as %s-linux-gnu, "
                            "not '%s'",
                            list_architectures(STRBUF(list)), smv_arch_name(0), value);
        break;
    case OPTION_STACK_POINTERS:
        open->raw_stack_pointers = strcasecmp(value, "yes") == 0;
        if (!open->raw_stack_pointers && strcasecmp(value, "no") != 0)
            return cli_fail("--stack-pointers takes yes or no, not '%s'", value);
        break;
    case OPTION_FORMAT:
        open->raw_format = value;
        break;
    case OPTION_FUNCTION:
        options->function = value;
        break;
    case OPTION_SORT:
        options->by_roots = strcasecmp(value, "roots") == 0;
        if (!options->by_roots)
            return cli_fail("--sort takes roots, not '%s'", value);
        break;
    case OPTION_AT:
        options->at = value;
        break;
    case OPTION_WITH:
        if (!ARRAY_PUSH(&options->with, value))
            return cli_fail_memory();
        break;
    case OPTION_AS:
        if (!*value)
            return cli_fail("--as needs a value: MODULE");
        options->as = value;
        break;
    case OPTION_SOURCE:
        options->source = value;
        break;
    case OPTION_MAPS:
        if (options->maps)
            return cli_fail("--maps can be given only once");
        options->maps = value;
        break;
    case OPTION_OUTPUT:
        options->output = value;
        break;
    default:
        break;
    }
    return CLI_SUCCESS;
}

/* `explain` takes negative numbers, which getopt_long() would take for options. */
static bool is_negative_operand(const cli_options *options, const char *argument)
{
    return argument && argument[0] == '-' && isdigit((unsigned char)argument[1]) &&
           options->operand_count && strcmp(options->operands[0], "explain") == 0;
}

static option_id id_of(int code)
{
    option_id id = 0;
    while (id < OPTION_COUNT && code != FIRST_LONG + (int)id && code != table[id].letter)
        id++;
    return id;
}

static cli_exit refuse(int code, const char *argument)
{
    option_id id = optopt ? id_of(optopt) : OPTION_COUNT;
    if (id < OPTION_COUNT && code == ':')
        return cli_fail("--%s needs a value: %s", table[id].name, table[id].value);
    if (id < OPTION_COUNT)
        return cli_fail("--%s takes no value", table[id].name);
    if (optopt)
        return cli_fail("unknown option '-%c'; try 'smview --help'", optopt);
    return cli_fail("unknown option '%s'; try 'smview --help'", argument);
}

cli_exit options_parse(int argc, char **argv, cli_options *options, unsigned *given)
{
    struct option longs[OPTION_COUNT + 1] = {{0}};
    for (int id = 0; id < OPTION_COUNT; id++)
        longs[id] = (struct option){table[id].name, table[id].value != NULL, NULL, FIRST_LONG + id};
    *options = (cli_options){.operands = argv + 1};
    *given = 0;
    const char *data_layout = NULL;
    /* With "-", operands arrive in order whatever POSIXLY_CORRECT says. */
    for (int code; (code = getopt_long(argc, argv, "-:f:o:hV", longs, NULL)) != -1;) {
        option_id id = id_of(code);
        if (code == 1)
            options->operands[options->operand_count++] = optarg;
        else if (id == OPTION_COUNT)
            return refuse(code, argv[optind - 1]);
        else if (take(options, id, optarg) != CLI_SUCCESS)
            return CLI_FAILED;
        else
            *given |= 1U << id;
        if (id == OPTION_DATA_LAYOUT)
            data_layout = optarg;
        while (is_negative_operand(options, argv[optind]))
            options->operands[options->operand_count++] = argv[optind++];
    }
    while (optind < argc)
        options->operands[options->operand_count++] = argv[optind++];
    options->json = *given & TAKES(JSON);
    options->disassemble = *given & TAKES(DISASSEMBLE);
    options->offsets = *given & TAKES(OFFSETS);
    options->variables = *given & TAKES(VARIABLES);
    options->ignore_renumbering = *given & TAKES(IGNORE_RENUMBERING);
    options->force = *given & TAKES(FORCE);
    options->svg = *given & TAKES(SVG);
    options->has_stack_pointers = *given & TAKES(STACK_POINTERS);
    options->has_target = *given & (TAKES(TARGET) | TAKES(DATA_LAYOUT));
    options->open.raw = *given & TAKES(RAW);
    /* Last, as it overrides the slot size of --target wherever that stands. */
    return data_layout ? take_data_layout(&options->open.raw_target, data_layout) : CLI_SUCCESS;
}

cli_exit options_verify(const char *command, unsigned given, unsigned taken)
{
    if (given & ~taken)
        return cli_fail("%s does not take --%s", command,
                        table[__builtin_ctz(given & ~taken)].name);
    unsigned bare = TAKES(RAW) | TAKES(TARGET) | TAKES(STACK_POINTERS);
    if (given & TAKES(JSON) && given & TAKES(SVG))
        return cli_fail("give --json or --svg, not both");
    bool opens_files = (taken & TAKES_INPUT) == TAKES_INPUT;
    if (opens_files && given & TAKES_BARE_MAP && ~given & bare)
        return cli_fail("a bare map needs all of --raw, --target TRIPLE and "
                        "--stack-pointers=yes|no; --%s is missing",
                        table[__builtin_ctz(~given & bare)].name);
    return CLI_SUCCESS;
}

void options_put_help(FILE *out, unsigned taken)
{
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        if (!(taken >> id & 1))
            continue;
        char spelling[48];
        snprintf(spelling, sizeof spelling, "--%s %s", table[id].name,
                 table[id].value ? table[id].value : "");
        if (table[id].letter)
            fprintf(out, "  -%c, %-24s %s\n", table[id].letter, spelling, table[id].help);
        else
            fprintf(out, "      %-24s %s\n", spelling, table[id].help);
    }
}
