; See sprites.h. The work is done in drawing.mu.
.code invert_sprite
        sta     3, $temp+1
        lda     3, $temp
        .word   070000
        jmp     @$temp+1
