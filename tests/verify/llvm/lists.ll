; Linked lists and closures.

define %ref @box(i64 %value) gc "statepoint-example" {
  %box = call %ref @allocate(i64 16)
  %at = getelementptr %box, %ref %box, i64 0, i32 1
  store i64 %value, %ref %at
  ret %ref %box
}

define i64 @unbox(%ref %box) gc "statepoint-example" {
  %null = icmp eq %ref %box, null
  br i1 %null, label %fail, label %read
fail:
  %message = call %ref @literal(i32 1)
  call void @throw(%ref %message)
  unreachable
read:
  %at = getelementptr %box, %ref %box, i64 0, i32 1
  %value = load i64, %ref %at
  ret i64 %value
}

define %ref @cons(%ref %head, %ref %tail) gc "statepoint-example" {
  %cell = call %ref @allocate(i64 24)
  %head.at = getelementptr %cell, %ref %cell, i64 0, i32 1
  store %ref %head, %ref %head.at
  %tail.at = getelementptr %cell, %ref %cell, i64 0, i32 2
  store %ref %tail, %ref %tail.at
  ret %ref %cell
}

define %ref @head(%ref %list) gc "statepoint-example" {
  %at = getelementptr %cell, %ref %list, i64 0, i32 1
  %head = load %ref, %ref %at
  ret %ref %head
}

define %ref @tail(%ref %list) gc "statepoint-example" {
  %at = getelementptr %cell, %ref %list, i64 0, i32 2
  %tail = load %ref, %ref %at
  ret %ref %tail
}

define %ref @apply(%ref %closure, %ref %argument) gc "statepoint-example" {
  %code.at = getelementptr %closure, %ref %closure, i64 0, i32 1
  %code = load ptr, %ref %code.at
  %environment.at = getelementptr %closure, %ref %closure, i64 0, i32 2
  %environment = load %ref, %ref %environment.at
  %result = call %ref %code(%ref %environment, %ref %argument)
  ret %ref %result
}

define %ref @range(i64 %from, i64 %to) gc "statepoint-example" {
entry:
  br label %test
test:
  %i = phi i64 [%to, %entry], [%next, %body]
  %list = phi %ref [null, %entry], [%longer, %body]
  %more = icmp sgt i64 %i, %from
  br i1 %more, label %body, label %done
body:
  %next = sub i64 %i, 1
  %item = call %ref @box(i64 %next)
  %longer = call %ref @cons(%ref %item, %ref %list)
  br label %test
done:
  ret %ref %list
}

define %ref @reverse(%ref %list, %ref %onto) gc "statepoint-example" {
entry:
  br label %test
test:
  %rest = phi %ref [%list, %entry], [%tail, %body]
  %result = phi %ref [%onto, %entry], [%longer, %body]
  %end = icmp eq %ref %rest, null
  br i1 %end, label %done, label %body
body:
  %head = call %ref @head(%ref %rest)
  %longer = call %ref @cons(%ref %head, %ref %result)
  %tail = call %ref @tail(%ref %rest)
  br label %test
done:
  ret %ref %result
}

define %ref @map(%ref %function, %ref %list) gc "statepoint-example" {
  %end = icmp eq %ref %list, null
  br i1 %end, label %empty, label %body
empty:
  ret %ref null
body:
  %head = call %ref @head(%ref %list)
  %first = call %ref @apply(%ref %function, %ref %head)
  %tail = call %ref @tail(%ref %list)
  %others = call %ref @map(%ref %function, %ref %tail)
  %result = call %ref @cons(%ref %first, %ref %others)
  ret %ref %result
}

; It keeps the address of the last cell's tail across its calls.
define %ref @filter(%ref %wanted, %ref %list) gc "statepoint-example" {
entry:
  %start = call %ref @cons(%ref null, %ref null)
  %start.link = getelementptr %cell, %ref %start, i64 0, i32 2
  br label %test
test:
  %rest = phi %ref [%list, %entry], [%tail, %next]
  %link = phi %ref [%start.link, %entry], [%next.link, %next]
  %end = icmp eq %ref %rest, null
  br i1 %end, label %done, label %body
body:
  %head = call %ref @head(%ref %rest)
  %answer = call %ref @apply(%ref %wanted, %ref %head)
  %no = icmp eq %ref %answer, null
  br i1 %no, label %next, label %keep
keep:
  %cell = call %ref @cons(%ref %head, %ref null)
  store %ref %cell, %ref %link
  call void @remember(%ref %link, %ref %cell)
  %cell.link = getelementptr %cell, %ref %cell, i64 0, i32 2
  br label %next
next:
  %next.link = phi %ref [%link, %body], [%cell.link, %keep]
  %tail = call %ref @tail(%ref %rest)
  br label %test
done:
  %result = load %ref, %ref %start.link
  ret %ref %result
}

