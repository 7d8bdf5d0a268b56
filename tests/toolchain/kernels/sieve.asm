; The fill is one BLKS, both loops step pointers, and the inner one keeps everything in accumulators.
SIZE = 8191
COUNT = $temp
PLACE = $temp + 1
RETURN = $temp + 2

.data flags
        .blk    SIZE

.code sieve
        sta     3, RETURN
        subzl   0, 0
        lda     1, =flags + SIZE - 1
        lda     3, =-SIZE
        blks
        sta     3, COUNT
        lda     2, =flags
        inc     1, 3                    ; The end of the flags, throughout.
scan:   lda     0, 0, 2
        inc     2, 2
        mov#    0, 0, szr
        jmp     found
next:   sub#    2, 3, szr
        jmp     scan
        lda     0, COUNT
        jmp     @RETURN

found:  isz     COUNT
        lda     0, =flags
        mov     2, 1
        sub     0, 1
        movol   1, 1                    ; The prime: 2 (i + 1) + 1.
        mov     2, 0
        add     1, 0
        adcl#   3, 0, snc               ; Many primes have no multiple in range.
        jmp     next
        sta     2, PLACE
        mov     0, 2
        sub     0, 0
again:  sta     0, -1, 2
        add     1, 2
        adcl#   3, 2, szc
        jmp     again
        lda     2, PLACE
        jmp     next
