// A synthetic program for 32-bit Arm, without stack-pointer columns. data/assemble turns it into
// the spec. r9 points at the thread, where +24 is set when the collector waits.
//: target armv7a-linux-gnueabi origin 0x8000 columns 4
        .arch   armv7-a
        .arm

// Takes 8 bytes above r11 and 24 below: [r11-4] is the function, then come r6, r5, r4 and two slots.
.macro prologue
1:      push    {r11, lr}
        mov     r11, sp
        adr     r12, 1b
        push    {r4, r5, r6, r12}
        sub     sp, sp, #8
.endm

.macro epilogue
        add     sp, sp, #8
        pop     {r4, r5, r6, r12}
        pop     {r11, pc}
.endm

//: source meter meter.cj
//: function _CN5meter5Meter6<init>Hi frame 32 saved r4=-16 r5=-12 r6=-8
meter_init:
        prologue
        mov     r4, r0
        mov     r0, r1
        bl      new_array
//: row 7 roots r4
        str     r0, [r4, #8]
        epilogue
//: end

//: function _CN5meter5Meter6sampleHCN5meter5ProbeE frame 32 saved r4=-16 r5=-12 r6=-8
sample:
        prologue
        str     r1, [r11, #-20]
        ldr     r4, [r0, #8]
        add     r5, r4, #16
        mov     r6, #0
        b       3f
2:      ldr     r0, [r11, #-20]
        bl      calibrate
//: row 11 roots r4 -20 derived r5<r4
        str     r0, [r5], #4
        add     r6, r6, #1
        ldr     r12, [r9, #24]
        cmp     r12, #0
        bne     4f
3:      ldr     r0, [r4, #8]
        cmp     r6, r0
        blt     2b
        epilogue
4:      bl      safepoint
//: row 10 roots r4 -20 derived r5<r4
        b       3b
//: end

// The fifth argument comes on the stack. The throw does not return, so its row is at the very end.
//: function _CN5meter6reportHiiiiCN5meter5MeterE frame 32 saved r4=-16 r5=-12 r6=-8
report:
        prologue
        mov     r5, r2
        bl      println
//: row 17 roots 8
        ldr     r0, [r11, #8]
        ldr     r0, [r0, #8]
        ldr     r0, [r0, #16]
        cmp     r0, r5
        bgt     2f
        epilogue
2:      mov     r0, #24
        bl      new_object
//: row 19
        str     r0, [r11, #-20]
        bl      exception_init
//: row 19 roots -20
        ldr     r0, [r11, #-20]
        bl      throw
//: row 19
//: end

//: function _CN5meter4mainHv frame 32 saved r4=-16 r5=-12 r6=-8
main:
        prologue
        mov     r0, #16
        bl      new_object
//: row 24
        str     r0, [r11, #-20]
        mov     r0, #16
        bl      new_object
//: row 25 roots -20
        mov     r4, r0
        mov     r1, #8
        bl      meter_init
//: row 25 roots r4 -20
        mov     r0, r4
        ldr     r1, [r11, #-20]
        bl      sample
//: row 26 roots r4
        str     r4, [sp]
        mov     r0, #1
        mov     r1, #0
        mov     r2, #240
        mov     r3, #3
        bl      report
//: row 27
        mov     r0, #0
        mov     r1, #0
        epilogue
//: end

//: source meter/校准 探头.cj
//: function _CN5meter6校准HCN5meter5ProbeE frame 32 saved r4=-16 r5=-12 r6=-8
calibrate:
        prologue
        ldr     r1, [r0, #12]
        ldr     r0, [r0, #8]
        sub     r0, r0, r1
        epilogue
//: end

//: source std.core exception.cj
//: function _CNat9Exception6<init>Hv frame 32 saved r4=-16 r5=-12 r6=-8
exception_init:
        prologue
        mov     r4, r0
        bl      fill_in_trace
//: row 31 roots r4
        str     r0, [r4, #12]
        epilogue
//: end

// The poll has no line and nothing live, so its row holds nothing.
//: source std.core print.cj
//: function _CNat7printlnHi frame 32 saved r4=-16 r5=-12 r6=-8
println:
        prologue
        bl      print_integer
        ldr     r12, [r9, #24]
        cmp     r12, #0
        bne     3f
2:      epilogue
3:      bl      safepoint
//: row none
        b       2b
//: end

//: source
//: function cj_entry$
        push    {r11, lr}
        mov     r11, sp
        bl      main
        pop     {r11, pc}
//: end

// Stand-ins for the runtime's entry points.
//: symbol CJ_MCC_NewObject
new_object:     ldr     pc, [r9, #64]
//: symbol CJ_MCC_NewArray32
new_array:      ldr     pc, [r9, #68]
//: symbol CJ_MCC_HandleSafepoint
safepoint:      ldr     pc, [r9, #72]
//: symbol CJ_MCC_ThrowException
throw:          ldr     pc, [r9, #76]
//: symbol CJ_MCC_FillInStackTrace
fill_in_trace:  ldr     pc, [r9, #80]
//: symbol CJ_CORE_PrintSigned
print_integer:  ldr     pc, [r9, #84]
//: end
