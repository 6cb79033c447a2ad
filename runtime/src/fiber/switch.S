/* The fiber switch: saves the registers that a call must preserve on the present stack, and
 * takes them from another. A context's first word is its stack pointer.
 *
 *     void heist_switch_stack(heist_context *from, heist_context *to);
 *     void heist_call_on_stack(heist_context *from, heist_context *to, char *end, entry);
 *
 * The second calls entry(from, to) on the stack that ends at `end`, and resumes the context that
 * it returns. Calls and returns then pair up, so the processor predicts them all for a fiber that
 * never parks. The floating-point environment is left alone: it belongs to the worker. */

#if !defined(HEIST_PORTABLE_FIBERS) && (defined(__x86_64__) || defined(__aarch64__))

#define FUNCTION(name) .globl name; .hidden name; .type name, %function; .p2align 4; name:

    .text

#ifdef __x86_64__

#define RETURN_ADDRESS rip

.macro suspend
    push %rbp
    push %rbx
    push %r15
    push %r14
    push %r13
    push %r12
    mov %rsp, (%rdi)
.endm

.macro resume context=%rsi
    mov (\context), %rsp
    pop %r12
    pop %r13
    pop %r14
    pop %r15
    pop %rbx
    pop %rbp
    ret
.endm

.macro call_entry
    mov %rdx, %rsp
    xor %ebp, %ebp
    call *%rcx
    resume %rax
.endm

#else

#define RETURN_ADDRESS x30

.macro suspend
    sub sp, sp, #160
    stp x19, x20, [sp, #0]
    stp x21, x22, [sp, #16]
    stp x23, x24, [sp, #32]
    stp x25, x26, [sp, #48]
    stp x27, x28, [sp, #64]
    stp d8, d9, [sp, #80]
    stp d10, d11, [sp, #96]
    stp d12, d13, [sp, #112]
    stp d14, d15, [sp, #128]
    stp x29, x30, [sp, #144]
    mov x9, sp
    str x9, [x0]
.endm

.macro resume context=x1
    ldr x9, [\context]
    mov sp, x9
    ldp x19, x20, [sp, #0]
    ldp x21, x22, [sp, #16]
    ldp x23, x24, [sp, #32]
    ldp x25, x26, [sp, #48]
    ldp x27, x28, [sp, #64]
    ldp d8, d9, [sp, #80]
    ldp d10, d11, [sp, #96]
    ldp d12, d13, [sp, #112]
    ldp d14, d15, [sp, #128]
    ldp x29, x30, [sp, #144]
    add sp, sp, #160
    ret
.endm

.macro call_entry
    mov sp, x2
    mov x29, #0
    blr x3
    resume x0
.endm

#endif

FUNCTION(heist_switch_stack)
    suspend
    resume
    .size heist_switch_stack, . - heist_switch_stack

FUNCTION(heist_call_on_stack)
    .cfi_startproc
    .cfi_undefined RETURN_ADDRESS /* a fiber's backtrace ends here */
    suspend
    call_entry
    .cfi_endproc
    .size heist_call_on_stack, . - heist_call_on_stack

#endif

    .section .note.GNU-stack, "", %progbits