define %ref @merge(%ref %left, %ref %right) gc "statepoint-example" {
entry:
  br label %test
test:
  %a = phi %ref [%left, %entry], [%next.a, %step]
  %b = phi %ref [%right, %entry], [%next.b, %step]
  %taken = phi %ref [null, %entry], [%longer, %step]
  %a.end = icmp eq %ref %a, null
  %b.end = icmp eq %ref %b, null
  %end = or i1 %a.end, %b.end
  br i1 %end, label %done, label %step
step:
  %x = call %ref @head(%ref %a)
  %y = call %ref @head(%ref %b)
  %order = call i64 @compare(%ref %x, %ref %y)
  %first = icmp sle i64 %order, 0
  %least = select i1 %first, %ref %x, %ref %y
  %from = select i1 %first, %ref %a, %ref %b
  %longer = call %ref @cons(%ref %least, %ref %taken)
  %after = call %ref @tail(%ref %from)
  %next.a = select i1 %first, %ref %after, %ref %a
  %next.b = select i1 %first, %ref %b, %ref %after
  br label %test
done:
  %rest = select i1 %a.end, %ref %b, %ref %a
  %result = call %ref @reverse(%ref %taken, %ref %rest)
  ret %ref %result
}

define %ref @sort(%ref %list, i64 %length) gc "statepoint-example" {
entry:
  %one = icmp slt i64 %length, 2
  br i1 %one, label %single, label %halve
single:
  %head = call %ref @head(%ref %list)
  %alone = call %ref @cons(%ref %head, %ref null)
  ret %ref %alone
halve:
  %half = lshr i64 %length, 1
  br label %skip
skip:
  %i = phi i64 [0, %halve], [%next, %skip]
  %at = phi %ref [%list, %halve], [%middle, %skip]
  %middle = call %ref @tail(%ref %at)
  call void @poll()
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %half
  br i1 %more, label %skip, label %both
both:
  %left = call %ref @sort(%ref %list, i64 %half)
  %others = sub i64 %length, %half
  %right = call %ref @sort(%ref %middle, i64 %others)
  %result = call %ref @merge(%ref %left, %ref %right)
  ret %ref %result
}

define %ref @join(%ref %list, %ref %separator) gc "statepoint-example" {
entry:
  %open = call %ref @literal(i32 2)
  br label %test
test:
  %rest = phi %ref [%list, %entry], [%tail, %body]
  %text = phi %ref [%open, %entry], [%separated, %body]
  %count = phi i64 [0, %entry], [%next, %body]
  %end = icmp eq %ref %rest, null
  br i1 %end, label %done, label %body
body:
  %head = call %ref @head(%ref %rest)
  %shown = call %ref @show(%ref %head)
  %longer = call %ref @concat(%ref %text, %ref %shown)
  %separated = call %ref @concat(%ref %longer, %ref %separator)
  %tail = call %ref @tail(%ref %rest)
  %next = add i64 %count, 1
  br label %test
done:
  %total = call %ref @show_integer(i64 %count)
  %result = call %ref @concat(%ref %text, %ref %total)
  ret %ref %result
}

define internal %ref @scale(%ref %factor, %ref %item) gc "statepoint-example" {
  %a = call i64 @unbox(%ref %factor)
  %b = call i64 @unbox(%ref %item)
  %product = mul i64 %a, %b
  %result = call %ref @box(i64 %product)
  ret %ref %result
}

define void @print_multiples(i64 %count, i64 %factor, %ref %wanted) gc "statepoint-example" {
  %numbers = call %ref @range(i64 0, i64 %count)
  %environment = call %ref @box(i64 %factor)
  %function = call %ref @allocate(i64 24)
  %code.at = getelementptr %closure, %ref %function, i64 0, i32 1
  store ptr @scale, %ref %code.at
  %environment.at = getelementptr %closure, %ref %function, i64 0, i32 2
  store %ref %environment, %ref %environment.at
  %scaled = call %ref @map(%ref %function, %ref %numbers)
  %sorted = call %ref @sort(%ref %scaled, i64 %count)
  %chosen = call %ref @filter(%ref %wanted, %ref %sorted)
  %comma = call %ref @literal(i32 3)
  %before = call %ref @join(%ref %numbers, %ref %comma)
  call void @print(%ref %before)
  %after = call %ref @join(%ref %chosen, %ref %comma)
  call void @print(%ref %after)
  ret void
}
