; The ball's address stays in AC3. Doubling the constant puts each product's wanted bits in its high word, and
; byte swaps do the shift by eight.
WIDTH = 606
HEIGHT = 808
GRAVITY = 20
DRAG = 32500
X = 0
Y = 2
VX = 4
VY = 5
RETURN = $temp
LEFT = $temp + 1

.code physics
        addo#   1, 1, sbn
        jmp     0, 3
        sta     3, RETURN
        sta     1, LEFT
        mov     0, 3

ball:   lda     1, VX, 3
        lda     2, =2 * DRAG
        subz    0, 0
        movl#   1, 1, szc
        jmp     x_minus
        mul
        sta     0, VX, 3
        lda     1, =0177400
        ands    0, 1
        movs    0, 0
        sub     1, 0                    ; AC1:AC0 is the speed times 256.
x_add:  lda     2, X + 1, 3
        addz    0, 2, szc
        inc     1, 1
        sta     2, X + 1, 3
        lda     2, X, 3
        add     1, 2
        sta     2, X, 3
        lda     1, =WIDTH
        subz#   1, 2, szc
        jmp     x_wall

y_axis: lda     1, VY, 3
        lda     2, =GRAVITY
        add     2, 1
        lda     2, =2 * DRAG
        subz    0, 0
        movl#   1, 1, szc
        jmp     y_minus
        mul
        sta     0, VY, 3
        lda     1, =0177400
        ands    0, 1
        movs    0, 0
        sub     1, 0
y_add:  lda     2, Y + 1, 3
        addz    0, 2, szc
        inc     1, 1
        sta     2, Y + 1, 3
        lda     2, Y, 3
        add     1, 2
        sta     2, Y, 3
        lda     1, =HEIGHT
        subz#   1, 2, szc
        jmp     y_wall

next:   lda     0, =6
        add     0, 3
        dsz     LEFT
        jmp     ball
        jmp     @RETURN

x_minus:
        mul
        sub     2, 0
        sta     0, VX, 3
        lda     2, =0177400
        mov     2, 1
        ands    0, 1
        movs    0, 0
        sub     1, 0
        add     2, 1
        jmp     x_add
y_minus:
        mul
        sub     2, 0
        sta     0, VY, 3
        lda     2, =0177400
        mov     2, 1
        ands    0, 1
        movs    0, 0
        sub     1, 0
        add     2, 1
        jmp     y_add
x_wall: lda     0, VX, 3
        neg     0, 0
        sta     0, VX, 3
        jmp     y_axis
y_wall: lda     0, VY, 3
        neg     0, 0
        sta     0, VY, 3
        jmp     next
