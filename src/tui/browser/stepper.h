/* Decoding the selected function one read at a time. */
#ifndef SMVIEW_TUI_BROWSER_STEPPER_H
#define SMVIEW_TUI_BROWSER_STEPPER_H

#include "tui/browser/browser.h"

void stepper_start(browser *b);
/* While stepping: false for an action that keeps its usual meaning. */
bool stepper_act(browser *b, action what);

#endif
