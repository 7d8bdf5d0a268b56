; The inner loops of lines, circles and text.

; A line's loop has the word in AC0, the pixel's bit in AC1, the word's address in AC2 and the error in AC3.
; Two of its instructions, and two of a circle's, come from this table, by ink. The first is for a pixel that is clear,
; and skips the second, which is for one that is set.
SET_AND_SKIP = 0123001                  ; add 1, 0, skp
SKIP = 0101001                          ; mov 0, 0, skp
CLEAR = 0122400                         ; sub 1, 0
LEAVE = 0101000                         ; mov 0, 0

.data __inks
        .word   SET_AND_SKIP, SET_AND_SKIP, SET_AND_SKIP, SKIP
        .word   LEAVE, LEAVE, CLEAR, CLEAR

; Arguments: count, bit, word, error, slope, stride, ink.
.code __shallow_line
        sta     3, $temp+4
        sta     0, $temp+5
        lda     3, $temp+3
        lda     0, =__inks
        add     0, 3
        lda     0, 0, 3
        sta     0, if_clear
        lda     0, 4, 3
        sta     0, if_set
        lda     3, $temp
pixel:  lda     0, 0, 2
        and#    1, 0, snr
if_clear:
        add     1, 0, skp
if_set: sub     1, 0
        sta     0, 0, 2
        lda     0, $temp+1
        addz    0, 3, snc
        jmp     right
        lda     0, $temp+2
        add     0, 2
right:  movzr   1, 1, szc
        jmp     next_word
count:  dsz     $temp+5
        jmp     pixel
        jmp     @$temp+4
next_word:
        movr    1, 1
        inc     2, 2
        jmp     count

.code __steep_line
        sta     3, $temp+4
        sta     0, $temp+5
        lda     3, $temp+3
        lda     0, =__inks
        add     0, 3
        lda     0, 0, 3
        sta     0, if_clear
        lda     0, 4, 3
        sta     0, if_set
        lda     3, $temp
pixel:  lda     0, 0, 2
        and#    1, 0, snr
if_clear:
        add     1, 0, skp
if_set: sub     1, 0
        sta     0, 0, 2
        lda     0, $temp+2
        add     0, 2
        lda     0, $temp+1
        addz    0, 3, szc
        movzr   1, 1                    ; Leaves the carry set only if the bit has left the word.
        mov#    0, 0, szc
        jmp     next_word
count:  dsz     $temp+5
        jmp     pixel
        jmp     @$temp+4
next_word:
        movr    1, 1
        inc     2, 2
        jmp     count

; See circle.c. $temp+2 is the first row that is drawable, and $temp+3 the distance to a second, or 0.
.code __draw_four
.global __compass, __compass_ink
        sta     3, $temp
        sta     0, $temp+1
        lda     0, above
        lda     3, below
        subl#   1, 0, szc
        jmp     no_upper
        addl#   1, 3, szc
        jmp     @$temp                  ; Even the upper row is too low.
        subl#   1, 3, szc
        sub     1, 1, skp
        movzl   2, 1
        neg     2, 2
rows:   sta     1, $temp+3
        lda     3, middle_row
        add     3, 2
        sta     2, $temp+2
        lda     0, x
        lda     1, $temp+1
        sub     1, 0
column: lda     1, left
        subl#   1, 0, szc
        jmp     other
        lda     1, right
        subl#   1, 0, snc
        jmp     other
        lda     3, =15
        and     0, 3
        sub     3, 0
        cycle   12
        lda     2, $temp+2
        add     0, 2
        lda     1, =__bits
        add     1, 3
        lda     1, 0, 3
        lda     3, $temp+3
pixel:  lda     0, 0, 2
        and#    1, 0, snr
__compass_ink:
        add     1, 0, skp
        sub     1, 0
        sta     0, 0, 2
        mov#    3, 3, snr
        jmp     other
        add     3, 2
        sub     3, 3
        jmp     pixel
other:  lda     1, $temp+1
        mov#    1, 1, snr
        jmp     @$temp
        sub     0, 0
        sta     0, $temp+1
        lda     0, x
        add     1, 0
        jmp     column
no_upper:
        addl#   1, 0, szc
        jmp     @$temp                  ; Even the lower row is too high.
        subl#   1, 3, szc
        jmp     @$temp
        sub     1, 1
        jmp     rows
__compass:
middle_row:
        .word   0
x:      .word   0
left:   .word   0
right:  .word   0
above:  .word   0
below:  .word   0

; Arguments: the word above the first pixel, 15 - the pixel's bit, words a row, text, count, the font's pointers, pitch.
.code __convert_text
        sta     3, $temp+4
        sta     2, $temp+5              ; CONVERT wants the row's length and the bit side by side.
        lda     2, =$temp+5
next:   sta     1, $temp+6
        lda     3, @$temp
        isz     $temp
        lda     1, =127
        subz#   3, 1, snc
        mov     1, 3
        lda     1, $temp+2
        add     1, 3
        convert 0
        nop                             ; Skipped: no character has a second slice.
        lda     3, $temp+3
        subz    3, 1, snc
        inc     0, 0
        dsz     $temp+1
        jmp     next
        jmp     @$temp+4
