// A synthetic program in the manner of Cangjie's AArch64 code. data/assemble turns it into the spec.
// x28 points at the thread: +40 holds the stack's limit, and +48 is set when the collector waits.
//: target aarch64-linux-gnu origin 0x16000 columns 6

// Takes 32 bytes above x29 and `bytes` below. The runtime finds the descriptor by [x29-8].
.macro prologue bytes
1:      stp     x29, x30, [sp, #-32]!
        stp     x20, x19, [sp, #16]
        mov     x29, sp
        sub     sp, sp, #\bytes
        adr     x9, 1b
        stur    x9, [x29, #-8]
.endm

.macro epilogue
        mov     sp, x29
        ldp     x20, x19, [sp, #16]
        ldp     x29, x30, [sp], #32
        ret
.endm

//: source mail mail.cj
// Roots lie on both sides of a 2,048-byte buffer, so the bitmaps are run-length.
//: function _CN4mail7Message6renderHCN4mail5StyleE frame 2112 saved x19=24 x20=16 x29=0 x30=8
render:
        prologue 2080
        ldr     x9, [x28, #40]
        cmp     sp, x9
        b.ls    3f
2:      str     x0, [sp, #8]
        stur    x1, [x29, #-16]
        add     x19, sp, #16
        mov     x0, x19
        mov     w1, #0
        mov     x2, #2048
        bl      memset
        ldr     x8, [sp, #8]
        ldr     x8, [x8, #16]
        ldr     x8, [x8, #8]
        ldr     x0, [x8, #16]
        bl      greeting
//: row 9 roots -16 -2072 stack x19
        mov     x1, x0
        mov     x0, x19
        bl      fill
//: row 10 roots -16 -2072 stack x19
        ldur    x8, [x29, #-16]
        ldr     x1, [x8, #8]
        mov     x0, x19
        bl      fill
//: row 11 roots -2072 stack x19
        ldr     x8, [sp, #8]
        ldr     x8, [x8, #8]
        ldr     x8, [x8, #8]
        ldr     x1, [x8, #16]
        mov     x0, x19
        bl      fill
//: row 12
        epilogue
3:      bl      grow_stack
//: row 8 roots x0 x1
        b       2b
//: end

// The last two arguments come on the stack, and stay there as roots above the frame base.
//: function _CN4mail4sendHllllllllCN4mail7MessageECN4mail5StyleE frame 48 saved x19=24 x20=16 x29=0 x30=8
send:
        prologue 16
        ldp     x0, x1, [x29, #32]
        bl      render
//: row 18 roots 40 32
        ldr     x8, [x29, #32]
        ldr     x8, [x8, #8]
        ldp     x19, x9, [x8, #8]
        add     x20, x19, #16
        add     x9, x20, x9, lsl #3
        stur    x9, [x29, #-16]
        b       3f
2:      ldr     x0, [x20], #8
        bl      println
//: row 20 roots x19 40 derived x20<x19 -16<x19
3:      ldur    x9, [x29, #-16]
        cmp     x20, x9
        b.lo    2b
        ldr     x8, [x29, #40]
        ldr     x0, [x8, #8]
        bl      println
//: row 22
        epilogue
//: end

//: function _CN4mail4fillHPhCN4mail4TextE frame 48 saved x19=24 x20=16 x29=0 x30=8
fill:
        prologue 16
        ldr     x9, [x28, #48]
        cbnz    x9, 3f
2:      ldr     x8, [x1, #8]
        ldrb    w8, [x8, #16]
        strb    w8, [x0]
        epilogue
3:      bl      safepoint
//: row 26 roots x1 stack x0
        b       2b
//: end

//: function _CN4mail4mainHv frame 64 saved x19=24 x20=16 x29=0 x30=8
main:
        prologue 32
        mov     w0, #24
        bl      new_object
//: row 30
        mov     x19, x0
        mov     w0, #24
        bl      new_object
//: row 5 roots x19
        str     x0, [x19, #8]
        mov     w0, #24
        bl      new_object
//: row 6 roots x19
        str     x0, [x19, #16]
        mov     w0, #16
        bl      new_object
//: row 31 roots x19
        mov     x1, x0
        ldr     x0, [x19, #8]
        bl      add_text
//: row 31 roots x19
        mov     w0, #16
        bl      new_object
//: row 32 roots x19
        mov     x1, x0
        ldr     x0, [x19, #16]
        bl      add_reader
//: row 32 roots x19
        mov     w0, #16
        bl      new_object
//: row 33 roots x19
        stp     x19, x0, [sp]
        mov     w0, #127
        mov     x1, xzr
        mov     x2, xzr
        mov     w3, #1
        mov     w4, #25
        mov     w5, #3
        mov     w6, #60
        mov     x7, xzr
        bl      send
//: row 33 roots x19
        mov     x0, xzr
        epilogue
//: end

//: source mail 问候.cj
//: function _CN4mail6问候HCN4mail6ReaderE frame 48 saved x19=24 x20=16 x29=0 x30=8
greeting:
        prologue 16
        stur    x0, [x29, #-16]
        mov     w0, #16
        bl      new_object
//: row 6 roots -16
        ldur    x8, [x29, #-16]
        ldr     x8, [x8, #8]
        str     x8, [x0, #8]
        epilogue
//: end

// Each instantiation keeps the generic name, so these two are namesakes.
.macro before_growing
        prologue 16
        mov     x19, x0
        mov     x20, x1
        ldr     x0, [x19, #16]
        add     x0, x0, #1
        bl      new_array
.endm

.macro after_growing
        ldp     x1, x2, [x19, #8]
        add     x8, x0, x2, lsl #3
        str     x20, [x8, #16]
        add     x8, x2, #1
        stp     x0, x8, [x19, #8]
        bl      copy_array
        epilogue
.endm

//: source std.collection array_list.cj
//: function _CNac9ArrayListIG_E3addHG_ frame 48 saved x19=24 x20=16 x29=0 x30=8
add_text:
        before_growing
//: row 240 roots x19 x20
        after_growing
//: end

//: function _CNac9ArrayListIG_E3addHG_ frame 48 saved x19=24 x20=16 x29=0 x30=8
add_reader:
        before_growing
//: row 240 roots x19 x20
        after_growing
//: end

//: source std.core print.cj
//: function _CNat7printlnIG_HG_ frame 48 saved x19=24 x20=16 x29=0 x30=8
println:
        prologue 16
        ldr     x0, [x0, #8]
        bl      print_bytes
        epilogue
//: end

// Stand-ins for the runtime's entry points.
.macro stub entry
        ldr     x16, [x28, #128 + 8 * \entry]
        br      x16
.endm
//: symbol CJ_MCC_NewObject
new_object:     stub 0
//: symbol CJ_MCC_NewObjArray
new_array:      stub 1
//: symbol CJ_MCC_ArrayCopyRef
copy_array:     stub 2
//: symbol CJ_MCC_HandleSafepoint
safepoint:      stub 3
//: symbol CJ_MCC_StackGrowStub
grow_stack:     stub 4
//: symbol CJ_CORE_PrintUTF8
print_bytes:    stub 5
//: symbol memset
memset:         stub 6
//: end
