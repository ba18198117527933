#include "cli/watch.h"

#include <signal.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

static volatile sig_atomic_t faulted;
static uintptr_t page_size;

static void cover_with_zeros(int number, siginfo_t *about, void *context)
{
    (void)context;
    char *page = (char *)about->si_addr - (uintptr_t)about->si_addr % page_size;
    faulted = 1;
    if (about->si_code != BUS_ADRERR ||
        mmap(page, page_size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != page) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

void watch_start(void)
{
    page_size = (uintptr_t)sysconf(_SC_PAGESIZE);
    struct sigaction action = {.sa_sigaction = cover_with_zeros, .sa_flags = SA_SIGINFO};
    sigaction(SIGBUS, &action, NULL);
}

bool watch_take_fault(void)
{
    bool happened = faulted;
    faulted = 0;
    return happened;
}

file_change watch_compare(const char *path, const struct stat *opened)
{
    struct stat now;
    if (stat(path, &now) != 0 || now.st_dev != opened->st_dev || now.st_ino != opened->st_ino)
        return FILE_REPLACED;
    bool same = now.st_size == opened->st_size && now.st_mtim.tv_sec == opened->st_mtim.tv_sec &&
                now.st_mtim.tv_nsec == opened->st_mtim.tv_nsec;
    return same ? FILE_UNCHANGED : FILE_REWRITTEN;
}
