; The inner loop loads each element once and keeps all else in accumulators. A true signed comparison is slow, so
; the value's sign chooses between two loops, in each of which one or two skips do.
RETURN = $temp
LEFT = $temp + 1
PLACE = $temp + 2

.code sort
        sta     3, RETURN
        mov     0, 3                    ; The first element's address, throughout.
        sta     0, PLACE
        sta     1, LEFT
        addo#   1, 1, sbn
        jmp     @RETURN
        jmp     count

outer:  isz     PLACE
        lda     2, PLACE
        lda     1, 0, 2
        movl#   1, 1, szc
        jmp     test_minus
        jmp     test_plus

move_plus:
        sta     0, 0, 2
        neg     2, 2
        com     2, 2
        sub#    2, 3, snr
        jmp     put
test_plus:
        lda     0, -1, 2
        movl#   0, 0, snc
        subz#   0, 1, szc
        jmp     put
        jmp     move_plus

move_minus:
        sta     0, 0, 2
        neg     2, 2
        com     2, 2
        sub#    2, 3, snr
        jmp     put
test_minus:
        lda     0, -1, 2
        movl#   0, 0, szc
        subz#   0, 1, snc
        jmp     move_minus

put:    sta     1, 0, 2
count:  dsz     LEFT
        jmp     outer
        jmp     @RETURN
