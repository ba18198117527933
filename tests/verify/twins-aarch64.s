// The functions of twins-x86_64.s, for AArch64. They are synthetic too.

//: function _CN5twins4slotHv frame 64 saved x19=24 x20=16 x29=0 x30=8
        prologue
        bl      allocate
//: row 1
        str     x0, [sp]
        bl      work
//: row 2 roots -32
//! //: row 2
        ldr     x8, [sp]
        ldr     x0, [x8, #8]
        epilogue
//: end

//: function _CN5twins8registerHv frame 64 saved x19=24 x20=16 x29=0 x30=8
        prologue
        bl      allocate
//: row 1
        mov     x19, x0
        bl      work
//: row 2 roots x19
//! //: row 2
        ldr     x0, [x19, #8]
        epilogue
//: end

//: function _CN5twins7derivedHv frame 64 saved x19=24 x20=16 x29=0 x30=8
        prologue
        bl      allocate
//: row 1
        str     x0, [sp]
        add     x19, x0, #16
        bl      work
//: row 2 roots -32 derived x19<-32
//! //: row 2 roots -32
        ldr     x0, [x19]
        epilogue
//: end

//: function _CN5twins5earlyHv frame 64 saved x19=24 x20=16 x29=0 x30=8
        prologue
        str     xzr, [sp]
//! nop
        bl      allocate
//: row 2 roots -32
        str     x0, [sp]
        bl      work
//: row 3 roots -32
        ldr     x0, [sp]
        epilogue
//: end

//: function _CN5twins7integerHl frame 64 saved x19=24 x20=16 x29=0 x30=8
        prologue
        mul     x19, x0, x0
        bl      work
//: row 2
//! //: row 2 roots x19
        mov     x0, x19
        epilogue
//: end

//: function _CN5twins4sizeHv frame 64 saved x19=24 x20=16 x29=0 x30=8
//! //: function _CN5twins4sizeHv frame 72 saved x19=24 x20=16 x29=0 x30=8
        prologue
        bl      work
//: row 1
        epilogue
//: end

//: function _CN5twins5savedHv frame 64 saved x19=24 x20=16 x29=0 x30=8
//! //: function _CN5twins5savedHv frame 64 saved x19=32 x20=16 x29=0 x30=8
        prologue
        bl      work
//: row 1
        epilogue
//: end

//: function _CN5twins7addressHv frame 64 saved x19=24 x20=16 x29=0 x30=8
        prologue
        add     x19, sp, #8
        bl      work
//: row 2 stack x19
//! //: row 2
        str     xzr, [x19]
        epilogue
//: end

//: function _CN5twins5tableHl frame 64 saved x19=24 x20=16 x29=0 x30=8
        prologue
        mov     x20, x0
        bl      allocate
//: row 1
        mov     x19, x0
        cmp     x20, #2
        b.hi    other
        adrp    x9, cases
        add     x9, x9, :lo12:cases
        adr     x10, chosen
        ldrb    w11, [x9, x20]
        add     x10, x10, x11, lsl #2
        br      x10
chosen: bl      work
//: row 2 roots x19
//! //: row 2
other:  ldr     x0, [x19, #8]
        epilogue
//: end

//: function _CN5twins4failHv frame 64 saved x19=24 x20=16 x29=0 x30=8
fail:   prologue
        bl      allocate
//: row 1
        bl      throw
//: end

//: function _CN5twins5leaveHv frame 64 saved x19=24 x20=16 x29=0 x30=8
        prologue
        bl      allocate
//: row 1
        mov     x19, x0
        ldr     x8, [x0, #16]
        cbnz    x8, 2f
        bl      fail
//! bl work
//: row 2
2:      ldr     x0, [x19, #8]
        epilogue
//: end

//: symbol CJ_MCC_NewObject
allocate:
        br      x17
//: symbol CJ_MCC_ThrowException
throw:  br      x17
//: symbol cases
cases:  .byte   (other - chosen) / 4, 0, (other - chosen) / 4, 0
//: end
