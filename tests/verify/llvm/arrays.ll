; Loops over arrays: derived pointers, bounds checks, floats and vectors.

define i64 @length(%ref %array) gc "statepoint-example" {
  %at = getelementptr %array, %ref %array, i64 0, i32 1
  %length = load i64, %ref %at
  ret i64 %length
}

define %ref @get(%ref %array, i64 %index) gc "statepoint-example" {
  %length = call i64 @length(%ref %array)
  %inside = icmp ult i64 %index, %length
  br i1 %inside, label %read, label %fail
fail:
  call void @out_of_bounds(i64 %index, i64 %length)
  unreachable
read:
  %at = getelementptr %array, %ref %array, i64 0, i32 2, i64 %index
  %item = load %ref, %ref %at
  ret %ref %item
}

define void @set(%ref %array, i64 %index, %ref %item) gc "statepoint-example" {
  %length = call i64 @length(%ref %array)
  %inside = icmp ult i64 %index, %length
  br i1 %inside, label %write, label %fail
fail:
  call void @out_of_bounds(i64 %index, i64 %length)
  unreachable
write:
  %at = getelementptr %array, %ref %array, i64 0, i32 2, i64 %index
  store %ref %item, %ref %at
  call void @remember(%ref %array, %ref %item)
  ret void
}

; Two cursors and an end, each derived from an array.
define %ref @map_array(%ref %function, %ref %from) gc "statepoint-example" {
entry:
  %length = call i64 @length(%ref %from)
  %to = call %ref @allocate_array(i64 %length, i64 8)
  %first.in = getelementptr %array, %ref %from, i64 0, i32 2, i64 0
  %first.out = getelementptr %array, %ref %to, i64 0, i32 2, i64 0
  %end = getelementptr %ref, %ref %first.in, i64 %length
  br label %test
test:
  %in = phi %ref [%first.in, %entry], [%next.in, %body]
  %out = phi %ref [%first.out, %entry], [%next.out, %body]
  %finished = icmp eq %ref %in, %end
  br i1 %finished, label %done, label %body
body:
  %item = load %ref, %ref %in
  %result = call %ref @apply(%ref %function, %ref %item)
  store %ref %result, %ref %out
  call void @remember(%ref %to, %ref %result)
  %next.in = getelementptr %ref, %ref %in, i64 1
  %next.out = getelementptr %ref, %ref %out, i64 1
  call void @poll()
  br label %test
done:
  ret %ref %to
}

define void @quicksort(%ref %array, i64 %low, i64 %high) gc "statepoint-example" {
entry:
  %some = icmp slt i64 %low, %high
  br i1 %some, label %start, label %done
start:
  %pivot = call %ref @get(%ref %array, i64 %high)
  br label %scan
scan:
  %i = phi i64 [%low, %start], [%next.i, %next]
  %split = phi i64 [%low, %start], [%next.split, %next]
  %item = call %ref @get(%ref %array, i64 %i)
  %order = call i64 @compare(%ref %item, %ref %pivot)
  %less = icmp slt i64 %order, 0
  br i1 %less, label %swap, label %next
swap:
  %other = call %ref @get(%ref %array, i64 %split)
  call void @set(%ref %array, i64 %split, %ref %item)
  call void @set(%ref %array, i64 %i, %ref %other)
  %wider = add i64 %split, 1
  br label %next
next:
  %next.split = phi i64 [%split, %scan], [%wider, %swap]
  %next.i = add i64 %i, 1
  %more = icmp slt i64 %next.i, %high
  br i1 %more, label %scan, label %halves
halves:
  %displaced = call %ref @get(%ref %array, i64 %next.split)
  call void @set(%ref %array, i64 %high, %ref %displaced)
  call void @set(%ref %array, i64 %next.split, %ref %pivot)
  %below = sub i64 %next.split, 1
  call void @quicksort(%ref %array, i64 %low, i64 %below)
  %above = add i64 %next.split, 1
  call void @quicksort(%ref %array, i64 %above, i64 %high)
  br label %done
done:
  ret void
}

