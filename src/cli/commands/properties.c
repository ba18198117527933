#include "cli/commands/properties.h"

#include <inttypes.h>

#include "output/json.h"
#include "output/text.h"

static void add_property(strbuf *words, const smv_property *property)
{
    if (property->form == SMV_PROPERTY_NUMBER)
        strbuf_add(words, "%s: %" PRId64, property->label, property->number);
    else
        strbuf_add(words, "%s: %s", property->label,
                   property->text     ? property->text
                   : property->number ? "yes"
                                      : "no");
}

void properties_put_text(const smv_file *file)
{
    uint32_t count;
    const smv_property *properties = smv_properties(file, &count);
    putchar('\n');
    for (const smv_property *each = properties; each < properties + count; each++) {
        char line[512];
        strbuf words = STRBUF(line);
        if (each->form == SMV_PROPERTY_ITEM && each[-1].form == SMV_PROPERTY_LIST)
            printf("%s:\n", each[-1].label);
        if (each->form == SMV_PROPERTY_LIST)
            continue;
        if (each->form == SMV_PROPERTY_ITEM)
            strbuf_add(&words, "  %s", each->text);
        else
            add_property(&words, each);
        text_put(stdout, line);
        putchar('\n');
    }
}

void properties_put_json(const smv_file *file)
{
    uint32_t count;
    const smv_property *properties = smv_properties(file, &count);
    for (const smv_property *each = properties; each < properties + count; each++) {
        if (each->form == SMV_PROPERTY_ITEM)
            fputs(each[-1].form == SMV_PROPERTY_ITEM ? ",\n  " : "\n  ", stdout);
        else
            printf(",\n \"%s\": ", each->key);
        if (each->text)
            jsonout_string(stdout, each->text);
        else if (each->form == SMV_PROPERTY_NUMBER)
            printf("%" PRId64, each->number);
        else
            fputs(each->form == SMV_PROPERTY_LIST ? "[" : each->number ? "true" : "false", stdout);
        bool in_list = each->form == SMV_PROPERTY_LIST || each->form == SMV_PROPERTY_ITEM;
        if (in_list && (each + 1 == properties + count || each[1].form != SMV_PROPERTY_ITEM))
            putchar(']');
    }
}

void properties_add_headline(strbuf *words, const smv_file *file)
{
    uint32_t count;
    const smv_property *properties = smv_properties(file, &count);
    for (uint32_t i = 0; i < count && properties[i].form != SMV_PROPERTY_LIST; i++) {
        strbuf_add(words, "%s", i ? " · " : "");
        add_property(words, &properties[i]);
    }
}
