// What compilers write that a plainer analysis would blame, in synthetic functions that are sound.
// With each "//!" line in place of the line before it, the same code has a fault.

// The address of the result is returned from a copy that no row lists.
//: function _CN5twins8returnedHv frame 56 saved rbx=-16
        prologue
        mov     rbx, rdi
        mov     [rbp - 24], rdi
        call    work
//: row 1 roots rbx
        mov     qword ptr [rbx + 8], 1
        call    work
//: row 2
        mov     rax, [rbp - 24]
//! mov rax, [rbx + 8]
        epilogue
//: end

// Where a reference is null, its register serves as the number 0.
//: function _CN5twins4nullHv frame 56 saved rbx=-16
        prologue
        call    allocate
//: row 1
        mov     rbx, rax
        test    rbx, rbx
//! test rcx, rcx
        je      2f
        mov     rbx, [rbx + 8]
2:      call    work
//: row 2
        mov     rax, rbx
        epilogue
//: end

// Nothing falls through three branches for less, equal and greater.
//: function _CN5twins5threeHl frame 56 saved rbx=-16
        prologue
        call    allocate
//: row 1
        mov     rbx, rax
        cmp     qword ptr [rax + 16], 0
        je      2f
        call    work
//: row 2
        cmp     rax, 1
        jb      3f
        je      3f
        ja      3f
//! jo 3f
2:      mov     rax, [rbx + 8]
3:      epilogue
//: end

// A loop clears a struct, and its first turn is not its last.
//: function _CN5twins4loopHv frame 56 saved rbx=-16
        prologue
        lea     rcx, [rbp - 48]
        mov     edx, 3
2:      mov     qword ptr [rcx], 0
//! 2: nop
        add     rcx, 8
        dec     edx
        jne     2b
        test    edi, edi
        je      3f
        nop
3:      call    work
//: row 2 roots -32
        epilogue
//: end

// An unknown callee may write all of a struct, though the address of a field is taken.
//: function _CN5twins5fieldHv frame 56 saved rbx=-16
        prologue
        mov     qword ptr [rbp - 32], 7
        lea     rdi, [rbp - 48]
//! lea rdi, [rbp - 24]
        call    import
        lea     rcx, [rbp - 40]
        mov     rax, [rcx]
        call    work
//: row 2 roots -32
        epilogue
//: end

//: function _CN5twins4takeHv frame 56 saved rbx=-16
take:   prologue
        mov     rbx, rsi
        call    work
//: row 1 roots rbx
        mov     rax, [rbx + 8]
        epilogue
//: end

// The compiler lists an argument that is dead afterwards.
//: function _CN5twins8argumentHv frame 56 saved rbx=-16
        prologue
        call    allocate
//: row 1
        mov     rbx, rax
        mov     rsi, rax
        call    take
//: row 2 roots rbx
//! //: row 2
        epilogue
//: end

// A parameter may point into the caller's frame.
//: function _CN5twins6callerHv frame 56 saved rbx=-16
        prologue
        mov     rbx, rsi
        call    work
//: row 1 stack rbx
        call    work
//: row 2 stack rbx
//! //: row 2
        mov     qword ptr [rbx], 7
        epilogue
//: end

// A copy that is only a stack pointer does not make up for a root.
//: function _CN5twins4copyHv frame 56 saved rbx=-16
        prologue
        mov     rbx, rdi
        mov     [rbp - 24], rdi
        call    work
//: row 1 roots rbx stack -24
        call    work
//: row 2 roots rbx stack -24
//! //: row 2 stack -24
        mov     qword ptr [rbx + 8], 1
        mov     rax, [rbp - 24]
        epilogue
//: end

// While the stack grows, any argument may point into it.
//: function _CN5twins5growsHv frame 56 saved rbx=-16
        prologue
        call    grow
//: row 2 stack rsi
//! //: row 2
        mov     qword ptr [rsi], 7
        epilogue
//: end

//: symbol CJ_MCC_StackGrowStub
grow:   jmp     [r15]
//: symbol CJ_MCC_NewObject
allocate:
        jmp     [r15]
//: symbol import
import: jmp     [r15]
//: end
