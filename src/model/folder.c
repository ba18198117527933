/* The modules in a folder and below it, in the order of their names. */
#include <errno.h>
#include <fts.h>
#include <sys/stat.h>

#include "base/error.h"
#include "model/sources.h"

static int compare_entries(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static bool leads_to_file(const FTSENT *link)
{
    struct stat about;
    return stat(link->fts_path, &about) == 0 && S_ISREG(about.st_mode);
}

static smv_status add_entry(search *s, const FTSENT *entry, bool links, smv_error *error)
{
    unsigned kind = entry->fts_info;
    module_source source = {
        .path = entry->fts_path, .added = true, .in_folder = entry->fts_level > FTS_ROOTLEVEL};
    bool foreign = false;
    smv_status status = SMV_OK;
    if (links ? kind == FTS_SL && leads_to_file(entry) : kind == FTS_F)
        status = sources_add_file(s, &source, &foreign, error);
    else if (!links && (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS))
        status = error_set(error, SMV_UNREADABLE, "%s", strerror(entry->fts_errno));
    return status == SMV_OK ? SMV_OK : sources_step_over(s, &source, foreign, error);
}

static smv_status add_entries(search *s, const char *path, bool links, smv_error *error)
{
    char *roots[] = {(char *)path, NULL};
    FTS *tree = fts_open(roots, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, compare_entries);
    smv_status status = SMV_OK;
    for (const FTSENT *entry; tree && status == SMV_OK && (errno = 0, entry = fts_read(tree));)
        status = add_entry(s, entry, links, error);
    if (status == SMV_OK && errno)
        status = errno == ENOMEM ? error_no_memory(error)
                                 : error_set(error, SMV_UNREADABLE, "%s", strerror(errno));
    if (tree)
        fts_close(tree);
    return status;
}

smv_status sources_add_folder(search *s, const char *path, smv_error *error)
{
    sources_mark mark = sources_mark_of(s->file);
    /* Links come last, so that a library goes by the name that a process maps it under. */
    smv_status status = add_entries(s, path, false, error);
    if (status == SMV_OK)
        status = add_entries(s, path, true, error);
    if (status != SMV_OK || s->found || s->file->problems.count > mark.problems)
        return status;
    return sources_none(s, "folder", error);
}
