/* The readings of a number that a person types, as an address. */
#include <inttypes.h>
#include <stdio.h>

#include "analysis/lookup/typed.h"

void typed_answer_address(smv_lookup *lookup, const open_module *module, uint64_t address,
                          const char *reading, bool needs_row)
{
    char how[HOW_TEXT];
    snprintf(how, sizeof how, "%.400s%s", reading, sites_at(lookup, module, address));
    if (needs_row && !sites_have_row(lookup))
        return;
    for (uint32_t i = 0; i < lookup->sites.count; i++)
        typed_answer_site(lookup, lookup->sites.items[i], how);
}

static void try_base(smv_lookup *lookup, const open_module *module, uint64_t pc, uint64_t base,
                     const char *origin, bool needs_row)
{
    char how[HOW_TEXT];
    snprintf(how, sizeof how, "hex PC with load base 0x%" PRIx64 " (%s)", base, origin);
    if (base != module->about->lowest_address)
        typed_answer_address(lookup, module, pc - base + module->about->lowest_address, how,
                             needs_row);
}

void typed_try_in_file(smv_lookup *lookup, const open_module *module, uint64_t address,
                       const char *more, bool needs_row)
{
    char how[HOW_TEXT];
    uint64_t lowest = module->about->lowest_address;
    if (address >= lowest)
        snprintf(how, sizeof how, "hex address in the file%s", more);
    else
        snprintf(how, sizeof how, "hex offset from the file's lowest address, 0x%" PRIx64 "%s",
                 lowest, more);
    typed_answer_address(lookup, module, address >= lowest ? address : lowest + address, how,
                         needs_row);
}

/* Ghidra's default image base, for a file that starts at 0. */
static uint64_t ghidra_base(const open_module *module)
{
    if (module->binary->container != SMV_ELF || module->about->lowest_address)
        return 0;
    return arch_of(module->arch)->ghidra_base;
}

static load_base base_of(const smv_lookup *lookup, const open_module *module)
{
    uint32_t next = module->next_base;
    while (!module->base.origin && next < lookup->bases.count &&
           (&lookup->modules[lookup->bases.items[next].module] != module ||
            lookup->bases.items[next].split))
        next++;
    if (module->base.origin)
        return module->base;
    if (next < lookup->bases.count)
        return (load_base){lookup->bases.items[next].address, BASE_INFERRED};
    return module->added ? (load_base){0} : lookup->earlier_base;
}

static void try_address_in(smv_lookup *lookup, const open_module *module, slice text,
                           scanned_number hex, bool doubted)
{
    uint32_t first = lookup->answers.count;
    load_base base = base_of(lookup, module);
    if (base.origin)
        try_base(lookup, module, hex.value, base.address, bases_origin_name(base.origin), false);
    /* An address in a file means the file that was opened, or the one that is in view. */
    if (module->added &&
        (lookup->selected == SMV_NONE || lookup_module_of(lookup, lookup->selected) != module))
        return;
    bool relative = hex.value < module->about->lowest_address;
    uint32_t before = lookup->answers.count;
    typed_try_in_file(lookup, module, hex.value, "", doubted && relative);
    before = relative ? before : lookup->answers.count;
    /* Addresses are rarely decimal: if another reading fits, this one counts only on a row. */
    scanned_number decimal;
    if (scan_only_number(text, 10, &decimal) && decimal.value != hex.value)
        typed_answer_address(lookup, module, decimal.value, "decimal address in the file",
                             doubted || lookup->answers.count > first);
    if (doubted)
        answers_mark_guesses(lookup, before);
    if (base.origin > BASE_EARLIER)
        return;
    /* So do the debuggers' usual bases, which are only a guess. */
    uint32_t sure = lookup->answers.count;
    if (bases_usual(module) && bases_usual(module) != base.address)
        try_base(lookup, module, hex.value, bases_usual(module), bases_origin_name(BASE_USUAL),
                 sure > first);
    if (ghidra_base(module))
        try_base(lookup, module, hex.value, ghidra_base(module), "where Ghidra loads a file",
                 sure > first);
    if (sure > first)
        answers_mark_guesses(lookup, sure);
}

void typed_try_address(smv_lookup *lookup, slice text, scanned_number hex, bool doubted)
{
    for (uint32_t i = 0; i < lookup->module_count; i++, lookup->index.steps++)
        if (lookup->modules[i].binary)
            try_address_in(lookup, &lookup->modules[i], text, hex, doubted);
}

void typed_answer_no_address(smv_lookup *lookup, uint64_t address)
{
    answers_add_no_address(lookup, lookup->modules, address, base_of(lookup, lookup->modules));
}
