; The address, the mask and the error stay in accumulators. The mask is kept inverted, which makes OR two
; instructions, and steps by one rotation whose carry says when the word is finished.
ROW = 38
Y1 = $temp
RETURN = $temp + 1
DX = $temp + 2
DY = $temp + 3
STEP = $temp + 4
LEFT = $temp + 5

.code line
        sta     3, RETURN
        lda     3, Y1
        subl#   0, 2, snc
        jmp     ordered
        sta     1, Y1
        mov     3, 1
        mov     0, 3
        mov     2, 0
        mov     3, 2
        lda     3, Y1
ordered:
        sub     0, 2
        sta     2, DX
        lda     2, =ROW
        sub     1, 3
        movl#   3, 3, snc
        jmp     down
        neg     3, 3
        neg     2, 2
down:   sta     3, DY
        sta     2, STEP
        movzl   1, 1                    ; 38 y is 2 y + 4 y + 32 y.
        movzl   1, 2
        add     2, 1
        addzl   2, 2
        add     2, 2
        add     1, 2
        neg     0, 1
        cycle   12
        lda     3, =07777
        and     3, 0
        add     0, 2
        lda     0, =bitmap
        add     0, 2                    ; The address.
        adczr   0, 0
        cycle   0
        mov     0, 1                    ; The inverted mask.
        lda     0, DX
        lda     3, DY
        subl#   3, 0, szc
        jmp     steep

        inc     0, 3
        sta     3, LEFT
        movzr   0, 3                    ; The error.
flat:   lda     0, 0, 2
        and     1, 0
        adc     1, 0
        sta     0, 0, 2
        lda     0, DY
        subz    0, 3, szc
        jmp     across
        lda     0, DX
        add     0, 3
        lda     0, STEP
        add     0, 2
across: movor   1, 1, snc
        jmp     flat_word
        dsz     LEFT
        jmp     flat
        jmp     @RETURN
flat_word:
        movr    1, 1
        inc     2, 2
        dsz     LEFT
        jmp     flat
        jmp     @RETURN

steep:  inc     3, 0
        sta     0, LEFT
        movzr   3, 3
again:  lda     0, 0, 2
        and     1, 0
        adc     1, 0
        sta     0, 0, 2
        lda     0, STEP
        add     0, 2
        lda     0, DX
        subz    0, 3, snc
        jmp     sideways
count:  dsz     LEFT
        jmp     again
        jmp     @RETURN
sideways:
        lda     0, DY
        add     0, 3
        movor   1, 1, szc
        jmp     count
        movr    1, 1
        inc     2, 2
        jmp     count
