/* smview learn [NUMBER | FILE]: the lessons in the data folder, or one of a teacher's own. */
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/interactive.h"
#include "output/json.h"
#include "output/text.h"
#include "tui/learn/course.h"

/* SMVIEW_DATA, or data/ beside a program that is not installed, or where it was installed. */
static const char *find_data(char beside[PATH_MAX])
{
    const char *chosen = getenv("SMVIEW_DATA");
    if (chosen && *chosen)
        return chosen;
    char program[PATH_MAX];
    if (!realpath("/proc/self/exe", program))
        return PKGDATADIR;
    snprintf(beside, PATH_MAX, "%.*s/data/lessons", PATH_MAX - 16, dirname(program));
    return access(beside, F_OK) == 0 ? dirname(beside) : PKGDATADIR;
}

static cli_exit add_lesson(course *all, const char *path)
{
    size_t size;
    char *text;
    if (cli_read_all(path, LESSON_MAX_SIZE, &text, &size) != CLI_SUCCESS)
        return CLI_FAILED;
    const char *slash = strrchr(path, '/');
    course_lesson added = {.folder = slash ? strndup(path, (size_t)(slash - path)) : strdup(".")};
    smv_error error;
    smv_status status = lesson_parse(&added.parsed, text, size, &error);
    free(text);
    if (!added.folder || !ARRAY_PUSH(&all->lessons, added)) {
        lesson_free(&added.parsed);
        free(added.folder);
        return cli_fail_memory();
    }
    if (status == SMV_OK)
        status = course_rehearse(all, all->lessons.count - 1, &error);
    return status == SMV_OK ? CLI_SUCCESS : cli_fail("%s: %s", path, error.message);
}

static int is_lesson(const struct dirent *entry)
{
    return fnmatch("*.lesson", entry->d_name, FNM_PERIOD) == 0;
}

static cli_exit add_folder(course *all)
{
    char path[2 * PATH_MAX];
    int folder = snprintf(path, PATH_MAX, "%.*s/lessons/", PATH_MAX - 16, all->data_folder);
    struct dirent **entries;
    int count = scandir(path, &entries, is_lesson, alphasort);
    if (count < 0)
        return cli_fail("%s: %s; SMVIEW_DATA names another data folder", path, strerror(errno));
    cli_exit result = count ? CLI_SUCCESS : cli_fail("%s: holds no .lesson file", path);
    for (int i = 0; i < count; i++) {
        snprintf(path + folder, PATH_MAX, "%s", entries[i]->d_name);
        if (result == CLI_SUCCESS)
            result = add_lesson(all, path);
        free(entries[i]);
    }
    free(entries);
    return result;
}

static void put_text(const lesson *shown, uint32_t number, bool whole)
{
    printf("%2" PRIu32 "  ", number + 1);
    text_put(stdout, shown->title);
    putchar('\n');
    for (uint32_t i = 0; whole && i < shown->steps.count; i++) {
        char *copy = strdup(shown->steps.items[i].text);
        for (char *rest = copy; rest;) {
            putchar('\n');
            text_put(stdout, strsep(&rest, "\n"));
        }
        putchar('\n');
        free(copy);
    }
}

static void put_json_lesson(json_writer *json, const lesson *shown, uint32_t number)
{
    json_break(json, 1);
    json_begin_object(json, NULL);
    json_put_unsigned(json, "number", number + 1);
    json_put_string(json, "title", shown->title);
    json_begin_array(json, "steps");
    for (uint32_t i = 0; i < shown->steps.count; i++) {
        json_break(json, 2);
        json_put_string(json, NULL, shown->steps.items[i].text);
    }
    json_end_array(json);
    json_end_object(json);
}

static void put_json(const course *all, uint32_t only)
{
    printer out = PRINTER(stdout);
    json_writer json = json_start(&out);
    json_begin_object(&json, NULL);
    json_begin_array(&json, "lessons");
    for (uint32_t i = 0; i < all->lessons.count; i++)
        if (only == SMV_NONE || i == only)
            put_json_lesson(&json, &all->lessons.items[i].parsed, i);
    json_end_array(&json);
    json_end_object(&json);
    json_finish(&json);
}

static cli_exit print(const course *all, uint32_t only, bool json)
{
    if (json)
        put_json(all, only);
    for (uint32_t i = 0; !json && i < all->lessons.count; i++)
        if (only == SMV_NONE || i == only)
            put_text(&all->lessons.items[i].parsed, i, i == only);
    return CLI_SUCCESS;
}

cli_exit cli_learn(const cli_options *options)
{
    char beside[PATH_MAX];
    course all = {.data_folder = find_data(beside)};
    const char *wanted = options->operand_count ? options->operands[0] : NULL;
    bool numbered = wanted && *wanted && !wanted[strspn(wanted, "0123456789")];
    cli_exit result = wanted && !numbered ? add_lesson(&all, wanted) : add_folder(&all);
    unsigned long number = numbered ? strtoul(wanted, NULL, 10) : 1;
    uint32_t first = wanted ? (uint32_t)number - 1 : SMV_NONE;
    if (result == CLI_SUCCESS && (number < 1 || number > all.lessons.count))
        result = cli_fail("there is no lesson %s: they go from 1 to %" PRIu32, wanted,
                          all.lessons.count);
    if (result == CLI_SUCCESS)
        result = cli_is_interactive(options) ? cli_run_screen(course_open(&all, first))
                                             : print(&all, first, options->json);
    for (uint32_t i = 0; i < all.lessons.count; i++) {
        lesson_free(&all.lessons.items[i].parsed);
        free(all.lessons.items[i].folder);
    }
    free(all.lessons.items);
    return result;
}
