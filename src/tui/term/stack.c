#include "tui/term/stack.h"

static screen *top_of(void *self)
{
    screen_stack *stack = self;
    return &stack->screens[stack->depth - 1];
}

static effect handle(void *self, const event *input)
{
    screen_stack *stack = self;
    screen *top = top_of(self);
    effect outcome = top->handle(top->self, input);
    if (outcome.opened.self && stack->depth == STACK_DEPTH) {
        outcome.opened.release(outcome.opened.self);
    } else if (outcome.opened.self) {
        stack->screens[stack->depth++] = outcome.opened;
    } else if (outcome.quit && stack->depth > 1) {
        top->release(top->self);
        stack->depth--;
        outcome.quit = false;
    }
    outcome.opened = (screen){0};
    return outcome;
}

static void draw(void *self, canvas *sheet)
{
    top_of(self)->draw(top_of(self)->self, sheet);
}

static work_state work(void *self)
{
    screen_stack *stack = self;
    screen *top = top_of(self);
    work_state state = top->work ? top->work(top->self) : WORK_IDLE;
    if (state != WORK_QUIT || stack->depth == 1)
        return state;
    top->release(top->self);
    stack->depth--;
    return WORK_BUSY;
}

screen stack_screen(screen_stack *stack)
{
    return (screen){.self = stack, .handle = handle, .draw = draw, .work = work};
}

void stack_release(screen_stack *stack)
{
    for (; stack->depth; stack->depth--)
        top_of(stack)->release(top_of(stack)->self);
}