define %ref @rehash(%ref %old) gc "statepoint-example" {
entry:
  %count = call i64 @length(%ref %old)
  %twice = shl i64 %count, 1
  %mask = sub i64 %twice, 1
  %new = call %ref @allocate_array(i64 %twice, i64 8)
  br label %bucket
bucket:
  %i = phi i64 [0, %entry], [%next, %moved]
  %chain = call %ref @get(%ref %old, i64 %i)
  br label %test
test:
  %rest = phi %ref [%chain, %bucket], [%tail, %move]
  %end = icmp eq %ref %rest, null
  br i1 %end, label %moved, label %move
move:
  %key = call %ref @head(%ref %rest)
  %hash = call i64 @hash(%ref %key)
  %index = and i64 %hash, %mask
  %at = getelementptr %array, %ref %new, i64 0, i32 2, i64 %index
  %others = load %ref, %ref %at
  %cell = call %ref @cons(%ref %key, %ref %others)
  store %ref %cell, %ref %at
  call void @remember(%ref %new, %ref %cell)
  %tail = call %ref @tail(%ref %rest)
  br label %test
moved:
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %count
  br i1 %more, label %bucket, label %done
done:
  ret %ref %new
}

; Sums in floating point are spilled beside the references.
define %ref @describe(%ref %name, %ref %samples, double %weight) gc "statepoint-example" {
entry:
  %count = call i64 @length(%ref %samples)
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %sum = phi double [0.0, %entry], [%next.sum, %loop]
  %squares = phi double [0.0, %entry], [%next.squares, %loop]
  %at = getelementptr %reals, %ref %samples, i64 0, i32 2, i64 %i
  %raw = load double, %ref %at
  %grown = call double @exp(double %raw)
  %x = fmul double %grown, %weight
  call void @poll()
  store double %x, %ref %at
  %next.sum = fadd double %sum, %x
  %square = fmul double %x, %x
  %next.squares = fadd double %squares, %square
  %next = add i64 %i, 1
  %more = icmp slt i64 %next, %count
  br i1 %more, label %loop, label %done
done:
  %n = sitofp i64 %count to double
  %mean = fdiv double %next.sum, %n
  %mean.text = call %ref @show_real(double %mean)
  %first = call %ref @concat(%ref %name, %ref %mean.text)
  %power = fdiv double %next.squares, %n
  %mean.square = fmul double %mean, %mean
  %variance = fsub double %power, %mean.square
  %variance.text = call %ref @show_real(double %variance)
  %second = call %ref @concat(%ref %first, %ref %variance.text)
  %count.text = call %ref @show_integer(i64 %count)
  %third = call %ref @concat(%ref %second, %ref %count.text)
  ret %ref %third
}

define %ref @upper_case(%ref %text, i64 %from, i64 %count) gc "statepoint-example" {
entry:
  %source = getelementptr %text, %ref %text, i64 0, i32 2, i64 %from
  %copy = call %ref @allocate_array(i64 %count, i64 1)
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %continue]
  %in = getelementptr i8, %ref %source, i64 %i
  %byte = load i8, %ref %in
  %upper = and i8 %byte, -33
  %out = getelementptr %text, %ref %copy, i64 0, i32 2, i64 %i
  store i8 %upper, %ref %out
  %next = add i64 %i, 1
  %low = and i64 %next, 1023
  %due = icmp eq i64 %low, 0
  br i1 %due, label %pause, label %continue
pause:
  call void @poll()
  br label %continue
continue:
  %more = icmp ult i64 %next, %count
  br i1 %more, label %loop, label %done
done:
  ret %ref %copy
}

; A vector of two references is live across the allocation, and so is one of doubles.
define %ref @copy_pairs(%ref %cell, %ref %reals) gc "statepoint-example" {
  %fields.at = getelementptr %cell, %ref %cell, i64 0, i32 1
  %fields = load <2 x %ref>, %ref %fields.at, align 8
  %numbers.at = getelementptr %reals, %ref %reals, i64 0, i32 2, i64 0
  %numbers = load <2 x double>, %ref %numbers.at, align 8
  %copy = call %ref @allocate(i64 24)
  %copy.at = getelementptr %cell, %ref %copy, i64 0, i32 1
  store <2 x %ref> %fields, %ref %copy.at, align 8
  %doubled = fadd <2 x double> %numbers, %numbers
  call void @print(%ref %copy)
  store <2 x double> %doubled, %ref %numbers.at, align 8
  %swapped = shufflevector <2 x %ref> %fields, <2 x %ref> poison, <2 x i32> <i32 1, i32 0>
  store <2 x %ref> %swapped, %ref %fields.at, align 8
  %second = extractelement <2 x %ref> %fields, i32 1
  %result = call %ref @cons(%ref %copy, %ref %second)
  ret %ref %result
}
