; An interpreter: jump tables, landing pads and calls that do not return.

; Its callers' code goes on with another path, though nothing but its body says so.
define void @fail(i32 %code, %ref %culprit) noreturn noinline gc "statepoint-example" {
  %start = call %ref @literal(i32 %code)
  %name = call %ref @show(%ref %culprit)
  %message = call %ref @concat(%ref %start, %ref %name)
  call void @throw(%ref %message)
  unreachable
}

define %ref @evaluate(%ref %term, %ref %scope) gc "statepoint-example" {
entry:
  %tag = load i64, %ref %term
  %a = call %ref @head(%ref %term)
  %b = call %ref @tail(%ref %term)
  switch i64 %tag, label %unknown [i64 0, label %constant
                                   i64 1, label %variable
                                   i64 2, label %add
                                   i64 3, label %divide
                                   i64 4, label %choose
                                   i64 5, label %let
                                   i64 6, label %call
                                   i64 7, label %pair
                                   i64 8, label %raise]
constant:
  ret %ref %a
variable:
  %value = call %ref @find(%ref %scope, %ref %a)
  ret %ref %value
add:
  %add.a = call %ref @evaluate(%ref %a, %ref %scope)
  %add.b = call %ref @evaluate(%ref %b, %ref %scope)
  %x = call i64 @unbox(%ref %add.a)
  %y = call i64 @unbox(%ref %add.b)
  %sum = add i64 %x, %y
  %sum.box = call %ref @box(i64 %sum)
  ret %ref %sum.box
divide:
  %divide.b = call %ref @evaluate(%ref %b, %ref %scope)
  %divisor = call i64 @unbox(%ref %divide.b)
  %zero = icmp eq i64 %divisor, 0
  br i1 %zero, label %by.zero, label %share
by.zero:
  call void @fail(i32 5, %ref %term)
  unreachable
share:
  %divide.a = call %ref @evaluate(%ref %a, %ref %scope)
  %dividend = call i64 @unbox(%ref %divide.a)
  %quotient = sdiv i64 %dividend, %divisor
  %quotient.box = call %ref @box(i64 %quotient)
  ret %ref %quotient.box
choose:
  %condition = call %ref @evaluate(%ref %a, %ref %scope)
  %false = icmp eq %ref %condition, null
  %then = call %ref @head(%ref %b)
  %else = call %ref @tail(%ref %b)
  %branch = select i1 %false, %ref %else, %ref %then
  %chosen = call %ref @evaluate(%ref %branch, %ref %scope)
  ret %ref %chosen
let:
  %bound = call %ref @evaluate(%ref %a, %ref %scope)
  %inner = call %ref @insert(%ref %scope, %ref %bound)
  %body = call %ref @evaluate(%ref %b, %ref %inner)
  ret %ref %body
call:
  %function = call %ref @evaluate(%ref %a, %ref %scope)
  %argument = call %ref @evaluate(%ref %b, %ref %scope)
  %answer = call %ref @apply(%ref %function, %ref %argument)
  ret %ref %answer
pair:
  %first = call %ref @evaluate(%ref %a, %ref %scope)
  %second = call %ref @evaluate(%ref %b, %ref %scope)
  %both = call %ref @cons(%ref %first, %ref %second)
  ret %ref %both
raise:
  %thrown = call %ref @evaluate(%ref %a, %ref %scope)
  call void @throw(%ref %thrown)
  unreachable
unknown:
  call void @fail(i32 6, %ref %term)
  unreachable
}

