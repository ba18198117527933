// Synthetic functions in the manner of Cangjie's x86-64 code, for data/assemble. All are sound.
// In their faulty twins, each "//!" line takes the place of the line before it.

//: function _CN5twins4slotHv frame 56 saved rbx=-16
        prologue
        call    allocate
//: row 1
        mov     [rbp - 32], rax
        call    work
//: row 2 roots -32
//! //: row 2
        mov     rax, [rbp - 32]
        mov     rax, [rax + 8]
        epilogue
//: end

//: function _CN5twins8registerHv frame 56 saved rbx=-16
        prologue
        call    allocate
//: row 1
        mov     rbx, rax
        call    work
//: row 2 roots rbx
//! //: row 2
        mov     rax, [rbx + 8]
        epilogue
//: end

//: function _CN5twins7derivedHv frame 56 saved rbx=-16
        prologue
        call    allocate
//: row 1
        mov     [rbp - 32], rax
        lea     rbx, [rax + 16]
        call    work
//: row 2 roots -32 derived rbx<-32
//! //: row 2 roots -32
        mov     rax, [rbx]
        epilogue
//: end

// The slot is listed before its first store.
//: function _CN5twins5earlyHv frame 56 saved rbx=-16
        prologue
        mov     qword ptr [rbp - 32], 0
//! nop
        call    allocate
//: row 2 roots -32
        mov     [rbp - 32], rax
        call    work
//: row 3 roots -32
        mov     rax, [rbp - 32]
        epilogue
//: end

//: function _CN5twins7integerHl frame 56 saved rbx=-16
        prologue
        imul    rbx, rdi, 40
        call    work
//: row 2
//! //: row 2 roots rbx
        mov     rax, rbx
        epilogue
//: end

//: function _CN5twins4sizeHv frame 56 saved rbx=-16
//! //: function _CN5twins4sizeHv frame 64 saved rbx=-16
        prologue
        call    work
//: row 1
        epilogue
//: end

//: function _CN5twins5savedHv frame 56 saved rbx=-16
//! //: function _CN5twins5savedHv frame 56 saved rbx=-24
        prologue
        call    work
//: row 1
        epilogue
//: end

//: function _CN5twins7addressHv frame 56 saved rbx=-16
        prologue
        lea     rbx, [rbp - 40]
        call    work
//: row 2 stack rbx
//! //: row 2
        mov     qword ptr [rbx], 7
        epilogue
//: end

// Only the table leads to the second call.
//: function _CN5twins5tableHl frame 56 saved rbx=-16
        prologue
        mov     [rbp - 24], rdi
        call    allocate
//: row 1
        mov     rbx, rax
        mov     rdi, [rbp - 24]
        cmp     rdi, 2
        ja      other
        lea     rcx, [rip + cases]
        movsxd  rax, dword ptr [rcx + 4*rdi]
        add     rax, rcx
        jmp     rax
chosen: call    work
//: row 2 roots rbx
//! //: row 2
other:  mov     rax, [rbx + 8]
        epilogue
//: end

//: function _CN5twins4failHv frame 56 saved rbx=-16
fail:   prologue
        call    allocate
//: row 1
        mov     rdi, rax
        call    throw
//: end

// The code after the call is another path's, unless the callee returns.
//: function _CN5twins5leaveHv frame 56 saved rbx=-16
        prologue
        call    allocate
//: row 1
        mov     rbx, rax
        cmp     qword ptr [rax + 16], 0
        jne     2f
        call    fail
//! call work
//: row 2
2:      mov     rax, [rbx + 8]
        epilogue
//: end

//: symbol CJ_MCC_NewObject
allocate:
        jmp     [r15]
//: symbol CJ_MCC_ThrowException
throw:  jmp     [r15]
//: symbol cases
cases:  .long   other - cases, chosen - cases, other - cases
//: end
