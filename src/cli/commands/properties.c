#include "cli/commands/properties.h"

#include <inttypes.h>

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

void properties_put_json(json_writer *json, const smv_file *file)
{
    uint32_t count;
    const smv_property *properties = smv_properties(file, &count);
    for (const smv_property *each = properties; each < properties + count; each++) {
        json_break(json, each->form == SMV_PROPERTY_ITEM ? 2 : 1);
        if (each->form == SMV_PROPERTY_LIST)
            json_begin_array(json, each->key);
        else if (each->form == SMV_PROPERTY_NUMBER)
            json_put_signed(json, each->key, each->number);
        else if (each->form == SMV_PROPERTY_FLAG)
            json_put_bool(json, each->key, each->number);
        else
            json_put_string(json, each->key, each->text);
        bool in_list = each->form == SMV_PROPERTY_LIST || each->form == SMV_PROPERTY_ITEM;
        if (in_list && (each + 1 == properties + count || each[1].form != SMV_PROPERTY_ITEM))
            json_end_array(json);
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
