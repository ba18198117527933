/* smview learn [NUMBER | FILE]: the lessons in the data folder, or one of a teacher's own. */
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/commands/learn.h"
#include "cli/interactive.h"
#include "output/json.h"
#include "output/text.h"
#include "tui/learn/handout.h"
#include "tui/learn/passes.h"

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

/* Before its size is held against it, as most programs are larger than a lesson may be. */
static cli_exit refuse_binary(const char *path)
{
    struct stat about;
    FILE *in = stat(path, &about) == 0 && S_ISREG(about.st_mode) ? fopen(path, "rbe") : NULL;
    if (!in)
        return CLI_SUCCESS;
    char start[4096];
    size_t size = fread(start, 1, sizeof start, in);
    fclose(in);
    smv_error error;
    return lesson_check_start(start, size, &error) == SMV_OK ? CLI_SUCCESS
                                                             : cli_fail_file(path, &error);
}

static cli_exit add_lesson(course *all, const char *path)
{
    size_t size;
    char *text;
    if (refuse_binary(path) != CLI_SUCCESS ||
        cli_read_all(path, LESSON_MAX_SIZE, &text, &size) != CLI_SUCCESS)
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
    if (status == SMV_OK && *error.message)
        cli_note("%s: %s", path, error.message);
    if (status == SMV_OK)
        status = course_rehearse(all, all->lessons.count - 1, &error);
    if (status == SMV_OK && *error.message)
        cli_note("%s: %s", path, error.message);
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

static cli_exit put_text(const course *all, uint32_t number, bool whole)
{
    const course_lesson *shown = &all->lessons.items[number];
    smv_error error;
    printf("%2" PRIu32 "  ", number + 1);
    text_put(stdout, shown->parsed.title);
    puts(shown->passed && !whole ? "  done" : "");
    if (whole && handout_put_text(stdout, all, number, &error) != SMV_OK)
        return cli_fail("%s", error.message);
    return CLI_SUCCESS;
}

static void put_json_lesson(json_writer *json, const course_lesson *listed, uint32_t number)
{
    const lesson *shown = &listed->parsed;
    json_break(json, 1);
    json_begin_object(json, NULL);
    json_put_unsigned(json, "number", number + 1);
    json_put_string(json, "title", shown->title);
    json_put_bool(json, "done", listed->passed);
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
            put_json_lesson(&json, &all->lessons.items[i], i);
    json_end_array(&json);
    json_end_object(&json);
    json_finish(&json);
}

static cli_exit show(course *all, uint32_t only, const cli_options *options)
{
    if (options->svg)
        return learn_put_slides(all, only, options);
    if (options->output)
        return cli_fail("learn takes -o only with --svg, for slides");
    passes_load(all);
    if (cli_is_interactive(options))
        return cli_run_screen(course_open(all, only));
    if (options->json)
        put_json(all, only);
    else if (only != SMV_NONE)
        return put_text(all, only, true);
    for (uint32_t i = 0; !options->json && i < all->lessons.count; i++)
        put_text(all, i, false);
    return CLI_SUCCESS;
}

cli_exit cli_learn(const cli_options *options)
{
    char beside[PATH_MAX];
    course all = {
        .data_folder = find_data(beside), .keeps_passes = true, .seed = cli_seed(options)};
    const char *wanted = options->operand_count ? options->operands[0] : NULL;
    bool numbered = wanted && *wanted && !wanted[strspn(wanted, "0123456789")];
    cli_exit result = wanted && !numbered ? add_lesson(&all, wanted) : add_folder(&all);
    unsigned long number = numbered ? strtoul(wanted, NULL, 10) : 1;
    uint32_t first = wanted ? (uint32_t)number - 1 : SMV_NONE;
    if (result == CLI_SUCCESS && (number < 1 || number > all.lessons.count))
        result = cli_fail("there is no lesson %s: they go from 1 to %" PRIu32, wanted,
                          all.lessons.count);
    if (result == CLI_SUCCESS && wanted && !numbered)
        all.lessons.items->own_path = realpath(wanted, NULL);
    if (result == CLI_SUCCESS)
        result = show(&all, first, options);
    for (uint32_t i = 0; i < all.lessons.count; i++) {
        lesson_free(&all.lessons.items[i].parsed);
        free(all.lessons.items[i].folder);
        free(all.lessons.items[i].own_path);
    }
    free(all.lessons.items);
    return result;
}
