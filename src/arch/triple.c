/* Names of architectures and containers, and LLVM triples. */
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/array.h"
#include "smview/target.h"

const char *smv_arch_name(smv_arch arch)
{
    static const char *const names[] = {"x86_64", "aarch64", "arm"};
    return names[arch];
}

const char *smv_arch_title(smv_arch arch)
{
    static const char *const titles[] = {"x86-64", "AArch64", "32-bit Arm"};
    return titles[arch];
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
    return (smv_target){arch, os, arch == SMV_ARM ? 4 : 8};
}

static bool begins_with(const char *text, const char *prefix)
{
    return strncasecmp(text, prefix, strlen(prefix)) == 0;
}

bool smv_arch_parse(const char *name, smv_arch *arch)
{
    static const struct {
        const char *name;
        smv_arch arch;
    } spellings[] = {
        {"x86_64", SMV_X86_64},  {"x86-64", SMV_X86_64},   {"x86_64h", SMV_X86_64},
        {"amd64", SMV_X86_64},   {"aarch64", SMV_AARCH64}, {"arm64", SMV_AARCH64},
        {"arm64e", SMV_AARCH64}, {"arm", SMV_ARM},         {"thumb", SMV_ARM},
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (strcasecmp(name, spellings[i].name) == 0) {
            *arch = spellings[i].arch;
            return true;
        }
    }
    /* "armv7eb" is big-endian, which no format here is. */
    *arch = SMV_ARM;
    return (begins_with(name, "armv") || begins_with(name, "thumbv")) && !strstr(name, "eb");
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
