; One instruction shifts and tests, the polynomial and the count stay in accumulators, and each arm has its own
; loop test.
RETURN = $temp
PLACE = $temp + 1
LEFT = $temp + 2

.code crc
        sta     3, RETURN
        sta     0, PLACE
        sta     1, LEFT
        adc     0, 0
        addo#   1, 1, sbn
        jmp     @RETURN
        lda     3, =0x1021
word:   lda     1, @PLACE
        mov     0, 2
        andzl   1, 2
        add     1, 0
        sub     2, 0
        lda     2, =-16
        jmp     bit

clear:  inc     2, 2, snr
        jmp     done
bit:    movzl   0, 0, snc
        jmp     clear
        mov     0, 1
        andzl   3, 1
        add     3, 0
        sub     1, 0
        inc     2, 2, szr
        jmp     bit

done:   isz     PLACE
        dsz     LEFT
        jmp     word
        jmp     @RETURN
