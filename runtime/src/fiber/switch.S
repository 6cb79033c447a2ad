/* The fiber switch: saves the registers that a call must preserve on the present stack, and
 * takes them from another. fiber/context.c builds a new fiber's first frame to match.
 *
 *     void heist_switch_stack(void **save, void *resume);
 *
 * The floating-point environment is left alone: it belongs to the worker. */

#if !defined(HEIST_PORTABLE_FIBERS) && (defined(__x86_64__) || defined(__aarch64__))

#define FUNCTION(name) .globl name; .hidden name; .type name, %function; .p2align 4; name:

    .text

#ifdef __x86_64__

FUNCTION(heist_switch_stack)
    push %rbp
    push %rbx
    push %r15
    push %r14
    push %r13
    push %r12
    mov %rsp, (%rdi)
    mov %rsi, %rsp
    pop %r12
    pop %r13
    pop %r14
    pop %r15
    pop %rbx
    pop %rbp
    ret
    .size heist_switch_stack, . - heist_switch_stack

FUNCTION(heist_first_frame)
    .cfi_startproc
    .cfi_undefined rip
    mov %r13, %rdi
    call *%r12
    ud2
    .cfi_endproc
    .size heist_first_frame, . - heist_first_frame

#else

FUNCTION(heist_switch_stack)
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
    mov x2, sp
    str x2, [x0]
    mov sp, x1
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
    .size heist_switch_stack, . - heist_switch_stack

FUNCTION(heist_first_frame)
    .cfi_startproc
    .cfi_undefined x30
    mov x0, x20
    blr x19
    brk #0
    .cfi_endproc
    .size heist_first_frame, . - heist_first_frame

#endif
#endif

    .section .note.GNU-stack, "", %progbits