; A table inside a loop, so that its address stays in a register or a slot.
define %ref @run(%ref %code, %ref %constants, %ref %locals) gc "statepoint-example" {
entry:
  %start = getelementptr %text, %ref %code, i64 0, i32 2, i64 0
  br label %fetch
fetch:
  %pc = phi %ref [%start, %entry], [%next, %load], [%next, %local], [%next, %store],
                 [%next, %pair], [%target, %jump], [%next, %print]
  %top = phi %ref [null, %entry], [%constant, %load], [%variable, %local], [%top, %store],
                  [%cell, %pair], [%top, %jump], [%text, %print]
  %operation = load i8, %ref %pc
  %operand.at = getelementptr i8, %ref %pc, i64 1
  %byte = load i8, %ref %operand.at
  %operand = sext i8 %byte to i64
  %next = getelementptr i8, %ref %pc, i64 2
  switch i8 %operation, label %illegal [i8 0, label %load
                                        i8 1, label %local
                                        i8 2, label %store
                                        i8 3, label %pair
                                        i8 4, label %jump
                                        i8 5, label %print
                                        i8 6, label %return]
load:
  %constant = call %ref @get(%ref %constants, i64 %operand)
  br label %fetch
local:
  %variable = call %ref @get(%ref %locals, i64 %operand)
  br label %fetch
store:
  call void @set(%ref %locals, i64 %operand, %ref %top)
  br label %fetch
pair:
  %other = call %ref @get(%ref %locals, i64 %operand)
  %cell = call %ref @cons(%ref %top, %ref %other)
  br label %fetch
jump:
  %target = getelementptr i8, %ref %next, i64 %operand
  call void @poll()
  br label %fetch
print:
  %text = call %ref @show(%ref %top)
  call void @print(%ref %text)
  br label %fetch
illegal:
  call void @fail(i32 7, %ref %code)
  unreachable
return:
  ret %ref %top
}

declare ptr @current_exception() nounwind "gc-leaf-function"

; Only the handler needs the fallback.
define %ref @try(%ref %term, %ref %scope, %ref %fallback) gc "statepoint-example"
    personality ptr @personality {
  %value = invoke %ref @evaluate(%ref %term, %ref %scope) to label %done unwind label %handler
done:
  ret %ref %value
handler:
  %pad = landingpad token cleanup
  %raw = call ptr @current_exception()
  %exception = call %ref @caught(ptr %raw)
  call void @print(%ref %exception)
  %other = call %ref @evaluate(%ref %fallback, %ref %scope)
  ret %ref %other
}

; Several calls share a handler, which goes on with the loop. A second one throws again.
define %ref @run_all(%ref %terms, %ref %scope, %ref %log) gc "statepoint-example"
    personality ptr @personality {
entry:
  br label %test
test:
  %rest = phi %ref [%terms, %entry], [%tail, %stored], [%tail, %logged]
  %results = phi %ref [null, %entry], [%longer, %stored], [%results, %logged]
  %failures = phi i64 [0, %entry], [%failures, %stored], [%more, %logged]
  %end = icmp eq %ref %rest, null
  br i1 %end, label %done, label %body
body:
  %term = call %ref @head(%ref %rest)
  %tail = call %ref @tail(%ref %rest)
  %value = invoke %ref @evaluate(%ref %term, %ref %scope) to label %got unwind label %handler
got:
  %text = invoke %ref @show(%ref %value) to label %shown unwind label %handler
shown:
  invoke void @print(%ref %text) to label %stored unwind label %handler
stored:
  %longer = call %ref @cons(%ref %value, %ref %results)
  br label %test
handler:
  %pad = landingpad token cleanup
  %raw = call ptr @current_exception()
  %exception = call %ref @caught(ptr %raw)
  %report = call %ref @cons(%ref %term, %ref %exception)
  %ignored = invoke %ref @apply(%ref %log, %ref %report) to label %logged unwind label %again
logged:
  %more = add i64 %failures, 1
  br label %test
again:
  %second.pad = landingpad token cleanup
  call void @print(%ref %results)
  call void @throw(%ref %exception)
  unreachable
done:
  %count = call %ref @box(i64 %failures)
  %ordered = call %ref @reverse(%ref %results, %ref null)
  %summary = call %ref @cons(%ref %count, %ref %ordered)
  ret %ref %summary
}
