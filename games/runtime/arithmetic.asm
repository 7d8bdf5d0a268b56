; What the compiler calls for the operations that the Alto lacks. A long has its high word first.

.data __left_masks
        .word   -1, -1 << 1, -1 << 2, -1 << 3, -1 << 4, -1 << 5, -1 << 6, -1 << 7
        .word   -1 << 8, -1 << 9, -1 << 10, -1 << 11, -1 << 12, -1 << 13, -1 << 14, -1 << 15

.data __right_masks
        .word   0xFFFF, 0x7FFF, 0x3FFF, 0x1FFF, 0xFFF, 0x7FF, 0x3FF, 0x1FF, 0xFF, 0x7F, 0x3F, 0x1F, 15, 7, 3, 1

; AC0 / AC1, signed: the quotient in AC0 and the remainder in AC1.
.code __divide
        movl#   1, 1, szc
        jmp     minus
        mov     1, 2
        movl#   0, 0, szc
        jmp     left_minus
        mov     0, 1
        sub     0, 0
        div
        nop
        mov     0, 2
        mov     1, 0
        mov     2, 1
        jmp     0, 3
left_minus:
        neg     0, 1
        sub     0, 0
        div
        nop
        neg     0, 2
        neg     1, 0
        mov     2, 1
        jmp     0, 3
minus:  neg     1, 2
        mov     0, 1
        movl#   1, 1, szc
        neg     0, 1
        sta     0, $temp
        sub     0, 0
        div
        nop
        lda     2, $temp
        movl    2, 2, szc
        jmp     both_minus
        mov     0, 2
        neg     1, 0
        mov     2, 1
        jmp     0, 3
both_minus:
        neg     0, 2
        mov     1, 0
        mov     2, 1
        jmp     0, 3

; AC0:AC1 / AC2, unsigned, where the quotient is known to fit a word: the quotient in AC1 and the remainder in AC0.
.code __divide_step
        div
        nop
        jmp     0, 3
