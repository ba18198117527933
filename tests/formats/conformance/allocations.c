/* The linker's --wrap would miss what shared libraries such as libdw allocate. */
#include "conform.h"

#if defined __has_feature
#if __has_feature(address_sanitizer)
#define HAS_ASAN
#endif
#endif

static uint64_t allocations;

#if defined HAS_ASAN || defined __SANITIZE_ADDRESS__

/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): ASan calls it */
__attribute__((visibility("default"))) void __sanitizer_malloc_hook(const volatile void *block,
                                                                    size_t size)
{
    (void)block, (void)size;
    allocations++;
}

#else

#include <dlfcn.h>

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define COUNT(name, parameters, arguments)                                                         \
    __attribute__((visibility("default"))) void *name parameters                                   \
    {                                                                                              \
        static void *(*real)parameters;                                                            \
        if (!real)                                                                                 \
            *(void **)&real = dlsym(RTLD_NEXT, #name);                                             \
        allocations++;                                                                             \
        return real arguments;                                                                     \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
COUNT(malloc, (size_t size), (size))
COUNT(calloc, (size_t count, size_t size), (count, size))
COUNT(realloc, (void *old, size_t size), (old, size))
COUNT(aligned_alloc, (size_t alignment, size_t size), (alignment, size))

#endif

uint64_t allocation_count(void)
{
    return allocations;
}
