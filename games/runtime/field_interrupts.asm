; Handlers that run sixty times a second, and so save no more than they use. Neither changes the carry.

.code __clock_interrupt
.global __fields, __field_began
        sta     0, ac0
        sta     1, ac1
        rclk
        sta     1, __field_began
        isz     __fields
        nop
        lda     0, ac0
        lda     1, ac1
        bri
ac0:    .word   0
ac1:    .word   0
__fields:
        .word   0
__field_began:
        .word   0

; Goes on to the handler in keyboard.c only if a key or a button has moved.
.code __keyboard_interrupt
.global __keys_seen
        sta     0, ac0
        sta     1, ac1
        sta     2, ac2
        lda     2, =0177034
        lda     0, 0, 2
        lda     1, __keys_seen
        sub#    0, 1, szr
        jmp     moved
        lda     0, 1, 2
        lda     1, second
        sub#    0, 1, szr
        jmp     moved
        lda     0, 2, 2
        lda     1, third
        sub#    0, 1, szr
        jmp     moved
        lda     0, 3, 2
        lda     1, fourth
        sub#    0, 1, szr
        jmp     moved
        lda     0, -4, 2
        lda     1, buttons
        sub#    0, 1, szr
        jmp     moved
        lda     0, ac0
        lda     1, ac1
        lda     2, ac2
        bri
moved:  lda     0, ac0
        lda     1, ac1
        lda     2, ac2
        jmp     @handler
handler:
        .word   __keys_moved
ac0:    .word   0
ac1:    .word   0
ac2:    .word   0
__keys_seen:
        .word   0
second: .word   0
third:  .word   0
fourth: .word   0
buttons:
        .word   0
