; Frames: more live values than registers, arguments on the stack, buffers and deoptimisation state.

declare void @format_into(ptr, i64, i64)
declare %ref @text_of(ptr, i64)
declare void @read_clock(ptr)

define %ref @record(%ref %a, %ref %b, i64 %serial, %ref %c, %ref %d, %ref %e, double %price,
                    %ref %f, %ref %g, i64 %stock, %ref %h, %ref %i) noinline
    gc "statepoint-example" {
  %record = call %ref @allocate_array(i64 12, i64 8)
  call void @set(%ref %record, i64 0, %ref %a)
  call void @set(%ref %record, i64 1, %ref %b)
  %serial.box = call %ref @box(i64 %serial)
  call void @set(%ref %record, i64 2, %ref %serial.box)
  call void @set(%ref %record, i64 3, %ref %c)
  call void @set(%ref %record, i64 4, %ref %d)
  call void @set(%ref %record, i64 5, %ref %e)
  %price.text = call %ref @show_real(double %price)
  call void @set(%ref %record, i64 6, %ref %price.text)
  call void @set(%ref %record, i64 7, %ref %f)
  call void @set(%ref %record, i64 8, %ref %g)
  %stock.box = call %ref @box(i64 %stock)
  call void @set(%ref %record, i64 9, %ref %stock.box)
  call void @set(%ref %record, i64 10, %ref %h)
  call void @set(%ref %record, i64 11, %ref %i)
  ret %ref %record
}

define %ref @catalogue(%ref %row, i64 %serial, double %price) gc "statepoint-example" {
  %a = call %ref @get(%ref %row, i64 0)
  %b = call %ref @show(%ref %a)
  %c = call %ref @literal(i32 10)
  %d = call %ref @concat(%ref %b, %ref %c)
  %stock = call i64 @hash(%ref %d)
  %e = call %ref @show_integer(i64 %serial)
  %f = call %ref @get(%ref %row, i64 1)
  %g = call %ref @show_real(double %price)
  %order = call i64 @compare(%ref %a, %ref %f)
  %h = call %ref @cons(%ref %f, %ref %g)
  %i = call %ref @box(i64 %order)
  %first = call %ref @record(%ref %a, %ref %b, i64 %serial, %ref %c, %ref %d, %ref %e,
                             double %price, %ref %f, %ref %g, i64 %stock, %ref %h, %ref %i)
  %next = add i64 %serial, 1
  %half = fmul double %price, 0.5
  %second = call %ref @record(%ref %i, %ref %h, i64 %next, %ref %g, %ref %f, %ref %e,
                              double %half, %ref %d, %ref null, i64 %order, %ref %first, %ref %a)
  call void @print(%ref %c)
  call void @print(%ref %b)
  %both = call %ref @cons(%ref %first, %ref %second)
  ret %ref %both
}

; The buffers hold no references, but lie among those that do.
define %ref @stamp(%ref %prefix, %ref %suffix, i64 %number) gc "statepoint-example" {
  %digits = alloca [40 x i8], align 8
  %time = alloca { i64, i64 }
  call void @read_clock(ptr %time)
  call void @format_into(ptr %digits, i64 40, i64 %number)
  %number.text = call %ref @text_of(ptr %digits, i64 40)
  %start = call %ref @concat(%ref %prefix, %ref %number.text)
  %fraction.at = getelementptr { i64, i64 }, ptr %time, i64 0, i32 1
  %fraction = load i64, ptr %fraction.at
  call void @format_into(ptr %digits, i64 40, i64 %fraction)
  %time.text = call %ref @text_of(ptr %digits, i64 40)
  %middle = call %ref @concat(%ref %start, %ref %time.text)
  %all = call %ref @concat(%ref %middle, %ref %suffix)
  ret %ref %all
}

; The frame has no fixed size, so slots count from the frame pointer.
define %ref @pad(%ref %prefix, %ref %item, i64 %width) gc "statepoint-example" {
  %hash = call i64 @hash(%ref %item)
  %buffer = alloca i8, i64 %width, align 16
  call void @format_into(ptr %buffer, i64 %width, i64 %hash)
  %padded = call %ref @text_of(ptr %buffer, i64 %width)
  %start = call %ref @concat(%ref %prefix, %ref %padded)
  %name = call %ref @show(%ref %item)
  %all = call %ref @concat(%ref %start, %ref %name)
  ret %ref %all
}

; Only the deoptimisation state keeps the scope alive.
define i64 @speculate(%ref %list, %ref %scope, i32 %depth) gc "statepoint-example" {
  %head = call %ref @head(%ref %list)
  %a = call i64 @hash(%ref %head) ["deopt"(i32 1, i32 %depth, %ref %list, %ref %scope)]
  %tail = call %ref @tail(%ref %list)
  %b = call i64 @hash(%ref %tail) ["deopt"(i32 2, i64 %a, %ref %head, %ref %scope)]
  call void @print(%ref %head) ["deopt"(i32 3, i64 %a, i64 %b)]
  %sum = add i64 %a, %b
  ret i64 %sum
}
