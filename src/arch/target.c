/* Names of architectures and containers, and LLVM triples. */
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "arch/arch.h"
#include "base/array.h"

const char *smv_arch_name(smv_arch arch)
{
    return arch_of(arch)->name;
}

const char *smv_arch_title(smv_arch arch)
{
    return arch_of(arch)->title;
}

const char *smv_container_name(smv_container container)
{
    static const char *const names[] = {"elf", "pe", "coff", "macho", "raw"};
    return names[container];
}

const char *smv_container_title(smv_container container)
{
    static const char *const titles[] = {"ELF", "PE", "COFF", "Mach-O", "bare map"};
    return titles[container];
}

smv_target smv_target_of(smv_arch arch, smv_os os)
{
    return (smv_target){arch, os, arch_of(arch)->slot_size};
}

static bool begins_with(const char *text, const char *prefix)
{
    return strncasecmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_spelt(const char *name, const char *spelling)
{
    size_t length = strcspn(spelling, "*");
    /* An ending with "eb" is big-endian, which no format here is. */
    return strncasecmp(name, spelling, length) == 0 &&
           (spelling[length] ? !strstr(name + length, "eb") : !name[length]);
}

bool smv_arch_parse(const char *name, smv_arch *arch)
{
    for (smv_arch id = 0; id < SMV_ARCH_COUNT; id++) {
        for (const char *const *spelling = arch_of(id)->spellings; *spelling; spelling++) {
            if (is_spelt(name, *spelling)) {
                *arch = id;
                return true;
            }
        }
    }
    return false;
}

static smv_os os_of(const char *component)
{
    static const struct {
        const char *prefix;
        smv_os os;
    } systems[] = {
        {"windows", SMV_OS_WINDOWS}, {"win32", SMV_OS_WINDOWS}, {"mingw", SMV_OS_WINDOWS},
        {"cygwin", SMV_OS_WINDOWS},  {"apple", SMV_OS_APPLE},   {"darwin", SMV_OS_APPLE},
        {"macos", SMV_OS_APPLE},     {"ios", SMV_OS_APPLE},
    };
    for (size_t i = 0; i < COUNT_OF(systems); i++)
        if (begins_with(component, systems[i].prefix))
            return systems[i].os;
    return SMV_OS_OTHER;
}

bool smv_target_parse(const char *triple, smv_target *target)
{
    char name[32];
    size_t length = begins_with(triple, "x86-64") ? strlen("x86-64") : strcspn(triple, "-");
    snprintf(name, sizeof name, "%.*s", (int)(length < sizeof name ? length : 0), triple);
    smv_arch arch;
    if (!smv_arch_parse(name, &arch))
        return false;
    smv_os os = SMV_OS_OTHER;
    for (const char *dash = strchr(triple, '-'); dash && os == SMV_OS_OTHER;
         dash = strchr(dash + 1, '-'))
        os = os_of(dash + 1);
    *target = smv_target_of(arch, os);
    return true;
}
