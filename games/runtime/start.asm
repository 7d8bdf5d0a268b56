; What every program does before and after main.

; See alto/parameters.h. The linker puts it at 01000.
.data __parameters
        .word   0x416C, 1
        .blk    22

.code __start
        lda     0, =3                   ; An Ether boot leaves the receiver running.
        sio
        dir
        sub     0, 0                    ; The loader's leavings, in the words that the devices read.
        lda     1, =0777
        lda     3, =-0400
        blks
        eir                             ; With no channel active, this moves stray requests to 0452.
        dir
        sta     0, 0452
        adc     1, 1
        sta     1, 0523                 ; Where the disk arm is, is no longer known.

        lda     1, =__zeroed_end - 1
        lda     3, =__zeroed_start - 1
        sub     1, 3
        blks

        lda     2, =0460                ; CONVERT and BITBLT read 1, 3, 7 and so on from here.
masks:  movol   0, 0
        sta     0, 0, 2
        inc     2, 2
        com#    0, 0, szr
        jmp     masks

        lda     0, =halt                ; An undefined instruction stops the program.
        lda     1, =0567
        lda     3, =-040
        blks

        sub     0, 0                    ; No arguments.
        sub     1, 1
        jsr     main
.global __exit
__exit: sta     0, __parameters + 4
        isz     __parameters + 3
halt:   jmp     .
