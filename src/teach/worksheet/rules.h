/* The box of rules at the head of a worksheet: all that its exercises need. */
#ifndef SMVIEW_TEACH_WORKSHEET_RULES_H
#define SMVIEW_TEACH_WORKSHEET_RULES_H

#include "teach/worksheet/worksheet.h"

/* Call it once the exercises are made. */
void worksheet_add_rules(worksheet *sheet, const specimen_recipe *target);

#endif
