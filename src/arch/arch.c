#include "arch/arch.h"

#include "base/array.h"

const architecture *arch_of(smv_arch arch)
{
    static const architecture *const all[] = {
        [SMV_X86_64] = &x86_64_architecture,
        [SMV_AARCH64] = &aarch64_architecture,
        [SMV_ARM] = &arm_architecture,
    };
    _Static_assert(sizeof all / sizeof(const architecture *) == SMV_ARCH_COUNT,
                   "each architecture needs a table");
    return all[arch];
}

static uint32_t machine_in(smv_container container, smv_arch id)
{
    const architecture *arch = arch_of(id);
    if (container == SMV_ELF)
        return arch->elf.machine;
    return container == SMV_MACHO ? arch->macho.machine : arch->coff.machine;
}

const architecture *arch_of_machine(smv_container container, uint32_t machine)
{
    for (smv_arch id = 0; machine && id < SMV_ARCH_COUNT; id++)
        if (machine_in(container, id) == machine)
            return arch_of(id);
    return NULL;
}

void arch_list(strbuf *words, smv_container container)
{
    unsigned left = 0;
    for (smv_arch id = 0; id < SMV_ARCH_COUNT; id++)
        left += machine_in(container, id) != 0;
    for (smv_arch id = 0; id < SMV_ARCH_COUNT; id++) {
        if (!machine_in(container, id))
            continue;
        left--;
        strbuf_add(words, "%s%s", arch_of(id)->title, left > 1 ? ", " : left ? " or " : "");
    }
}

relocation_type arch_relocation(const relocation_type *list, uint64_t type)
{
    while (list->type && list->type != type)
        list++;
    return *list;
}
