; No device answers this bit, so the emulator stops and shows the time.
.code mark
        lda     0, =020000
        sio
        jmp     0, 3
