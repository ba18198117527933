// As twins-idioms-x86_64.s, with what only AArch64 has.
        .arch_extension lse

// A vector of zeros makes nulls.
//: function _CN5twins5zerosHv frame 64 saved x19=24 x20=16 x29=0 x30=8
        prologue
        movi    v0.2d, #0
        str     q0, [sp]
//! str d0, [sp]
        bl      work
//: row 2 roots -24
        epilogue
//: end

// Capstone 4 cannot read these atomics.
//: function _CN5twins6atomicHv frame 64 saved x19=24 x20=16 x29=0 x30=8
        prologue
        bl      allocate
//: row 1
        mov     x19, x0
        casal   x2, x3, [x0]
        ldaddal x1, x19, [x0]
//! ldaddal x1, x2, [x0]
        bl      work
//: row 2
        ldr     x0, [x19]
        epilogue
//: end

// What is added to a product is no integer.
//: function _CN5twins7elementHv frame 64 saved x19=24 x20=16 x29=0 x30=8
        prologue
        bl      allocate
//: row 1
        mov     x19, x0
        madd    x20, x2, x3, x19
//! madd x20, x19, x3, x2
        bl      work
//: row 2 roots x19 derived x20<x19
        ldr     x0, [x20]
        epilogue
//: end

//: symbol CJ_MCC_NewObject
allocate:
        br      x28
//: end
