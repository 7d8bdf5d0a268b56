; Single instructions, for C. See internal/machine.h, alto/interrupts.h and string.h.

.data __bits
        .word   0x8000, 0x4000, 0x2000, 0x1000, 0x800, 0x400, 0x200, 0x100, 0x80, 0x40, 0x20, 0x10, 8, 4, 2, 1

.code interrupts_off
        sub     0, 0
        dirs
        jmp     0, 3
        inc     0, 0
        jmp     0, 3

.code interrupts_restore
        mov#    0, 0, szr
        eir
        jmp     0, 3

.code __start_io
        sio
        jmp     0, 3

.code __read_clock
        rclk
        jmp     0, 3

; Quickly, because the timer waits for the clock to equal its deadline.
.code __start_timer
        mov     0, 2
        rclk
        add     2, 1
        lda     0, =07774
        and     0, 1
        sta     1, 0525
        subzl   0, 0
        sit
        jmp     0, 3

.code memcpy
        sta     3, $temp
        sta     0, $temp+1
        neg     2, 3
        adc     3, 0                    ; The last word to be written.
        neg     1, 2
        mov     0, 1
        com     2, 0                    ; The word before the first to be read.
        blt
        lda     0, $temp+1
        jmp     @$temp

.code memset
        sta     3, $temp
        neg     2, 3
        mov     0, 2
        mov     1, 0
        mov     2, 1
        adc     3, 1
        blks
        mov     2, 0
        jmp     @$temp

.code bitblt
        sta     3, $temp
        mov     0, 2
        sub     1, 1
        bitblt
        jmp     @$temp
