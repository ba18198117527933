// What comes before the functions of twins-aarch64.s and of twins-idioms-aarch64.s.
//: target aarch64-linux-gnu origin 0x16000 columns 6

.macro prologue
1:      sub     sp, sp, #64
        stp     x29, x30, [sp, #32]
        add     x29, sp, #32
        adr     x9, 1b
        stp     x20, x19, [sp, #48]
        stur    x9, [x29, #-8]
.endm

.macro epilogue
        ldp     x20, x19, [sp, #48]
        ldp     x29, x30, [sp, #32]
        add     sp, sp, #64
        ret
.endm

//: source twins twins.cj
//: function _CN5twins4workHv frame 64 saved x19=24 x20=16 x29=0 x30=8
work:   prologue
        bl      allocate
//: row 1
        epilogue
//: end
