; See microcode.c.

; Arguments: the high half, the address, the low half.
.code __write_ram
        sta     3, $temp
        mov     2, 3
        wrtram
        jmp     @$temp

.code __read_ram
        mov     0, 1
        rdram
        jmp     0, 3

.code microcode_call
        sta     3, $temp+1
        mov     0, 3
        mov     1, 0
        mov     3, 1
        lda     3, $temp
        jmpram
        jmp     @$temp+1
